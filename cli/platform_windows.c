/* The console, the machine and the files on Windows. The manifest in windows/ makes every path here UTF-8. */
#include "platform.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { WATCHED_DRAFTS = 16, TYPED_AT_ONCE = 1024, CONTROL_Z = 26 };

#ifdef __MINGW32__
int _dowildcard = -1; /* expands *.yaml, which the shells of Windows leave to the program */
#endif

/* Windows calls the handler of Ctrl-C on a thread of its own, so the drafts have a lock. */
static SRWLOCK drafts_lock = SRWLOCK_INIT;
static char *drafts[WATCHED_DRAFTS];
static volatile LONG catching, interrupted;

/* The console is the shell's too, so it gets its settings back. */
static UINT old_code_page;
static struct {
  HANDLE handle;
  DWORD old_mode;
  bool changed;
} screens[2];

static HANDLE handle_of(FILE *stream) {
  return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* _isatty would also say so of NUL. */
static bool is_console(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode);
}

static void restore_console(void) {
  for (int i = 1; i >= 0; i--)
    if (screens[i].changed)
      SetConsoleMode(screens[i].handle, screens[i].old_mode);
  if (old_code_page)
    SetConsoleOutputCP(old_code_page);
}

static BOOL WINAPI on_control(DWORD event) {
  if (event == CTRL_C_EVENT && catching && !InterlockedExchange(&interrupted, 1)) {
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    return TRUE;
  }
  AcquireSRWLockExclusive(&drafts_lock); /* for good: the default handler now ends the program */
  for (int i = 0; i < WATCHED_DRAFTS; i++)
    if (drafts[i])
      DeleteFileA(drafts[i]);
  restore_console();
  return FALSE;
}

/* Explorer starts the program alone in a new console, with no argument or with the file that was dropped on
 * it. */
static bool started_from_explorer(void) {
  DWORD processes[2];
  return (__argc == 1 || (__argc == 2 && platform_path_kind(__argv[1]) != PATH_MISSING)) &&
         GetConsoleProcessList(processes, 2) == 1 && is_console(stdin) && is_console(stdout);
}

static void on_exit_program(void) {
  fflush(stdout);
  if (started_from_explorer()) {
    fputs("\nThis is Skirmish's command line, which runs in a terminal. Right-click its folder, choose\n"
          "\"Open in Terminal\", and type:\n\n"
          "    .\\skirmish odds troll-bridge\n\n"
          "To work in a browser instead, open skirmish.html.\n\n"
          "Press Enter to close this window.",
          stdout);
    fflush(stdout);
    platform_getchar();
  }
  restore_console();
}

void platform_start(void) {
  /* The same bytes as on other systems. */
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  old_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  for (int i = 0; i < 2; i++) {
    screens[i].handle = handle_of(i == 0 ? stdout : stderr);
    screens[i].changed = GetConsoleMode(screens[i].handle, &screens[i].old_mode) &&
                         SetConsoleMode(screens[i].handle, screens[i].old_mode | ENABLE_PROCESSED_OUTPUT |
                                                               ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  SetConsoleCtrlHandler(on_control, TRUE);
  atexit(on_exit_program);
}

void platform_catch_interrupt(void) {
  catching = 1;
}

bool platform_interrupted(void) {
  return interrupted;
}

void platform_end_interrupted(void) {
  restore_console();
  ExitProcess(CONTROL_C_EXIT);
}

/* A console that refused colour codes would print them, so it counts as a file. */
bool platform_is_terminal(FILE *stream) {
  return stream == stdin ? is_console(stdin) : screens[stream == stderr].changed;
}

int platform_terminal_width(FILE *stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen))
    return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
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

static bool succeeded(BOOL result) {
  if (result)
    return true;
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
  case ERROR_INVALID_NAME: errno = EINVAL; break;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_DISK_FULL: errno = ENOSPC; break;
  default: errno = EACCES;
  }
  return false;
}

PathKind platform_path_kind(const char *path) {
  if (_stricmp(path, "NUL") == 0 || _stricmp(path, "CON") == 0 || strncmp(path, "\\\\.\\", 4) == 0)
    return PATH_DEVICE;
  DWORD attributes = GetFileAttributesA(path);
  if (attributes != INVALID_FILE_ATTRIBUTES)
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
  errno = ENOENT;
  return PATH_MISSING;
}

/* Others may still delete it, as the handler of Ctrl-C must. */
static HANDLE open_shared(const char *path, DWORD access, DWORD disposition) {
  return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                     FILE_ATTRIBUTE_NORMAL, NULL);
}

