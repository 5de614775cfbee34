#include "load/xml_archive.h"

#ifdef SKM_XLSX
#include "base/format_limits.h"
#include <expat.h>
#include <string.h>
#include <unzip.h>

/* A few kilobytes of ZIP can unpack to gigabytes. */
enum { MOST_UNPACKED = 256 << 20, MOST_PARTS = 10000, CHUNK = 64 << 10, LONGEST_TAG = 1 << 20 };

static const char namespace_separator = '\n';

/* minizip's view of the bytes */

static voidpf open_bytes(voidpf archive, const void *name, int mode) {
  (void)name;
  (void)mode;
  return archive;
}

static uLong read_bytes(voidpf opaque, voidpf stream, void *bytes, uLong size) {
  (void)stream;
  XmlArchive *archive = opaque;
  size_t left = archive->file->size - archive->at;
  size_t taken = size < left ? (size_t)size : left;
  memcpy(bytes, archive->file->text + archive->at, taken);
  archive->at += taken;
  return (uLong)taken;
}

static ZPOS64_T tell_bytes(voidpf opaque, voidpf stream) {
  (void)stream;
  return ((const XmlArchive *)opaque)->at;
}

static long seek_bytes(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
  (void)stream;
  XmlArchive *archive = opaque;
  size_t size = archive->file->size;
  size_t from = origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : origin == ZLIB_FILEFUNC_SEEK_CUR ? archive->at : size;
  if (offset > size - from)
    return -1;
  archive->at = from + (size_t)offset;
  return 0;
}

static int succeed(voidpf opaque, voidpf stream) {
  (void)opaque;
  (void)stream;
  return 0;
}

bool skm_archive_fail(const XmlArchive *archive, const char *cause) {
  skm_fail(archive->error, SKM_BAD_INPUT, (Place){.source = archive->file},
           "this workbook cannot be read: %s", cause);
  return skm_hint(archive->error, "Save it again as .xlsx with no password, or export the sheet as .csv.");
}

static bool fail_over_limit(const XmlArchive *archive, const char *what) {
  skm_fail(archive->error, SKM_OVER_LIMIT, (Place){.source = archive->file}, "this workbook %s", what);
  return skm_hint(archive->error, "Export the one sheet as .csv.");
}

bool skm_archive_open(XmlArchive *archive, const Source *file, skm_error *error) {
  *archive = (XmlArchive){.file = file, .error = error};
  zlib_filefunc64_def functions = {.zopen64_file = open_bytes,
                                   .zread_file = read_bytes,
                                   .ztell64_file = tell_bytes,
                                   .zseek64_file = seek_bytes,
                                   .zclose_file = succeed,
                                   .zerror_file = succeed,
                                   .opaque = archive};
  archive->zip = unzOpen2_64("", &functions);
  if (!archive->zip)
    return skm_archive_fail(archive, "it is damaged or cut short");
  int parts = 0;
  for (int status = unzGoToFirstFile(archive->zip); status == UNZ_OK; status = unzGoToNextFile(archive->zip))
    if (++parts > MOST_PARTS)
      return fail_over_limit(archive, "has more parts than the limit of 10,000");
  return true;
}

void skm_archive_close(XmlArchive *archive) {
  if (archive->zip)
    unzClose(archive->zip);
  archive->zip = NULL;
}

bool skm_archive_has(XmlArchive *archive, const char *part) {
  enum { ANY_CASE = 2 };
  return unzGoToFirstFile(archive->zip) == UNZ_OK && unzLocateFile(archive->zip, part, ANY_CASE) == UNZ_OK;
}

/* Parsing */

typedef struct XmlParse {
  XmlArchive *archive;
  XmlHandlers handlers;
  XML_Parser parser;
  int depth;
  size_t quiet; /* bytes since the last event; Expat rereads an unfinished tag with each chunk */
  bool failed;  /* the error is filled */
} XmlParse;

static const char *local_name(const char *name) {
  const char *separator = strrchr(name, namespace_separator);
  return separator ? separator + 1 : name;
}

const char *skm_xml_attribute(const char **attributes, const char *name) {
  for (; attributes[0]; attributes += 2)
    if (strcmp(local_name(attributes[0]), name) == 0)
      return attributes[1];
  return "";
}

static void go_on_if(XmlParse *parse, bool ok) {
  parse->quiet = 0;
  parse->failed = !ok;
  if (!ok)
    XML_StopParser(parse->parser, XML_FALSE);
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
  XmlParse *parse = context;
  const XmlHandlers *handlers = &parse->handlers;
  if (!parse->failed)
    go_on_if(parse,
             ++parse->depth > MOST_NESTING
                 ? fail_over_limit(parse->archive, "nests past the limit of 100")
                 : !handlers->start || handlers->start(handlers->context, local_name(name), attributes));
}

static void XMLCALL on_end(void *context, const char *name) {
  XmlParse *parse = context;
  parse->depth--;
  if (!parse->failed)
    go_on_if(parse, !parse->handlers.end || parse->handlers.end(parse->handlers.context, local_name(name)));
}

static void XMLCALL on_text(void *context, const char *text, int size) {
  XmlParse *parse = context;
  if (!parse->failed)
    go_on_if(parse,
             !parse->handlers.text || parse->handlers.text(parse->handlers.context, text, (size_t)size));
}

/* No workbook has one, and its entities could expand without end. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system, const char *public_id,
                               int has_subset) {
  (void)name, (void)system, (void)public_id, (void)has_subset;
  XmlParse *parse = context;
  go_on_if(parse, skm_archive_fail(parse->archive, "a part of it declares a document type"));
}

static bool feed_parser(XmlParse *parse) {
  XmlArchive *archive = parse->archive;
  for (int size = 1; size > 0;) {
    void *chunk = XML_GetBuffer(parse->parser, CHUNK);
    if (!chunk)
      return skm_fail_memory(archive->error);
    size = unzReadCurrentFile(archive->zip, chunk, CHUNK);
    if (size < 0)
      return skm_archive_fail(archive, "it is damaged");
    if ((archive->unpacked += (uint64_t)size) > MOST_UNPACKED)
      return fail_over_limit(archive, "unpacks to more than the limit of 256 MiB");
    if ((parse->quiet += (size_t)size) > LONGEST_TAG)
      return fail_over_limit(archive, "has a tag longer than the limit of 1 MiB");
    if (XML_ParseBuffer(parse->parser, size, size == 0) != XML_STATUS_OK)
      return !parse->failed && (XML_GetErrorCode(parse->parser) == XML_ERROR_NO_MEMORY
                                    ? skm_fail_memory(archive->error)
                                    : skm_archive_fail(archive, "a part of it is not valid XML"));
  }
  return true;
}

bool skm_archive_parse(XmlArchive *archive, const char *part, XmlHandlers handlers) {
  if (!skm_archive_has(archive, part) || unzOpenCurrentFile(archive->zip) != UNZ_OK)
    return skm_archive_fail(archive, "a part of it is missing or damaged");
  XmlParse parse = {archive, handlers, .parser = XML_ParserCreateNS(NULL, namespace_separator)};
  bool ok = parse.parser || skm_fail_memory(archive->error);
  if (ok) {
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    ok = feed_parser(&parse);
    XML_ParserFree(parse.parser);
  }
  bool is_intact = unzCloseCurrentFile(archive->zip) == UNZ_OK;
  return ok && (is_intact || skm_archive_fail(archive, "it is damaged"));
}
#endif
