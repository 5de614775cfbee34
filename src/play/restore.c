/* A state from a save. The fight may have been patched since, so nothing in the save is taken on trust: what
 * no longer fits is adjusted, with a warning, or refused. */
#include "base/format_limits.h"
#include "base/number.h"
#include "base/unicode.h"
#include "play/save.h"
#include <math.h>
#include <string.h>

typedef struct Restorer {
  Lines lines;
  skm_restore_options options;
  skm_error *error;
  const skm_fight *fight;
  skm_state *state;
  Machine *machine;
  double *cells;
  bool *listed, *queued; /* for each fighter */

  /* The fighter in hand: SKM_NONE if the fight no longer has it, whose lines are then only read. */
  int fighter;
  const char *name;
} Restorer;

/* A name in the save, and its number in the fight or SKM_NONE. */
typedef struct Named {
  const char *text;
  int index;
} Named;

static bool refuse(Restorer *restorer, const char *format, ...) PRINTF_LIKE(2);
static bool adjust(Restorer *restorer, const char *format, ...) PRINTF_LIKE(2);

static Place line_in_hand(const Restorer *restorer) {
  return (Place){.source = &restorer->lines.source, .line = restorer->lines.number, .column = 1};
}

static bool refuse(Restorer *restorer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(restorer->error, SKM_BAD_INPUT, line_in_hand(restorer), format, arguments);
  va_end(arguments);
  return skm_hint(restorer->error, "The save no longer fits: restore it in the fight that it was made in.");
}

/* Passes on the warning that `error` holds. False if the game will not have it. */
static bool warn(Restorer *restorer) {
  const skm_restore_options *options = &restorer->options;
  if (!options->adjusted || options->adjusted(options->adjusted_context, restorer->error))
    return true;
  restorer->error->status = SKM_BAD_INPUT;
  return false;
}

static bool adjust(Restorer *restorer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(restorer->error, SKM_OK, line_in_hand(restorer), format, arguments);
  va_end(arguments);
  return warn(restorer);
}

static bool read_name(Restorer *restorer, skm_kind kind, Named *named) {
  if (!skm_lines_string(&restorer->lines, &named->text))
    return false;
  const skm_fight *fight = restorer->fight;
  const char *key = skm_name_key(restorer->lines.arena, named->text, strlen(named->text));
  if (!key)
    return skm_fail_memory(restorer->error);
  named->index =
      skm_names_find(kind == SKM_KIND_FIGHTER ? &fight->fighter_names : &fight->model->names[kind], key);
  return true;
}

static bool read_labelled(Lines *lines, const char *label, uint64_t most, uint64_t *value) {
  return skm_lines_expect(lines, label) && skm_lines_whole(lines, most, value);
}

static bool is_on_field(const Restorer *restorer, int fighter) {
  return fighter != SKM_NONE && machine_on_field(restorer->machine, (uint32_t)fighter);
}

static bool is_open(const Restorer *restorer) {
  return stop_outcome(restorer->machine->position.stop) == SKM_OPEN;
}

/* Comes first, so that damage is never mistaken for a patch. */
static bool check_whole(Lines lines) {
  uint64_t sum = skm_save_checksum(&lines);
  uint64_t written = 0;
  if (skm_lines_finished(&lines))
    return skm_fail(lines.error, SKM_BAD_INPUT, skm_lines_place(&lines),
                    "the save is damaged: it is cut short");
  Place place = skm_lines_place(&lines);
  bool is_whole = skm_lines_hex(&lines, &written) && written == sum && skm_lines_next(&lines) &&
                  skm_lines_finished(&lines);
  return is_whole ||
         skm_fail(lines.error, SKM_BAD_INPUT, place, "the save is damaged: it does not match its checksum");
}

/* dice = "dice" hex hex hex ["format-1"]. Format 1 itself has only the first two numbers. */
static bool read_dice(Lines *lines, unsigned format, Position *position) {
  if (!skm_lines_expect(lines, "dice") || !skm_lines_hex(lines, &position->key) ||
      !skm_lines_hex(lines, &position->streams[STREAM_DICE]))
    return false;
  position->streams[STREAM_TACTICS] = ~position->streams[STREAM_DICE];
  if (format > 1 && !skm_lines_hex(lines, &position->streams[STREAM_TACTICS]))
    return false;
  position->format_1 = format == 1 || skm_lines_accept(lines, "format-1");
  return skm_lines_next(lines);
}