static bool identify(HANDLE file, FileIdentity *identity) {
  BY_HANDLE_FILE_INFORMATION facts;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
    return false;
  *identity =
      (FileIdentity){facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
  return true;
}

bool platform_path_identity(const char *path, FileIdentity *identity) {
  HANDLE file = open_shared(path, 0, OPEN_EXISTING);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  bool known = identify(file, identity);
  CloseHandle(file);
  return known;
}

bool platform_stream_identity(FILE *stream, FileIdentity *identity) {
  return identify(handle_of(stream), identity);
}

bool platform_make_folder(const char *path) {
  return platform_path_kind(path) == PATH_FOLDER || succeeded(CreateDirectoryA(path, NULL));
}

/* A console gives non-ASCII text only as UTF-16. Ctrl-Z at the start of a line ends its input. */
static ptrdiff_t read_console(char *bytes, size_t capacity) {
  static char typed[3 * TYPED_AT_ONCE];
  static size_t at, size;
  if (at == size) {
    wchar_t wide[TYPED_AT_ONCE];
    DWORD count = 0;
    if (!ReadConsoleW(handle_of(stdin), wide, TYPED_AT_ONCE, &count, NULL) || count == 0) {
      Sleep(100); /* Ctrl-C ends the read before its handler has run */
      errno = interrupted ? EINTR : EIO;
      return -1;
    }
    if (wide[0] == CONTROL_Z)
      return 0;
    at = 0;
    size = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)count, typed, sizeof typed, NULL, NULL);
  }
  size_t given = size - at < capacity ? size - at : capacity;
  memcpy(bytes, typed + at, given);
  at += given;
  return (ptrdiff_t)given;
}

ptrdiff_t platform_read(FILE *stream, char *bytes, size_t capacity) {
  if (stream == stdin && is_console(stdin))
    return read_console(bytes, capacity);
  return _read(_fileno(stream), bytes, capacity < INT_MAX ? (unsigned)capacity : INT_MAX);
}

int platform_getchar(void) {
  if (!is_console(stdin))
    return getchar();
  char byte = '\r';
  while (byte == '\r')
    if (read_console(&byte, 1) != 1)
      return EOF;
  return (unsigned char)byte;
}

/* msvcrt's fopen has no mode "x". */
FILE *platform_create(const char *path) {
  HANDLE file = open_shared(path, GENERIC_WRITE, CREATE_NEW);
  if (!succeeded(file != INVALID_HANDLE_VALUE))
    return NULL;
  int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
  FILE *stream = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
  if (descriptor < 0)
    CloseHandle(file);
  else if (!stream)
    _close(descriptor);
  return stream;
}

bool platform_sync(FILE *stream) {
  return fflush(stream) == 0 &&
         (GetFileType(handle_of(stream)) != FILE_TYPE_DISK || _commit(_fileno(stream)) == 0);
}

char *platform_resolve(const char *path) {
  char resolved[4 * MAX_PATH];
  DWORD attributes = GetFileAttributesA(path);
  bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
  HANDLE file = is_link ? open_shared(path, 0, OPEN_EXISTING) : INVALID_HANDLE_VALUE;
  if (file == INVALID_HANDLE_VALUE)
    return _fullpath(NULL, path, 0);
  DWORD size = GetFinalPathNameByHandleA(file, resolved, sizeof resolved, 0);
  CloseHandle(file);
  return _strdup(size > 0 && size < sizeof resolved ? resolved : path);
}

static void swap_watched(const char *old, char *new) {
  AcquireSRWLockExclusive(&drafts_lock);
  for (int i = 0; i < WATCHED_DRAFTS; i++)
    if (drafts[i] == old) {
      drafts[i] = new;
      break;
    }
  ReleaseSRWLockExclusive(&drafts_lock);
}

FILE *platform_draft_open(const char *target, char **draft) {
  /* Fail before the work if the file is read-only, or is held open as Excel holds a sheet. */
  HANDLE old = open_shared(target, GENERIC_WRITE, OPEN_EXISTING);
  if (!succeeded(old != INVALID_HANDLE_VALUE) && errno != ENOENT)
    return NULL;
  if (old != INVALID_HANDLE_VALUE)
    CloseHandle(old);

  size_t capacity = strlen(target) + sizeof ".skirmish-4294967295-4294967295";
  char *name = malloc(capacity);
  if (!name)
    return NULL;
  snprintf(name, capacity, "%s.skirmish-%lu-%lu", target, GetCurrentProcessId(), GetTickCount());
  FILE *stream = platform_create(name);
  if (!stream) {
    free(name);
    return NULL;
  }
  swap_watched(NULL, name);
  *draft = name;
  return stream;
}

/* ReplaceFile would keep the old file's attributes, but it can fail with that file already gone. */
bool platform_draft_end(char *draft, const char *target) {
  bool moved = target && succeeded(MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING));
  if (!moved)
    DeleteFileA(draft);
  swap_watched(draft, NULL);
  free(draft);
  return moved;
}
#endif
