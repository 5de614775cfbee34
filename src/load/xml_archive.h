/* A ZIP archive of XML parts in memory, which is what an .xlsx file is. minizip unpacks a part and Expat
 * parses it as it comes, so no part is ever held whole. Only built with SKM_XLSX. */
#ifndef SKM_LOAD_XML_ARCHIVE_H
#define SKM_LOAD_XML_ARCHIVE_H

#include "base/error.h"
#include "base/memory.h"

typedef struct XmlArchive {
  const Source *file;
  skm_error *error;
  void *zip;
  size_t at;         /* minizip's position in the file */
  uint64_t unpacked; /* bytes so far, over all parts */
} XmlArchive;

/* Names come without their namespace. Each function may be NULL, and gives false once it has filled the
 * error. */
typedef struct XmlHandlers {
  bool (*start)(void *context, const char *name, const char **attributes);
  bool (*end)(void *context, const char *name);
  bool (*text)(void *context, const char *text, size_t size);
  void *context;
} XmlHandlers;

/* The archive must stay where it is until it is closed. */
bool skm_archive_open(XmlArchive *archive, const Source *file, skm_error *error);
void skm_archive_close(XmlArchive *archive);

bool skm_archive_has(XmlArchive *archive, const char *part);
bool skm_archive_parse(XmlArchive *archive, const char *part, XmlHandlers handlers);

/* Fills the error for a file that is not what it should be, and returns false. */
bool skm_archive_fail(const XmlArchive *archive, const char *cause);

/* Empty if there is none of that name. */
const char *skm_xml_attribute(const char **attributes, const char *name);

#endif
