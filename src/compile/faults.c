/* The compiler's failures. */
#include "compile/compiler.h"

#include "base/number.h"

skm_error *skm_fatal(Compiler *c) {
  skm_error *error = c->failed ? &c->ignored : c->error;
  c->failed = true;
  c->reachable = false;
  return error;
}

skm_error *skm_complaint(Compiler *c) {
  if (c->at_load && c->reachable)
    return skm_fatal(c);
  if (c->complained || !c->reachable)
    return &c->ignored;
  c->complained = true;
  return &c->complaint;
}

bool skm_had_memory(Compiler *c, bool done) {
  return done || skm_fail_memory(skm_fatal(c));
}

void *skm_compiler_allocate(Compiler *c, Arena *arena, size_t count, size_t item_size) {
  void *block = skm_arena_allocate(arena, count ? count : 1, item_size);
  skm_had_memory(c, block != NULL);
  return block;
}

void skm_fail_too_large(Compiler *c, const char *what, uint64_t most) {
  skm_error *error = skm_fatal(c);
  skm_fail(error, SKM_OVER_LIMIT, (Place){.source = c->model->sources[0]},
           "this fight compiles to more than the limit of %s %s", skm_count_text(most).text, what);
  skm_hint(error,
           "Each fighter gets its own copy of its actions and hooks, and each call its own copy of the "
           "function. Use fewer of them.");
}

bool skm_spend_effort(Compiler *c) {
  /* Passes that are thrown away count too, so that no file keeps the compiler busy for long. */
  enum { MOST_PASSES_WORTH = 40 };
  if (++c->effort > (uint64_t)MOST_INSTRUCTIONS * MOST_PASSES_WORTH ||
      c->draft.lines.count >= MOST_INSTRUCTIONS)
    skm_fail_too_large(c, "instructions", MOST_INSTRUCTIONS);
  return !c->failed;
}