/* clock = "wave" whole "round" whole "turn" whole */
static bool read_clock(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  uint64_t wave = 0;
  uint64_t round = 0;
  uint64_t turns = 0;
  if (!read_labelled(lines, "wave", MOST_FIGHTERS, &wave) ||
      !read_labelled(lines, "round", LARGEST_STORED, &round) ||
      !read_labelled(lines, "turn", UINT32_MAX, &turns))
    return false;
  if (wave < 1 || wave > restorer->fight->wave_count)
    return refuse(restorer, "the save is in wave %d, which the fight does not have", (int)wave);
  restorer->cells[restorer->fight->wave] = (double)(wave - 1);
  restorer->machine->position.round = (uint32_t)round;
  restorer->machine->position.turns = (uint32_t)turns;
  return skm_lines_next(lines);
}

/* stop = "at" kind [string] */
static bool read_stop(Restorer *restorer) {
  static const char *const moments[STOP_KINDS] = {[STOP_ROUND] =
                                                      "as the order of a round was to be worked out",
                                                  [STOP_CHOICE] = " chose on its turn",
                                                  [STOP_COMMIT] = " chose at the start of a round",
                                                  [STOP_PLAN] = " was to carry out its plan",
                                                  [STOP_IDLE] = " lost its action"};
  Lines *lines = &restorer->lines;
  if (!skm_lines_expect(lines, "at"))
    return false;
  int word = skm_lines_accept_any(lines, skm_save_stop_words, STOP_KINDS);
  if (word == SKM_NONE)
    return skm_lines_expected(lines, "a point in the fight, such as `choice`");
  StopKind kind = (StopKind)word;
  Named who = {"", 0};
  if (stop_has_fighter(kind) && !read_name(restorer, SKM_KIND_FIGHTER, &who))
    return false;
  if (stop_has_fighter(kind) && !is_on_field(restorer, who.index))
    return refuse(restorer, "the save has `%s` on the field, and the fight does not", who.text);
  Stop stop = stop_at(kind, (uint32_t)who.index);
  if (moments[kind] && !restorer->fight->stop_exists[stop])
    return refuse(restorer, "the save was made %s%s%s, which no longer happens", who.text[0] ? "as " : "",
                  who.text, moments[kind]);
  if (kind == STOP_START && (restorer->machine->position.round > 0 || skm_state_wave(restorer->state) > 0))
    return skm_lines_expected(lines, "a point later than the start");
  restorer->machine->position.stop = stop;
  return skm_lines_next(lines);
}

/* stat = ("stat" | "shared") string number */
static bool read_stat(Restorer *restorer, bool shared) {
  Named stat;
  double value = 0;
  if (!read_name(restorer, shared ? SKM_KIND_SHARED : SKM_KIND_STAT, &stat) ||
      !skm_lines_number(&restorer->lines, &value))
    return false;
  int fighter = restorer->fighter;
  if (fabs(value) > LARGEST_STORED || (!shared && stat.index == STAT_HP && value < 0))
    return skm_lines_expected(&restorer->lines, "a number that the stat can hold");
  if (!shared && fighter == SKM_NONE)
    return true;
  if (stat.index == SKM_NONE)
    return adjust(restorer, "`%s.%s` is dropped, since the fight no longer has that stat", restorer->name,
                  stat.text);
  Cell cell = skm_stat_cell(restorer->fight, fighter, stat.index);
  if (cell != NO_CELL)
    restorer->cells[cell] = skm_stat_is_whole(restorer->fight, fighter, stat.index) ? floor(value) : value;
  double now = skm_state_stat(restorer->state, fighter, stat.index);
  return now == value || adjust(restorer, "`%s.%s` goes from %s to %s, since it %s", restorer->name,
                                stat.text, skm_number_text(value, 12).text, skm_number_text(now, 12).text,
                                cell == NO_CELL ? "no longer changes" : "now holds whole numbers");
}

/* Comes after all of the fighter's stats, since max_hp may be one of them. */
static bool fit_hp(Restorer *restorer, Place heading) {
  double *hp = &restorer->cells[restorer->fight->hp + (uint32_t)restorer->fighter];
  double saved = *hp;
  double most = fmax(skm_state_stat(restorer->state, restorer->fighter, STAT_MAX_HP), 0);
  if (saved <= most)
    return true;
  *hp = most;
  skm_fail(restorer->error, SKM_OK, heading, "`%s.hp` goes from %s down to its max_hp, %s", restorer->name,
           skm_number_text(saved, 12).text, skm_number_text(most, 12).text);
  return warn(restorer);
}

