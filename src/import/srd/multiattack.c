/* The ways to make a multiattack, from the fields of 5e-bits or from its description. */
#include "import/srd/monster.h"

enum { MOST_ROUTINES = 12, MOST_STEPS = 12, MOST_REPEATS = 100 };

/* One of the monster's moves, made so many times. */
typedef struct RoutineStep {
  int move;
  Harm times;
  bool by_heads, needs_hits; /* the second: only if all the steps before it hit */
} RoutineStep;

typedef struct Routine {
  RoutineStep steps[MOST_STEPS];
  int count;
  int number;    /* in its name; 0 for none */
  int escape_dc; /* of a grapple before the step that needs hits */
} Routine;

typedef struct Routines {
  Monster *monster;
  Routine items[MOST_ROUTINES];
  int count;
} Routines;

bool skm_srd_is_multiattack(const Feature *feature) {
  return starts(skm_srd_lower(feature->entry.draft, feature->name), "multiattack") ||
         skm_field_given(skm_member(feature->entry, "actions")) ||
         skm_field_given(skm_member(feature->entry, "action_options"));
}

static void add_step(Routine *routine, RoutineStep step) {
  if (step.move != SKM_NONE && routine->count < MOST_STEPS && (is_something(step.times) || step.by_heads))
    routine->steps[routine->count++] = step;
}

static void add_routine(Routines *routines, const Routine *routine) {
  if (routine->count > 0 && routines->count < MOST_ROUTINES)
    routines->items[routines->count++] = *routine;
}

static bool can_be_step(const MonsterMove *move) {
  return !move->parts && *move->stem && !is_something(move->effect.healing);
}

static bool is_always_possible(const MonsterMove *move) {
  return !move->uses && move->effect.needs == NEEDS_NOTHING;
}

/* From fields */

/* A part that is not modelled has been left out under its own name. */
static void add_listed_step(const Monster *monster, Routine *routine, Field part) {
  const char *stem = skm_srd_stem(monster->draft, skm_string_at(part, "action_name"));
  Field count = skm_member(part, "count");
  RoutineStep step = {.move = SKM_NONE};
  for (int i = monster->move_count - 1; i >= 0; i--)
    step.move = can_be_step(&monster->moves[i]) && strcmp(monster->moves[i].stem, stem) == 0 ? i : step.move;
  if (!skm_field_is_text(count))
    step.times.bonus = skm_whole_of(count, 0, MOST_REPEATS);
  else if (!skm_srd_read_dice(skm_string_of(count), &step.times) ||
           step.times.dice * step.times.sides + step.times.bonus > MOST_REPEATS)
    step = (RoutineStep){step.move, .times.bonus = 1, .by_heads = monster->has_heads};
  add_step(routine, step);
}

/* `actions` are always made, and with them one of `action_options`. */
static void read_fields(Routines *routines, Field action) {
  Routine common = {0};
  FOR_ITEMS(part, skm_optional_list(action, "actions")) {
    add_listed_step(routines->monster, &common, part);
  }
  Field choice = skm_member(action, "action_options");
  if (!skm_field_given(choice)) {
    add_routine(routines, &common);
    return;
  }
  FOR_ITEMS(option, skm_member(skm_member(choice, "from"), "options")) {
    Routine routine = common;
    routine.number = option.index + 1;
    if (!skm_field_given(skm_member(option, "items")))
      add_listed_step(routines->monster, &routine, option);
    FOR_ITEMS(part, skm_optional_list(option, "items")) {
      add_listed_step(routines->monster, &routine, part);
    }
    add_routine(routines, &routine);
  }
}

/* From the description */

static bool is_letter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

static bool starts_word(const char *text, const char *word) {
  return starts(text, word) && !is_letter(text[strlen(word) + (text[strlen(word)] == 's')]);
}

/* The move that the text starts by naming, in full or by the last word of its name. Sets the size of that
 * name. */
