/* The input is a stat sheet of any kind. If it is XML, it is also tried as the one worksheet of a workbook,
 * since a change to a whole archive seldom gets past its checksums. */
#include "fuzz/play_briefly.h"
#include "support/harness.h"

#include "base/output.h"
#include <string.h>

static bool supply(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const Feed *file = context;
  return sink->write(sink->context, file->bytes, file->size);
}

static void load_every_way(Feed file) {
  static const char *const fights[] = {
      "{include: s.csv, heroes: ox, monsters: ox, max_rounds: 1}",
      "{include: s.json, heroes: ox, monsters: ox, max_rounds: 1}",
      ("{include: {file: s.txt, as: actions, keys: {hit: hp / 100, cost: {hp: atk}}},"
       " fighters: {a: {stats: {hp: 9}, actions: ox}}, heroes: a, monsters: a, max_rounds: 1}")};
  for (size_t i = 0; i < COUNT_OF(fights); i++)
    play_briefly("fuzz.yaml", fights[i], strlen(fights[i]),
                 (skm_load_options){.include = supply, .include_context = &file});
}

/* Each is a little-endian number of 16 bits, or with `wide` of 32. */
static void put_numbers(Output *zip, bool wide, const size_t *numbers, size_t count) {
  for (size_t i = 0; i < count * (wide ? 4 : 2); i++)
    skm_put_bytes(zip, &(char){(char)(wide ? numbers[i / 4] >> i % 4 * 8 : numbers[i / 2] >> i % 2 * 8)}, 1);
}

static uint32_t crc_of(const Feed *part) {
  uint32_t crc = UINT32_MAX;
  for (size_t bit = 0; bit < 8 * part->size; bit++)
    crc = crc >> 1 ^ ((crc ^ (uint32_t)(unsigned char)part->bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
  return ~crc;
}

/* What a part's own header and its entry in the directory share. The part is stored as it is. */
static void put_description(Output *zip, const char *name, const Feed *part) {
  put_numbers(zip, false, (size_t[]){20, 0, 0, 0, 0}, 5);
  put_numbers(zip, true, (size_t[]){crc_of(part), part->size, part->size}, 3);
  put_numbers(zip, false, (size_t[]){strlen(name), 0}, 2);
}

/* The input serves as the worksheet, the shared texts and the styles at once. */
static void load_as_worksheet(Feed xml) {
  static const char listed[] = "<w><sheet name='s' id='1'/></w>";
  static const char links[] = "<r><Relationship Id='1' Type='/worksheet' Target='s'/>"
                              "<Relationship Id='2' Type='/sharedStrings' Target='s'/>"
                              "<Relationship Id='3' Type='/styles' Target='s'/></r>";
  const char *names[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/s"};
  const Feed parts[] = {{listed, sizeof listed - 1, 0}, {links, sizeof links - 1, 0}, xml};
  size_t offsets[COUNT_OF(parts)];
  Output zip = {.allocator = skm_allocator_or_default(NULL)};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    offsets[i] = zip.bytes.count;
    skm_put(&zip, "PK\3\4");
    put_description(&zip, names[i], &parts[i]);
    skm_put(&zip, names[i]);
    skm_put_bytes(&zip, parts[i].bytes, parts[i].size);
  }
  size_t directory = zip.bytes.count;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    skm_put_bytes(&zip, "PK\1\2\24", 6);
    put_description(&zip, names[i], &parts[i]);
    put_numbers(&zip, false, (size_t[]){0, 0, 0}, 3);
    put_numbers(&zip, true, (size_t[]){0, offsets[i]}, 2);
    skm_put(&zip, names[i]);
  }
  size_t end = zip.bytes.count;
  skm_put(&zip, "PK\5\6");
  put_numbers(&zip, false, (size_t[]){0, 0, COUNT_OF(parts), COUNT_OF(parts)}, 4);
  put_numbers(&zip, true, (size_t[]){end - directory, directory}, 2);
  put_numbers(&zip, false, (size_t[]){0}, 1);
  load_every_way((Feed){zip.bytes.items, zip.bytes.count, 0});
  skm_output_free(&zip);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Feed file = {(const char *)bytes, size, 0};
  load_every_way(file);
  if (size > 0 && bytes[0] == '<')
    load_as_worksheet(file);
  return 0;
}