/* A count is 0 without a clock, and with one only during the last turn that it covers. */
static uint64_t fitted_count(const Restorer *restorer, const StatusDef *status, uint64_t count) {
  Stop stop = restorer->machine->position.stop;
  bool in_own_turn = stop_has_fighter(stop_kind(stop)) && stop_kind(stop) != STOP_COMMIT &&
                     (int)stop_fighter(stop) == restorer->fighter;
  if (!status->turns && !status->rounds)
    return 0;
  return count > 0 || (status->turns && in_own_turn) || !is_open(restorer) ? count : 1;
}

static bool give_status(Restorer *restorer, Named status, uint64_t count, uint64_t stacks, int source) {
  const StatusColumn *column = skm_status_column(restorer->fight, restorer->fighter, status.index);
  uint32_t bearer = (uint32_t)restorer->fighter;
  const char *name = restorer->name;
  if (!column || restorer->cells[restorer->fight->hp + bearer] == 0)
    return adjust(restorer, "`%s` loses `%s`, which it can no longer have", name, status.text);
  uint64_t new_count = fitted_count(restorer, restorer->fight->model->statuses[status.index], count);
  uint64_t most_stacks = column->stacks == NO_CELL ? 1 : column->most_stacks;
  restorer->cells[column->clocks + bearer] = (double)(new_count + 1);
  if (column->stacks != NO_CELL)
    restorer->cells[column->stacks + bearer] = (double)(stacks < most_stacks ? stacks : most_stacks);
  if (column->sources != NO_CELL)
    restorer->cells[column->sources + bearer] = source == SKM_NONE ? (int)bearer : source;
  return (new_count == count ||
          adjust(restorer, "`%s` on `%s` now %s", status.text, name,
                 new_count ? "runs out, and gets a count of 1" : "stays until cured")) &&
         (stacks <= most_stacks || adjust(restorer, "`%s` on `%s` goes from %d stacks to %d, the most",
                                          status.text, name, (int)stacks, (int)most_stacks)) &&
         (column->sources == NO_CELL || source != SKM_NONE ||
          adjust(restorer, "`%s` on `%s` has no known source, so its bearer stands in", status.text, name));
}

/* status = "status" string "count" whole "stacks" whole ["source" string] */
static bool read_status(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  Named status;
  Named source = {NULL, SKM_NONE};
  uint64_t count = 0;
  uint64_t stacks = 0;
  if (!read_name(restorer, SKM_KIND_STATUS, &status) || !read_labelled(lines, "count", MOST_COUNT, &count) ||
      !read_labelled(lines, "stacks", MOST_COUNT, &stacks))
    return false;
  if (stacks == 0)
    return skm_lines_expected(lines, "at least 1 stack");
  if (skm_lines_accept(lines, "source") && !read_name(restorer, SKM_KIND_FIGHTER, &source))
    return false;
  return restorer->fighter == SKM_NONE || give_status(restorer, status, count, stacks, source.index);
}

/* cooldown = "cooldown" string whole */
static bool read_cooldown(Restorer *restorer) {
  Named action;
  uint64_t turns = 0;
  if (!read_name(restorer, SKM_KIND_ACTION, &action) ||
      !skm_lines_whole(&restorer->lines, MOST_COUNT + 1, &turns))
    return false;
  Cell cell = skm_cooldown_cell(restorer->fight, restorer->fighter, action.index);
  if (cell != NO_CELL)
    restorer->cells[cell] = (double)turns;
  return cell != NO_CELL || restorer->fighter == SKM_NONE ||
         adjust(restorer, "`%s` no longer has a cooldown on `%s`", restorer->name, action.text);
}

/* The compiled code counts on a plan's target being one that the action could have had. */
static bool could_aim(const Restorer *restorer, Targeting targeting, int target) {
  const skm_fight *fight = restorer->fight;
  if (!targets_one(targeting) || !is_on_field(restorer, target))
    return !targets_one(targeting);
  bool is_ally = fight->fighters[target].about.side == fight->fighters[restorer->fighter].about.side;
  switch (targeting) {
  case TARGET_SELF: return target == restorer->fighter;
  case TARGET_ALLY: return is_ally;
  case TARGET_OTHER_ALLY:
  case TARGET_FALLEN_ALLY: return is_ally && target != restorer->fighter;
  default: return !is_ally;
  }
}