static int move_at(const Monster *monster, const char *text, size_t *size) {
  int found = SKM_NONE;
  *size = 0;
  for (int by_last_word = 0; by_last_word < 2 && found == SKM_NONE; by_last_word++)
    for (int i = 0; i < monster->move_count; i++) {
      const char *stem = monster->moves[i].stem;
      const char *name = by_last_word && strrchr(stem, ' ') ? strrchr(stem, ' ') + 1 : stem;
      if (can_be_step(&monster->moves[i]) && strlen(name) > *size && strcmp(name, "attack") != 0 &&
          starts_word(text, name)) {
        found = i;
        *size = strlen(name);
      }
    }
  return found;
}

/* For "two melee attacks", or just "two attacks". */
static int best_attack(const Monster *monster, const char *text) {
  int best = SKM_NONE;
  for (int i = 0; i < monster->move_count; i++) {
    const MonsterMove *move = &monster->moves[i];
    bool fits =
        says(text, "melee") ? !move->effect.is_ranged : !says(text, "ranged") || move->effect.is_ranged;
    if (move->effect.is_attack && fits && is_always_possible(move) &&
        (best == SKM_NONE || move->worth > monster->moves[best].worth))
      best = i;
  }
  return best;
}

static Harm count_at(const char *text) {
  Harm times = {0};
  if (!skm_srd_read_dice(text, &times) || !times.dice)
    times = (Harm){.bonus = skm_srd_number_at(text)};
  return times.dice * times.sides + times.bonus <= MOST_REPEATS ? times : (Harm){0};
}

static bool is_better(const Monster *monster, int move, int other) {
  const MonsterMove *one = &monster->moves[move];
  const MonsterMove *rival = &monster->moves[other];
  return is_always_possible(one) && (!is_always_possible(rival) || one->worth > rival->worth);
}

/* Each count goes to the next move that is named. Of "claws or spear" the better serves. */
static void read_clause(const Monster *monster, const char *clause, bool needs_hits, Routine *routine) {
  int first = routine->count;
  Harm times = {0};
  Harm of_any_attack = {0};
  bool is_alternative = false;
  for (const char *at = clause; *at; at += strcspn(at, " -"), at += *at != '\0') {
    size_t size = 0;
    int move = move_at(monster, at, &size);
    RoutineStep *last = routine->count > first ? &routine->steps[routine->count - 1] : NULL;
    if (move != SKM_NONE && last && !is_something(times) &&
        (is_alternative || !skm_srd_says_any(clause, "and |and, |then ")))
      last->move = is_better(monster, move, last->move) ? move : last->move;
    else if (move != SKM_NONE)
      add_step(routine, (RoutineStep){move, is_something(times) ? times : (Harm){.bonus = 1},
                                      says(clause, "as many") && monster->has_heads, needs_hits});
    else if (last && skm_srd_starts_any(at, "twice|three times"))
      last->times.bonus = starts(at, "twice") ? 2 : 3;
    else if (is_something(count_at(at)))
      times = count_at(at);
    if (is_something(count_at(at)) &&
        skm_srd_starts_any(at + strcspn(at, " "), " attack| melee| ranged| weapon"))
      of_any_attack = times;
    is_alternative = starts(at, "or ") || (is_alternative && move == SKM_NONE && !starts(at, "and "));
    times = move == SKM_NONE ? times : (Harm){0};
    at += size;
  }
  if (routine->count == first && !says(clause, ":"))
    add_step(routine, (RoutineStep){best_attack(monster, clause), of_any_attack, false, needs_hits});
}

/* Where another way to attack starts, as in "..., or it makes three ray attacks"; else NULL. */
static const char *find_alternative(const char *text) {
  for (const char *at = strstr(text, "or "); at; at = strstr(at + 1, "or "))
    if (at > text && !is_letter(at[-1]) &&
        (is_something(count_at(at + 3)) || skm_srd_starts_any(at + 3, "it |makes |make |uses |the ")))
      return at;
  return NULL;
}

