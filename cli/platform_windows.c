#include "platform.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static volatile sig_atomic_t interrupted;

void platform_start(void) {
  /* The same bytes as on other systems. */
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  static const DWORD streams[] = {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(streams[i]), &mode))
      SetConsoleMode(GetStdHandle(streams[i]), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

/* Windows puts the default handler back first, so a second Ctrl-C ends the program. */
static void on_interrupt(int number) {
  (void)number;
  interrupted = 1;
}

void platform_catch_interrupt(void) {
  signal(SIGINT, on_interrupt);
}

bool platform_interrupted(void) {
  return interrupted;
}

void platform_end_interrupted(void) {}

bool platform_is_terminal(FILE *stream) {
  return _isatty(_fileno(stream));
}

int platform_terminal_width(FILE *stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  return GetConsoleScreenBufferInfo(console, &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1 : 0;
}

int platform_cores(void) {
  SYSTEM_INFO machine;
  GetSystemInfo(&machine);
  return (int)machine.dwNumberOfProcessors;
}

uint64_t platform_memory(void) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  if (!GlobalMemoryStatusEx(&memory))
    return SIZE_MAX;
  return memory.ullTotalPhys < memory.ullTotalVirtual ? memory.ullTotalPhys : memory.ullTotalVirtual;
}

double platform_seconds(void) {
  return (double)GetTickCount64() / 1000;
}

PathKind platform_path_kind(const char *path) {
  if (_stricmp(path, "NUL") == 0 || strncmp(path, "\\\\.\\", 4) == 0)
    return PATH_DEVICE;
  DWORD attributes = GetFileAttributesA(path);
  if (attributes != INVALID_FILE_ATTRIBUTES)
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
  errno = ENOENT;
  return PATH_MISSING;
}

static HANDLE handle_of(FILE *stream) {
  return (HANDLE)_get_osfhandle(_fileno(stream));
}

static bool identify(HANDLE file, FileIdentity *identity) {
  BY_HANDLE_FILE_INFORMATION facts;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
    return false;
  *identity =
      (FileIdentity){facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
  return true;
}

/* Without FILE_FLAG_BACKUP_SEMANTICS a folder does not open. */
bool platform_path_identity(const char *path, FileIdentity *identity) {
  HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  bool known = identify(file, identity);
  CloseHandle(file);
  return known;
}

bool platform_stream_identity(FILE *stream, FileIdentity *identity) {
  return identify(handle_of(stream), identity);
}

static bool succeeded(BOOL result) {
  if (!result)
    errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
  return result;
}

bool platform_make_folder(const char *path) {
  return platform_path_kind(path) == PATH_FOLDER || succeeded(CreateDirectoryA(path, NULL));
}

ptrdiff_t platform_read(FILE *stream, char *bytes, size_t capacity) {
  return _read(_fileno(stream), bytes, capacity < INT_MAX ? (unsigned)capacity : INT_MAX);
}

bool platform_sync(FILE *stream) {
  return fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
}

char *platform_resolve(const char *path) {
  return _fullpath(NULL, path, 0);
}

FILE *platform_draft_open(const char *target, char **draft) {
  size_t capacity = strlen(target) + sizeof ".skirmish-4294967295";
  char *name = malloc(capacity);
  if (!name)
    return NULL;
  snprintf(name, capacity, "%s.skirmish-%lu", target, GetCurrentProcessId());
  FILE *stream = fopen(name, "wb");
  if (stream)
    *draft = name;
  else
    free(name);
  return stream;
}

bool platform_draft_end(char *draft, const char *target) {
  bool moved = target && succeeded(MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING));
  if (!moved)
    DeleteFileA(draft);
  free(draft);
  return moved;
}
#endif