/* plan = "plan" string [string] */
static bool read_plan(Restorer *restorer) {
  const skm_fight *fight = restorer->fight;
  Named action;
  Named target = {NULL, SKM_NONE};
  if (!read_name(restorer, SKM_KIND_ACTION, &action) ||
      (skm_lines_at_string(&restorer->lines) && !read_name(restorer, SKM_KIND_FIGHTER, &target)))
    return false;
  if (restorer->fighter == SKM_NONE)
    return true;
  const Fighter *planner = &fight->fighters[restorer->fighter];
  Cell plan = skm_find_cell(fight, CELL_PLAN, restorer->fighter);
  int slot = skm_action_slot(&planner->about, (uint32_t)action.index);
  if (plan == NO_CELL || slot == SKM_NONE || !could_aim(restorer, planner->targeting[slot], target.index))
    return adjust(restorer, "`%s` drops its plan, `%s`, which it can no longer make", restorer->name,
                  action.text);
  restorer->cells[plan] = slot + 1;
  if (targets_one(planner->targeting[slot]))
    restorer->cells[skm_find_cell(fight, CELL_PLAN_TARGET, restorer->fighter)] = target.index;
  return true;
}

/* Takes the fighter in hand. The field must be as it was; other waves may have changed. */
static bool meet_fighter(Restorer *restorer, Named who, skm_side side, int wave) {
  const skm_fighter *about = skm_fight_fighter(restorer->fight, who.index);
  bool is_same = about && about->side == side && about->wave == wave;
  restorer->fighter = is_same ? who.index : SKM_NONE;
  restorer->name = who.text;
  if (is_same && restorer->listed[who.index])
    return skm_lines_expected(&restorer->lines, "each fighter once");
  if (is_same)
    return restorer->listed[who.index] = true;
  if (side == SKM_HEROES || wave == skm_state_wave(restorer->state))
    return refuse(restorer, "the save has `%s` on the field, and the fight does not", who.text);
  return adjust(restorer, "`%s` is no longer in wave %d", who.text, wave + 1);
}

/* fighter = ("hero" string | "monster" string "wave" whole) stat... status... cooldown... [plan] */
static bool read_fighter(Restorer *restorer, skm_side side) {
  Lines *lines = &restorer->lines;
  Named who;
  uint64_t wave = 1;
  bool ok = read_name(restorer, SKM_KIND_FIGHTER, &who) &&
            (side == SKM_HEROES || read_labelled(lines, "wave", MOST_FIGHTERS, &wave)) &&
            meet_fighter(restorer, who, side, (int)wave - 1);
  Place heading = line_in_hand(restorer);
  while (ok && (ok = skm_lines_next(lines)) && skm_lines_accept(lines, "stat"))
    ok = read_stat(restorer, false);
  ok = ok && (restorer->fighter == SKM_NONE || fit_hp(restorer, heading));
  while (ok && skm_lines_accept(lines, "status"))
    ok = read_status(restorer) && skm_lines_next(lines);
  while (ok && skm_lines_accept(lines, "cooldown"))
    ok = read_cooldown(restorer) && skm_lines_next(lines);
  return ok && (!skm_lines_accept(lines, "plan") || (read_plan(restorer) && skm_lines_next(lines)));
}

static bool read_fighters(Restorer *restorer) {
  static const char *const sides[] = {[SKM_HEROES] = "hero", [SKM_MONSTERS] = "monster"};
  Lines *lines = &restorer->lines;
  restorer->fighter = SKM_NONE;
  restorer->name = "shared";
  while (skm_lines_accept(lines, "shared"))
    if (!read_stat(restorer, true) || !skm_lines_next(lines))
      return false;
  for (int side = 0; (side = skm_lines_accept_any(lines, sides, COUNT_OF(sides))) != SKM_NONE;)
    if (!read_fighter(restorer, (skm_side)side))
      return false;
  return true;
}

static bool check_field(Restorer *restorer) {
  for (uint32_t fighter = 0; fighter < restorer->fight->fighter_count; fighter++)
    if (machine_on_field(restorer->machine, fighter) && !restorer->listed[fighter])
      return refuse(restorer, "the fight has `%s` on the field, and the save does not",
                    restorer->fight->fighters[fighter].about.name);
  return true;
}

/* The compiled code counts on those who must stand at a stop doing so. */
static bool check_standing(Restorer *restorer) {
  const skm_fight *fight = restorer->fight;
  Stop stop = restorer->machine->position.stop;
  if (!is_open(restorer) || stop_kind(stop) == STOP_START)
    return true;
  skm_machine_derive(restorer->machine);
  const double *standing = restorer->cells + fight->standing;
  bool is_idle = stop_kind(stop) == STOP_IDLE;
  bool wave_may_be_beaten = is_idle && (uint32_t)skm_state_wave(restorer->state) + 1 < fight->wave_count;
  if (standing[SKM_HEROES] == 0 || (standing[SKM_MONSTERS] == 0 && !wave_may_be_beaten))
    return refuse(restorer, "the save's fight is open, but one side has no hp");
  return is_idle || !stop_has_fighter(stop_kind(stop)) ||
         skm_state_stands(restorer->state, (int)stop_fighter(stop)) ||
         refuse(restorer, "it is the move of `%s`, which has no hp",
                fight->fighters[stop_fighter(stop)].about.name);
}