/* The step that a replacement takes its attack from: the one that the text names, or else the weakest. */
static int step_to_replace(const Monster *monster, const Routine *routine, const char *text) {
  int weakest = SKM_NONE;
  for (int i = 0; i < routine->count; i++) {
    const MonsterMove *move = &monster->moves[routine->steps[i].move];
    bool is_named = says(text, move->stem);
    bool was_named = weakest != SKM_NONE && says(text, monster->moves[routine->steps[weakest].move].stem);
    if (move->effect.is_attack && !routine->steps[i].times.dice &&
        (weakest == SKM_NONE || is_named > was_named ||
         (is_named == was_named && move->worth < monster->moves[routine->steps[weakest].move].worth)))
      weakest = i;
  }
  return weakest;
}

/* "It can use X in place of one Y attack", "It can replace one attack with X": adds a routine for each X. */
static void read_replacement(Routines *routines, const char *sentence) {
  const Monster *monster = routines->monster;
  const char *place =
      says(sentence, "in place of") ? strstr(sentence, "in place of") : strstr(sentence, "instead of");
  const char *with =
      says(sentence, "of which can be") ? strstr(sentence, "of which can be") : strstr(sentence, " with ");
  with = with ? with : sentence;
  const char *old = place ? place : skm_srd_slice(monster->draft, sentence, with);
  const char *fresh = place ? skm_srd_slice(monster->draft, sentence, place) : with;
  Routine base = routines->items[0];
  int replaced = step_to_replace(monster, &base, old);
  int taken = says(old, " two ") && place ? 2 : 1;
  for (const char *at = fresh; *at && replaced != SKM_NONE; at += strcspn(at, " "), at += *at != '\0') {
    size_t size = 0;
    int move = move_at(monster, at, &size);
    Routine routine = {0};
    for (int i = 0; move != SKM_NONE && i < base.count; i++) {
      RoutineStep step = base.steps[i];
      step.times.bonus -= i == replaced ? (taken < step.times.bonus ? taken : step.times.bonus) : 0;
      add_step(&routine, step);
      if (i == replaced)
        add_step(&routine, (RoutineStep){move, .times.bonus = 1});
    }
    add_routine(routines, &routine);
    at += size;
  }
}

static void read_description(Routines *routines, const char *prose) {
  Draft *draft = routines->monster->draft;
  Routine opening = {0}; /* what comes before "it then makes" */
  while (*prose && !draft->failed) {
    const char *sentence = skm_srd_take_sentence(draft, &prose);
    const char *limit = strstr(sentence, "only one of which");
    if (skm_srd_says_any(sentence, "replace|in place of|instead of") && routines->count > 0) {
      read_replacement(routines, sentence);
    } else if (starts(sentence, "if ") && routines->count > 0) {
      Routine *routine = &routines->items[routines->count - 1];
      routine->escape_dc = skm_srd_number_after(sentence, "escape dc ");
      const char *clause = after(sentence, says(sentence, ", ") && says(sentence, "uses") ? "uses" : ", ");
      read_clause(routines->monster, clause ? clause : "", says(sentence, " hit"), routine);
    } else if (says(prose, " then ") && routines->count == 0) {
      read_clause(routines->monster, sentence, false, &opening);
    } else if (!says(sentence, "can't")) {
      for (const char *rest = limit ? skm_srd_slice(draft, sentence, limit) : sentence; rest;) {
        const char *next = find_alternative(rest);
        Routine routine = opening;
        read_clause(routines->monster, next ? skm_srd_slice(draft, rest, next) : rest, false, &routine);
        if (routine.count > opening.count)
          add_routine(routines, &routine);
        rest = next ? next + strlen("or ") : NULL;
      }
      if (limit && routines->count > 0)
        read_replacement(routines, limit);
    }
  }
  for (int i = 0; i < routines->count && routines->count > 1; i++)
    routines->items[i].number = i + 1;
}

/* Writing */

