/* The input is the script of an action, in a fight that gives it something of every kind to name. */
#include "base/output.h"
#include "fuzz/play_briefly.h"

static const char fight[] = "params: {level: 3}\n"
                            "shared: {gold: 5}\n"
                            "functions:\n"
                            "  twice(x): x * 2\n"
                            "  hex(who, ailment, kind): inflict(who, ailment); damage(who, d4, kind)\n"
                            "statuses: {fury: {turns: 2, stacks: 3, modify: {def: value + stacks}}}\n"
                            "fighters:\n"
                            "  hero: {stats: {hp: 30, atk: 3, def: 1}, actions: test, tactics: test}\n"
                            "  imp: {like: hero, after_damage: 'damage(attacker, 1)'}\n"
                            "heroes: hero\n"
                            "monsters: imp x2\n"
                            "actions:\n"
                            "  test:\n"
                            "    do: |2\n"
                            "      ";

static bool include_nothing(void *context, const char *path, const skm_writer *sink) {
  (void)context;
  (void)path;
  (void)sink;
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Output file = {.allocator = skm_allocator_or_default(NULL)};
  skm_put(&file, fight);
  for (size_t i = 0; i < size; i++) {
    skm_put_bytes(&file, (const char *)&bytes[i], 1);
    if (bytes[i] == '\n')
      skm_put(&file, "      ");
  }
  play_briefly("fuzz.yaml", file.bytes.items, file.bytes.count,
               (skm_load_options){.include = include_nothing});
  skm_output_free(&file);
  return 0;
}
