/* The library's only use of the file system. */
#ifndef SKM_BASE_FILE_H
#define SKM_BASE_FILE_H

#include <stdio.h>

/* Opens a file to read its bytes. The path is UTF-8 on every system. NULL, with errno set, on failure. */
FILE *skm_file_open(const char *path);

#endif
