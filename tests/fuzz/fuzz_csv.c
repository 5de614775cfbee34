/* Whatever the input, it must give the same cells in small pieces as it does whole. */
#include "base/csv.h"
#include "base/random.h"
#include "support/harness.h"

#include <math.h>
#include <stdlib.h>

static int rate_header(void *context, const CsvCell *cells, size_t count) {
  (void)context;
  for (size_t i = 0; i < count; i++)
    if (skm_csv_cell_is(&cells[i], "hp"))
      return (int)count;
  return 0;
}

static uint64_t hash_cell(uint64_t hash, Csv *csv, const CsvCell *cell) {
  double value = 0;
  if (skm_csv_read_number(cell, csv->separator, &value) == CELL_NUMBER && !isfinite(value))
    abort();
  for (size_t i = 0; i < cell->size; i++)
    hash = scramble(hash + (unsigned char)cell->text[i]);
  Place place = skm_stream_place(csv->stream, cell->offset);
  return scramble(scramble(hash + place.line) + place.column);
}

static uint64_t hash_cells(Feed feed) {
  skm_reader reader = harness_reader(&feed);
  skm_error error;
  TextStream stream = {skm_allocator_or_default(NULL), &(Source){.name = "fuzz"}, &error, .reader = &reader};
  Csv csv = {.stream = &stream};
  uint64_t hash = 0;
  bool ok = skm_csv_find_header(&csv, rate_header, NULL);
  for (; ok && csv.cells.count > 0; ok = skm_csv_next_row(&csv))
    for (size_t i = 0; i < csv.cells.count; i++)
      hash = hash_cell(hash, &csv, &csv.cells.items[i]);
  skm_csv_free(&csv);
  skm_stream_free(&stream);
  return ok ? hash : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const char *text = (const char *)bytes;
  if (hash_cells((Feed){text, size, 0}) != hash_cells((Feed){text, size, 1 + size % 7}))
    abort();
  return 0;
}
