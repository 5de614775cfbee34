#include "base/csv.h"
#include "base/output.h"
#include "support/harness.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

static int rate_header(void *context, const CsvCell *cells, size_t count) {
  (void)context;
  for (size_t i = 0; i < count; i++)
    if (skm_csv_cell_is(&cells[i], "name"))
      return 1;
  return 0;
}

/* Writes each row as `line:column=text|...`, and then any error as `!line:column message`. */
static skm_status describe(Feed feed, skm_allocator allocator, Output *output) {
  skm_error error = {0};
  skm_reader reader = harness_reader(&feed);
  TextStream stream = {allocator, &(Source){.name = "sheet"}, &error, .reader = &reader};
  Csv csv = {.stream = &stream};
  bool ok = skm_csv_find_header(&csv, rate_header, NULL);
  for (; ok && csv.cells.count > 0; ok = skm_csv_next_row(&csv))
    for (size_t i = 0; i < csv.cells.count; i++) {
      const CsvCell *cell = &csv.cells.items[i];
      Place place = skm_stream_place(&stream, cell->offset);
      skm_put_format(output, "%u:%u=%.*s%s", place.line, place.column, (int)cell->size, cell->text,
                     i + 1 < csv.cells.count ? "|" : "\n");
    }
  skm_put(output, "");
  if (!ok)
    skm_put_format(output, "!%d:%d %s", error.line, error.column, error.message);
  skm_csv_free(&csv);
  skm_stream_free(&stream);
  return error.status;
}

static void expect_bytes(const char *bytes, size_t size, const char *wanted) {
  for (size_t piece = 0; piece <= 5; piece++) {
    Output output = {.allocator = skm_allocator_or_default(NULL)};
    describe((Feed){bytes, size, piece}, output.allocator, &output);
    assert_string_equal(output.bytes.items, wanted);
    skm_output_free(&output);
  }
}

#define EXPECT(literal, wanted) expect_bytes(literal, sizeof(literal) - 1, wanted)

static void separators_and_line_ends(void **state) {
  (void)state;
  const char *plain = "1:1=name|1:6=hp\n2:1=orc|2:5=7\n";
  EXPECT("name,hp\norc,7", plain);
  EXPECT("name;hp\r\norc;7\r\n\r\n", plain);
  EXPECT("name\thp\rorc\t7\r", plain);
  EXPECT("\xEF\xBB\xBFname|hp\norc|7\n", plain);
  EXPECT("sep=:\nname:a,b\n", "2:1=name|2:6=a,b\n");
  EXPECT("name;hp\norc, big;1,5\n", "1:1=name|1:6=hp\n2:1=orc, big|2:10=1,5\n");
}

static void titles_and_blank_rows(void **state) {
  (void)state;
  EXPECT("Caves, part 1;\n;\n\nNAME;hp\n;\n orc ; 7 \n", "4:1=NAME|4:6=hp\n6:2=orc|6:8=7\n");
  EXPECT("\"Caves\nname\",\nname,hp\n", "3:1=name|3:6=hp\n");
  EXPECT("\"Caves\nname,hp\n", "2:1=name|2:6=hp\n");
  EXPECT("a,b\n1,2\n", "");
  EXPECT("", "");
}

static void quotes(void **state) {
  (void)state;
  EXPECT("name,x\n\"a,\"\"b\"\"\", \"c\r\nd\" ,e\n", "1:1=name|1:6=x\n2:1=a,\"b\"|2:12=c\r\nd|3:5=e\n");
  EXPECT("name\n\"Red\" Sonja,6\" nail,\"\"\n", "1:1=name\n2:1=\"Red\" Sonja|2:13=6\" nail|2:21=\n");
  EXPECT("name\nx,\"orc\n", "1:1=name\n!2:3 this quote is not closed");
  EXPECT("name\n\"orc,1\n\"rat\",2\n", "1:1=name\n!2:1 this quote is not closed");
}

static void utf16(void **state) {
  (void)state;
  const char *wanted = "1:1=name\n2:1=\xF0\x9F\x90\x89|2:3=\xC3\xA9\n";
  EXPECT("\xFF\xFEn\0a\0m\0e\0\n\0\x3D\xD8\x09\xDC,\0\xE9\0", wanted);
  EXPECT("\xFE\xFF\0n\0a\0m\0e\0\n\xD8\x3D\xDC\x09\0,\0\xE9", wanted);
  EXPECT("\xFF\xFEn\0a\0m\0e\0\n\0x", "1:1=name\n!2:1 this UTF-16 text ends in half a character");
  EXPECT("PK\3\4....", "!0:0 this is a workbook or an archive, not text");
}