static const char *step_script(Monster *monster, const RoutineStep *step, bool is_watched, bool spreads) {
  Draft *draft = monster->draft;
  MonsterMove *move = &monster->moves[step->move];
  bool wants_held = move->effect.needs == NEEDS_HELD || move->effect.needs == NEEDS_HELD_OR_HELPLESS;
  const char *foe = wants_held                            ? "(if is_holding() then held_foe() else target)"
                    : step->needs_hits                    ? "target"
                    : spreads || move->effect.avoids_held ? "other_foe(target)"
                                                          : "next_foe(target)";
  const char *script = skm_srd_call_move(monster, move, foe);
  if (is_watched && move->effect.is_attack)
    script = skm_say(draft, "if not %s { all_hit = false }", script);
  if (move->effect.needs != NEEDS_NOTHING && !move->effect.targets)
    script = skm_when(draft,
                      move->effect.needs == NEEDS_HELD
                          ? "is_holding()"
                          : skm_join(draft, wants_held ? "is_holding()" : NULL, " or ",
                                     skm_srd_requirement(draft, &move->effect, "target")),
                      script);
  if (move->uses)
    script = skm_when(draft, skm_say(draft, "self.%s", move->uses),
                      skm_say(draft, "self.%s -= 1; %s", move->uses, script));
  Harm times = step->times;
  const char *head =
      step->by_heads ? "repeat self.heads"
      : times.dice ? skm_say(draft, "repeat %dd%d%s", times.dice, times.sides, skm_addend(draft, times.bonus))
      : times.bonus != 1 ? skm_say(draft, "repeat %d", times.bonus)
                         : NULL;
  return skm_block(draft, head, script);
}

static void write_routine(Monster *monster, const Feature *feature, const Routine *routine, bool spreads) {
  enum { USUAL_HEADS = 5 };
  Draft *draft = monster->draft;
  MonsterMove *whole = skm_srd_add_move(
      monster, feature->kind,
      routine->number ? skm_say(draft, "%s %d", feature->name, routine->number) : feature->name);
  bool is_watched = routine->steps[routine->count - 1].needs_hits;
  Text script = {0};
  skm_add_item(draft, &script, "\n", is_watched ? "let all_hit = true" : NULL);
  for (const RoutineStep *step = routine->steps; whole && step < routine->steps + routine->count; step++) {
    const MonsterMove *move = &monster->moves[step->move];
    const char *made =
        step_script(monster, step, is_watched && !step->needs_hits, spreads && step > routine->steps);
    if (step->needs_hits && routine->escape_dc)
      made = skm_say(draft, "grapple(target, %d, false, true)\n%s", routine->escape_dc, made);
    skm_add_item(draft, &script, "\n",
                 skm_when(draft, step->needs_hits && is_watched ? "all_hit" : NULL, made));
    double worth = move->worth * (step->by_heads ? (double)USUAL_HEADS : skm_srd_mean(step->times));
    whole->parts |= UINT64_C(1) << step->move;
    whole->worth += is_always_possible(move) ? worth : 0;
    whole->best_worth += worth;
  }
  if (whole)
    whole->script = text_of(script);
}

/* Whether a description names just the moves that the fields list, in whatever numbers. */
static bool has_same_moves(const Routine *one, const Routine *other) {
  uint64_t moves[2] = {0, 0};
  for (int i = 0; i < one->count; i++)
    moves[0] |= UINT64_C(1) << one->steps[i].move;
  for (int i = 0; i < other->count; i++)
    moves[1] |= UINT64_C(1) << other->steps[i].move;
  return moves[0] == moves[1];
}

void skm_srd_read_multiattack(Monster *monster, const Feature *feature) {
  const char *prose = skm_srd_lower(monster->draft, feature->text);
  Routines *listed = DRAFT_NEW(monster->draft, Routines, 2);
  if (!listed)
    return;
  Routines *told = listed + 1;
  listed->monster = told->monster = monster;
  read_fields(listed, feature->entry);
  read_description(told, prose);
  /* The fields know more of the options, but they miscount here and there, and they lack "if that attack
   * hits". */
  bool is_told_better = listed->count == 1 && told->count == 1 && has_same_moves(listed->items, told->items);
  const Routines *routines = listed->count == 0 || is_told_better ? told : listed;
  for (int i = 0; i < routines->count; i++)
    write_routine(monster, feature, &routines->items[i],
                  says(prose, "can't make both attacks against the same"));
  if (routines->count == 0)
    skm_srd_leave_out(monster, feature->name, "", "");
}
