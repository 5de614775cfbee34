#include "base/file.h"

#ifdef _WIN32
#include <errno.h>
#include <windows.h>

/* fopen would read the path in the code page of whatever program links the library. */
FILE *skm_file_open(const char *path) {
  enum { LONGEST_PATH = 4096 };
  wchar_t wide[LONGEST_PATH];
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) > 0)
    return _wfopen(wide, L"rb");
  errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : ENOENT;
  return NULL;
}
#else
FILE *skm_file_open(const char *path) {
  return fopen(path, "rb");
}
#endif
