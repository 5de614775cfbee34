#include "analysis/target.h"

#include "analysis/figures.h"
#include <string.h>

static bool refuse_target(const char *text, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "cannot read the target `%s`", text);
  return skm_hint(error, "write a figure, then =, >= or <=, then a number: win=70%% or 'rounds<=8' (in "
                         "quotes, for the shell)");
}

static const char *trimmed(Arena *arena, const char *text, size_t size) {
  for (; size > 0 && *text == ' '; size--)
    text++;
  while (size > 0 && text[size - 1] == ' ')
    size--;
  return skm_arena_text(arena, text, size);
}

bool skm_target_parse(const char *text, const NameTable *measures, Arena *arena, FigureTarget *target,
                      skm_error *error) {
  const char *equals = strrchr(text, '=');
  if (!equals || equals == text)
    return refuse_target(text, error);
  char before = equals[-1];
  target->relation = before == '>' ? SKM_AT_LEAST : (before == '<' ? SKM_AT_MOST : SKM_EQUAL);
  const char *name = trimmed(arena, text, (size_t)(equals - text) - (strchr("<>=", before) != NULL));
  const char *number = trimmed(arena, equals + 1, strlen(equals + 1));
  if (!name || !number)
    return skm_fail_memory(error);
  if (!*name || !skm_number_parse(number, &target->value))
    return refuse_target(text, error);
  if (!skm_figure_find(measures, name, &target->figure, error))
    return false;
  if (target->figure < SKM_FIGURE_ROUNDS && (target->value < 0 || target->value > 1)) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the target `%s` is not a chance from 0%% to 100%%", text);
    return target->value > 1 && target->value <= 100 && skm_hint(error, "did you mean %s%%?", number);
  }
  return true;
}
