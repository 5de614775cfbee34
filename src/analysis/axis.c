#include "analysis/axis.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DECIMALS = 9 };

/* Beyond this many units a double no longer counts one by one. */
static const double MOST_UNITS = 1e15;

static bool refuse(skm_error *error, const char *text, const char *why) {
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "cannot vary `%.200s`: %s", text, why);
  return skm_hint(error, "write NAME=A..B, NAME=A..B:STEP or NAME=A,B,C, such as troll.hp=100..200:10");
}

/* Cuts `text` at `end`, and drops the spaces around what is left. */
static char *trim(char *text, char *end) {
  while (end > text && end[-1] == ' ')
    end--;
  *end = '\0';
  return text + strspn(text, " ");
}

static char *trim_all(char *text) {
  return trim(text, text + strlen(text));
}

/* The power of ten that makes the number whole, and no less than its written places call for. */
static double scale_for(const char *text, double value) {
  const char *point = strchr(text, '.');
  size_t places = (point ? strspn(point + 1, "0123456789") : 0) + (strchr(text, '%') ? 2 : 0);
  double scale = 1;
  for (size_t used = 0; used <= MOST_DECIMALS; used++) {
    double units = value * scale;
    if ((used >= places || used == MOST_DECIMALS) && fabs(units - round(units)) <= 1e-14 * fabs(units))
      return scale;
    scale *= 10;
  }
  return INFINITY;
}

static bool parse_range(char *values, char *dots, skm_axis *axis, skm_error *error) {
  char *colon = strchr(dots, ':');
  const char *step_text = colon ? trim_all(colon + 1) : NULL;
  const char *last_text = colon ? trim(dots + 2, colon) : trim_all(dots + 2);
  bool extra_dot = dots[2] == '.';
  const char *first_text = trim(values, dots);
  double first = 0;
  double last = 0;
  double step = 0;
  if (extra_dot || !skm_number_parse(first_text, &first) || !skm_number_parse(last_text, &last))
    return refuse(error, axis->text, "a range runs from one number to another, with two dots between");
  if (step_text && (!skm_number_parse(step_text, &step) || step == 0 || (step < 0 && first < last)))
    return refuse(error, axis->text, "the step must be a number above 0");
  axis->percent = strchr(first_text, '%') || strchr(last_text, '%');
  if (axis->percent &&
      ((!strchr(first_text, '%') && fabs(first) > 1) || (!strchr(last_text, '%') && fabs(last) > 1) ||
       (step_text && !strchr(step_text, '%') && fabs(step) >= 1)))
    return refuse(error, axis->text, "write `%` after each of its numbers, or after none");
  axis->scale = fmax(scale_for(first_text, first), scale_for(last_text, last));
  axis->scale = step_text ? fmax(axis->scale, scale_for(step_text, step)) : axis->scale;
  if (!(fmax(fmax(fabs(first), fabs(last)), fabs(step)) * axis->scale <= MOST_UNITS))
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
                    "cannot vary `%.200s`: its numbers need more than 15 digits, or 9 after the point",
                    axis->text);
  axis->first = (int64_t)round(first * axis->scale);
  axis->step = (step_text ? (int64_t)round(fabs(step) * axis->scale) : 1) * (last < first ? -1 : 1);
  axis->count = (uint64_t)(((int64_t)round(last * axis->scale) - axis->first) / axis->step) + 1;
  return true;
}

/* The next comma that is not inside a call's brackets, or the end. */
static char *item_end(char *text) {
  for (int depth = 0; *text && (*text != ',' || depth > 0); text++)
    depth += (*text == '(') - (*text == ')');
  return text;
}

static bool parse_list(Arena *arena, char *values, skm_axis *axis, skm_error *error) {
  const char **list = ARENA_NEW(arena, const char *, strlen(values) / 2 + 1);
  if (!list)
    return skm_fail_memory(error);
  for (bool more = true; more;) {
    char *end = item_end(values);
    more = *end == ',';
    const char *item = trim(values, end);
    if (!*item)
      return refuse(error, axis->text, "a value is missing");
    list[axis->count++] = item;
    values = end + more;
  }
  axis->list = list;
  /* As a formula, 10-20 would silently be the single value -10. */
  if (axis->count == 1 && isnan(skm_axis_number(axis, 0)))
    return refuse(error, axis->text, "that is neither a range nor a list");
  return true;
}

bool skm_axis_parse(Arena *arena, const char *text, skm_axis *axis, skm_error *error) {
  *axis = (skm_axis){.text = skm_arena_text(arena, text, strlen(text))};
  char *copy = skm_arena_text(arena, text, strlen(text));
  if (!copy || !axis->text)
    return skm_fail_memory(error);
  char *equals = strchr(copy + (*copy != '\0'), '='); /* a name may start with one */
  if (!equals)
    return refuse(error, text, "it needs a name, `=` and values");
  char *values = equals + 1;
  axis->name = trim(copy, equals);
  char *dots = strstr(values, "..");
  return dots ? parse_range(values, dots, axis, error) : parse_list(arena, values, axis, error);
}

const char *skm_axis_name(const skm_axis *axis) {
  return axis->name;
}

uint64_t skm_axis_count(const skm_axis *axis) {
  return axis->count;
}

double skm_axis_number(const skm_axis *axis, uint64_t position) {
  if (position >= axis->count || axis->of_names)
    return NAN;
  if (!axis->list)
    return (double)(axis->first + (int64_t)position * axis->step) / axis->scale;
  double value = 0;
  return skm_number_parse(axis->list[position], &value) ? value : NAN;
}

const char *skm_axis_label(const skm_axis *axis, uint64_t position, skm_digits *room) {
  if (position >= axis->count)
    return NULL;
  if (axis->list)
    return axis->list[position];
  skm_digits digits = skm_number_text(skm_axis_number(axis, position) * (axis->percent ? 100 : 1), 15);
  (void)snprintf(room->text, sizeof room->text, "%.30s%s", digits.text, axis->percent ? "%" : "");
  return room->text;
}

bool skm_axis_apply(const skm_axis *axis, uint64_t position, skm_definition *definition, skm_error *error) {
  if (axis->list)
    return skm_definition_set(definition, axis->name, axis->list[position], error) == SKM_OK;
  return skm_definition_set_number(definition, axis->name, skm_axis_number(axis, position), error) == SKM_OK;
}

bool skm_axis_check(const skm_axis *axis, const skm_definition *definition, skm_error *error) {
  bool ok = true;
  for (uint64_t position = 0; ok && position < (axis->list ? axis->count : 1); position++) {
    skm_definition *copy = NULL;
    ok = skm_definition_copy(definition, &copy, error) == SKM_OK;
    /* A number that does not suit is the fault of its point alone, so a harmless one tests the name. */
    if (ok && !isnan(skm_axis_number(axis, position)))
      ok = skm_definition_set_number(copy, axis->name, 1, error) == SKM_OK;
    else if (ok)
      ok = skm_axis_apply(axis, position, copy, error);
    skm_definition_free(copy);
  }
  return ok;
}