/* It may still hold fighters of a beaten wave, which a patch may have removed. */
static bool read_queue(Restorer *restorer, uint32_t *count) {
  while (skm_lines_at_string(&restorer->lines)) {
    Named who;
    if (!read_name(restorer, SKM_KIND_FIGHTER, &who))
      return false;
    if (who.index == SKM_NONE)
      continue;
    if (restorer->queued[who.index])
      return skm_lines_expected(&restorer->lines, "each fighter once");
    restorer->queued[who.index] = true;
    restorer->machine->candidates[(*count)++].value = who.index;
  }
  return true;
}

/* order = "order" ("fixed" | "round" string... | "wave" "left" whole string...) */
static bool read_order(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  const skm_fight *fight = restorer->fight;
  int saved = skm_lines_accept_any(lines, skm_save_ordering_words, ORDERINGS);
  uint64_t left = 0;
  uint32_t count = 0;
  if (saved == SKM_NONE)
    return skm_lines_expected(lines, "`fixed`, `round` or `wave`");
  if ((saved == EACH_WAVE && !read_labelled(lines, "left", MOST_FIGHTERS, &left)) ||
      !read_queue(restorer, &count))
    return false;
  bool matters = is_open(restorer) && stop_kind(restorer->machine->position.stop) != STOP_START;
  if (saved != (int)ordering_of(fight))
    return !matters || refuse(restorer, "the fight has a new kind of order of turns");
  if (saved != FIXED_ORDER)
    skm_machine_queue(restorer->machine, restorer->machine->candidates, count);
  if (saved == EACH_WAVE)
    restorer->cells[fight->queue_left] = fmin((double)left, count);
  return true;
}

/* The pass of the commitments is not saved, since a patch to the tactics changes who commits in which. A
 * fighter whose plan was dropped loses its action. */
static void fit_stop(Restorer *restorer) {
  const skm_fight *fight = restorer->fight;
  Stop *stop = &restorer->machine->position.stop;
  uint32_t fighter = stop_fighter(*stop);
  if (stop_kind(*stop) == STOP_COMMIT)
    restorer->cells[skm_find_cell(fight, CELL_COMMIT_PASS, SKM_NONE)] =
        restorer->cells[fight->commit_ranks + fighter];
  if (stop_kind(*stop) == STOP_PLAN && restorer->cells[skm_find_cell(fight, CELL_PLAN, (int)fighter)] == 0)
    *stop = stop_at(STOP_IDLE, fighter);
}

static bool restore(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  Lines from_heading = *lines;
  unsigned format = 0;
  if (!skm_lines_heading(lines, "save", SAVE_FORMAT, &format) || !check_whole(from_heading) ||
      skm_state_start(restorer->fight, 0, &restorer->state, restorer->error) != SKM_OK)
    return false;
  restorer->machine = restorer->state->machine;
  restorer->cells = restorer->machine->cells;
  restorer->listed = ARENA_NEW(lines->arena, bool, restorer->fight->fighter_count);
  restorer->queued = ARENA_NEW(lines->arena, bool, restorer->fight->fighter_count);
  if (!restorer->listed || !restorer->queued)
    return skm_fail_memory(restorer->error);
  if (!read_dice(lines, format, &restorer->machine->position) || !read_clock(restorer) ||
      !read_stop(restorer) || !read_fighters(restorer) || !skm_lines_expect(lines, "order") ||
      !check_field(restorer) || !check_standing(restorer) || !read_order(restorer) ||
      !skm_lines_next(lines) || !skm_lines_expect(lines, "check"))
    return false;
  fit_stop(restorer);
  if (skm_state_settle(restorer->state))
    return true;
  *restorer->error = restorer->state->failure;
  return false;
}

skm_status skm_state_restore(const skm_fight *fight, const char *text, size_t size,
                             const skm_restore_options *options, skm_state **state, skm_error *error) {
  skm_error failure;
  Arena arena = {.allocator = fight->arena.allocator};
  Restorer restorer = {.fight = fight, .error = &failure};
  skm_options_read(&restorer.options, sizeof restorer.options, options);
  const char *name = restorer.options.name ? restorer.options.name : "save";
  restorer.lines = skm_lines_open((Source){name, text, size}, &arena, &failure);
  bool ok = restore(&restorer);
  if (!ok)
    skm_state_free(restorer.state);
  *state = ok ? restorer.state : NULL;
  skm_arena_free(&arena);
  return skm_finish(ok, &failure, error);
}