static void places_stay_right_as_the_window_moves(void **state) {
  (void)state;
  Output input = {.allocator = skm_allocator_or_default(NULL)};
  Output output = input;
  skm_put(&input, "name,hp\r\n");
  skm_put_repeated(&input, "\xC3\xA9l\xC3\xA1n,1\r\n", 30000);
  describe((Feed){input.bytes.items, input.bytes.count, 4099}, input.allocator, &output);
  assert_non_null(strstr(output.bytes.items, "|30001:6=1\n"));
  assert_null(strstr(output.bytes.items, "30002:"));
  skm_put_repeated(&input, "0123456789abcdef", LONGEST_PIECE / 16 + 1);
  Feed feed = {input.bytes.items, input.bytes.count, 0};
  assert_int_equal(describe(feed, input.allocator, &output), SKM_OVER_LIMIT);
  skm_output_free(&input);
  skm_output_free(&output);
}

static void survives_refused_memory(void **state) {
  (void)state;
  static const char text[] = "name,a,b,c,d,e,f,g,h,i\n\"x\"\"y\",1\n";
  Output output = {.allocator = skm_allocator_or_default(NULL)};
  for (Stingy stingy = {.refuse = 1};; stingy = (Stingy){.refuse = stingy.refuse + 1}) {
    skm_status status = describe((Feed){text, strlen(text), 0}, harness_allocator(&stingy), &output);
    assert_int_equal(stingy.held, 0);
    assert_int_equal(status, stingy.requests < stingy.refuse ? SKM_OK : SKM_NO_MEMORY);
    if (status == SKM_OK)
      break;
  }
  skm_output_free(&output);
}

static void numbers(void **state) {
  (void)state;
  static const struct {
    const char *text;
    char separator;
    CellReading reading;
    double value;
  } cases[] = {
      {"5.00", ',', CELL_NUMBER, 5},
      {"15%", ',', CELL_NUMBER, 0.15},
      {"12,5 %", ';', CELL_NUMBER, 0.125},
      {"-2,5", '\t', CELL_NUMBER, -2.5},
      {"2.5", ';', CELL_NUMBER, 2.5},
      {"0.125", ';', CELL_NUMBER, 0.125},
      {"1,200", ',', CELL_NUMBER, 1200},
      {"1.200", ',', CELL_NUMBER, 1.2},
      {"1,200", ';', CELL_NUMBER, 1.2},
      {"1.234,5", ';', CELL_NUMBER, 1234.5},
      {"1,234,567", ';', CELL_NUMBER, 1234567},
      {"1\xC2\xA0"
       "234",
       ';', CELL_NUMBER, 1234},
      {"1,5E+3", ';', CELL_NUMBER, 1500},
      {"\xE2\x88\x92"
       "3",
       ',', CELL_NUMBER, -3},
      {"1.200", ';', CELL_AMBIGUOUS, 0},
      {"1,200", '\t', CELL_AMBIGUOUS, 0},
      {"1.2.3", ',', CELL_TEXT, 0},
      {"1 2", ',', CELL_TEXT, 0},
      {"2d6", ',', CELL_TEXT, 0},
      {"1e999", ',', CELL_TEXT, 0},
      {"-", ',', CELL_TEXT, 0},
      {"", ',', CELL_TEXT, 0},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    double value = 0;
    CsvCell cell = {.text = cases[i].text, .size = strlen(cases[i].text)};
    if (skm_csv_read_number(&cell, cases[i].separator, &value) != cases[i].reading || value != cases[i].value)
      fail_msg("%s was read as %g", cases[i].text, value);
  }
}

static void whole_files_are_decoded_and_checked(void **state) {
  (void)state;
  Arena arena = {.allocator = skm_allocator_or_default(NULL)};
  Source source;
  skm_error error;
  assert_true(skm_text_decode(&arena, "a", "\xFF\xFEx\0\xAC\x20", 6, &source, &error));
  assert_string_equal(source.text, "x\xE2\x82\xAC");
  assert_true(skm_text_decode(&arena, "a", NULL, 0, &source, &error));
  assert_int_equal(source.size, 0);
  assert_false(skm_text_decode(&arena, "a", "a\r\n\xC3\xA9t\xE9", 7, &source, &error));
  assert_string_equal(error.message, "byte 0xE9 is not UTF-8");
  assert_true(error.line == 2 && error.column == 3);
  assert_false(skm_text_decode(&arena, "a", "ab\0", 3, &source, &error));
  assert_int_equal(error.column, 3);
  assert_false(skm_text_decode(&arena, "a", "\xFF\xFEx\0\0\xDC", 6, &source, &error));
  assert_int_equal(error.column, 2);
  skm_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(separators_and_line_ends),
      cmocka_unit_test(titles_and_blank_rows),
      cmocka_unit_test(quotes),
      cmocka_unit_test(utf16),
      cmocka_unit_test(places_stay_right_as_the_window_moves),
      cmocka_unit_test(survives_refused_memory),
      cmocka_unit_test(numbers),
      cmocka_unit_test(whole_files_are_decoded_and_checked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
