/* A state from a save. The fight may have been patched since, so nothing in the save is taken on trust: what
 * no longer fits is adjusted, with a warning, or refused. */
#include "base/format_limits.h"
#include "base/unicode.h"
#include "play/moves.h"
#include "play/restorer.h"
#include <math.h>
#include <string.h>

bool skm_refuse_save(Restorer *restorer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(restorer->error, SKM_BAD_INPUT, line_in_hand(restorer), format, arguments);
  va_end(arguments);
  return skm_hint(restorer->error, "The save no longer fits: restore it in the fight that it was made in.");
}

bool skm_warn_of_save(Restorer *restorer) {
  const skm_restore_options *options = &restorer->options;
  if (!options->adjusted || options->adjusted(options->adjusted_context, restorer->error))
    return true;
  restorer->error->status = SKM_BAD_INPUT;
  return false;
}

bool skm_adjust_save(Restorer *restorer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(restorer->error, SKM_OK, line_in_hand(restorer), format, arguments);
  va_end(arguments);
  return skm_warn_of_save(restorer);
}

bool skm_read_saved_name(Restorer *restorer, skm_kind kind, SavedName *named) {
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

bool skm_read_labelled(Lines *lines, const char *label, uint64_t most, uint64_t *value) {
  return skm_lines_expect(lines, label) && skm_lines_whole(lines, most, value);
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

/* clock = "wave" whole "round" whole "turn" whole ["wave-round" whole] */
static bool read_clock(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  uint64_t wave = 0;
  uint64_t round = 0;
  uint64_t turns = 0;
  if (!skm_read_labelled(lines, "wave", MOST_FIGHTERS, &wave) ||
      !skm_read_labelled(lines, "round", LARGEST_STORED, &round) ||
      !skm_read_labelled(lines, "turn", UINT32_MAX, &turns))
    return false;
  if (wave < 1 || wave > restorer->fight->wave_count)
    return skm_refuse_save(restorer, "the save is in wave %d, which the fight does not have", (int)wave);
  restorer->cells[restorer->fight->wave] = (double)(wave - 1);
  restorer->machine->position.round = (uint32_t)round;
  restorer->machine->position.turns = (uint32_t)turns;
  const skm_fight *fight = restorer->fight;
  bool is_saved = skm_lines_accept(lines, "wave-round");
  if (is_saved && !skm_lines_whole(lines, LARGEST_STORED, &round))
    return false;
  if (fight->wave_round == NO_CELL)
    return skm_lines_next(lines);
  bool is_known = is_saved || wave == 1;
  restorer->cells[fight->wave_round] =
      skm_wrap_round(is_known ? (double)round : 1, fight->wave_round_wrap, fight->wave_round_period);
  return (is_known || skm_adjust_save(restorer, "`wave_round` was not kept, and starts again at 1")) &&
         skm_lines_next(lines);
}

/* stop = "at" kind [string]. A save is never at a reaction or a wave's entrance, but before them. */
static bool read_stop(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  if (!skm_lines_expect(lines, "at"))
    return false;
  StopKind kind = 0;
  while (kind < STOP_KINDS && !skm_lines_accept(lines, skm_stop_traits[kind].word))
    kind++;
  if (kind == STOP_KINDS || kind == STOP_REACTION || kind == STOP_WAVE)
    return skm_lines_expected(lines, "a point in the fight, such as `choice`");
  const StopTraits *traits = &skm_stop_traits[kind];
  SavedName who = {"", 0};
  if (traits->has_fighter && !skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &who))
    return false;
  if (traits->has_fighter && !is_on_field(restorer, who.index))
    return skm_refuse_save(restorer, "the save has `%s` on the field, and the fight does not", who.text);
  const StopRow *row = skm_find_stop(restorer->fight, kind, (uint32_t)who.index);
  if (!row && traits->outcome == SKM_OPEN)
    return skm_refuse_save(restorer, "the save was made as %s%s, which no longer happens", who.text,
                           traits->moment);
  if (kind == STOP_START && (restorer->machine->position.round > 0 || skm_state_wave(restorer->state) > 0))
    return skm_lines_expected(lines, "a point later than the start");
  restorer->machine->position.stop = row ? row->stop : (Stop)kind;
  return skm_lines_next(lines);
}

/* The places of a line must each be held by one fighter. */
static bool check_places(Restorer *restorer) {
  const skm_fight *fight = restorer->fight;
  for (uint32_t fighter = 0; fight->positions != NO_CELL && fighter < fight->fighter_count; fighter++) {
    const double *places = restorer->cells + fight->positions;
    Range line = fight_line(fight, fighter);
    bool is_free = places[fighter] >= 1 && places[fighter] <= line.last + 1 - line.first;
    for (uint32_t other = line.first; other < fighter; other++)
      is_free &= places[other] != places[fighter];
    if (!is_free)
      return skm_refuse_save(restorer, "the place of `%s` is taken, or is not in its line",
                             fight->fighters[fighter].about.name);
  }
  return true;
}

static bool check_field(Restorer *restorer) {
  for (uint32_t fighter = 0; fighter < restorer->fight->fighter_count; fighter++)
    if (machine_on_field(restorer->machine, fighter) && !restorer->listed[fighter])
      return skm_refuse_save(restorer, "the fight has `%s` on the field, and the save does not",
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
  const double *living = restorer->cells + fight->living;
  StopKind kind = stop_kind(stop);
  bool has_more_waves = fight->wave_numbers[machine_wave(restorer->machine)] < fight->wave_total;
  bool wave_may_be_beaten = has_more_waves && (kind == STOP_IDLE || kind == STOP_REPLACEMENT);
  if (living[SKM_HEROES] == 0 || (living[SKM_MONSTERS] == 0 && !wave_may_be_beaten))
    return skm_refuse_save(restorer, "the save's fight is open, but one side has no hp");
  if (kind == STOP_IDLE || !skm_stop_traits[kind].has_fighter)
    return true;
  uint32_t fighter = stop_fighter(stop);
  const skm_fighter *about = &fight->fighters[fighter].about;
  skm_presence presence = skm_state_presence(restorer->state, (int)fighter);
  if (kind != STOP_REPLACEMENT)
    return presence == SKM_STANDING ||
           skm_refuse_save(restorer, "it is the move of `%s`, which %s", about->name,
                           presence == SKM_FALLEN ? "has no hp" : "is on the bench");
  return (presence == SKM_FALLEN && machine_in_active_place(restorer->machine, fighter) &&
          living[about->side] > restorer->cells[fight->standing + about->side]) ||
         skm_refuse_save(restorer, "`%s` was to be replaced from the bench, which no longer happens",
                         about->name);
}

/* It may still hold fighters of a beaten wave, which a patch may have removed. */
static bool read_queue(Restorer *restorer, uint32_t *count) {
  while (skm_lines_at_string(&restorer->lines)) {
    SavedName who;
    if (!skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &who))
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

/* order = "order" ("fixed" | "round" string... | "wave" "left" whole string... | "timeline" "ticks" whole) */
static bool read_order(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  const skm_fight *fight = restorer->fight;
  int saved = skm_lines_accept_any(lines, skm_save_ordering_words, ORDERINGS);
  uint64_t left = 0;
  uint32_t count = 0;
  if (saved == SKM_NONE)
    return skm_lines_expected(lines, "`fixed`, `round`, `wave` or `timeline`");
  if ((saved == EACH_WAVE && !skm_read_labelled(lines, "left", MOST_FIGHTERS, &left)) ||
      (saved == ON_TIMELINE && !skm_read_labelled(lines, "ticks", MOST_COUNT, &left)) ||
      !read_queue(restorer, &count))
    return false;
  bool matters = is_open(restorer) && stop_kind(restorer->machine->position.stop) != STOP_START;
  if (saved != (int)ordering_of(fight))
    return !matters || skm_refuse_save(restorer, "the fight has a new kind of order of turns");
  if (saved == ON_TIMELINE)
    restorer->cells[fight->ticks] = fmin((double)left, fight->round_ticks);
  if (has_queue((Ordering)saved))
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
    restorer->cells[fight->commit_pass] = restorer->cells[fight->commit_ranks + fighter];
  if (stop_kind(*stop) == STOP_PLAN && restorer->cells[fight->plans + fighter] == 0)
    *stop = skm_find_stop(fight, STOP_IDLE, fighter)->stop;
}

/* Sets `*astray` in place of a move that can no longer be made. */
static bool repeat_move(Restorer *restorer, skm_state *state, bool *astray) {
  const skm_fight *fight = restorer->fight;
  SavedName who;
  MoveNames names;
  if (!skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &who) || !skm_read_move(&restorer->lines, &names))
    return false;
  skm_choice choice = {skm_fight_find(fight, SKM_KIND_ACTION, names.action),
                       skm_fight_find(fight, SKM_KIND_FIGHTER, names.target)};
  *astray |= skm_state_chooser(state) != who.index || (names.action && choice.action == SKM_NONE) ||
             skm_state_find_choice(state, choice) == SKM_NONE;
  return *astray || skm_state_apply(state, choice, restorer->error) == SKM_OK;
}

/* way = ("then" string MOVE)... "reaction" string string. The same moves meet the same dice. */
static bool follow_way(Restorer *restorer, skm_state *state, bool *astray) {
  Lines *lines = &restorer->lines;
  if (skm_state_advance(state, restorer->error) != SKM_OK)
    return false;
  while (skm_lines_accept(lines, "then"))
    if (!repeat_move(restorer, state, astray) || !skm_lines_next(lines))
      return false;
  SavedName who;
  const char *window = NULL;
  if (!skm_lines_expect(lines, "reaction") || !skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &who) ||
      !skm_lines_string(lines, &window))
    return false;
  *astray |= !state_is_reacting(state) || skm_state_chooser(state) != who.index ||
             strcmp(state->window.name, window) != 0;
  return (!*astray ||
          skm_adjust_save(restorer,
                          "`%s` is no longer asked to react here, so the fight goes back to before it was",
                          who.text)) &&
         skm_lines_next(lines);
}

static bool come_to_reaction(Restorer *restorer) {
  skm_state *ahead = NULL;
  bool astray = false;
  bool ok = skm_state_copy(restorer->state, &ahead, restorer->error) == SKM_OK &&
            follow_way(restorer, ahead, &astray);
  if (ok && !astray) {
    skm_state *behind = restorer->state;
    ahead->log.events.count = 0;
    restorer->state = ahead;
    ahead = behind;
  }
  skm_state_free(ahead);
  return ok;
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
      !read_stop(restorer) || !skm_restore_fighters(restorer) || !skm_lines_expect(lines, "order") ||
      !check_field(restorer) || !check_places(restorer) || !check_standing(restorer) ||
      !read_order(restorer) || !skm_lines_next(lines))
    return false;
  fit_stop(restorer);
  if (!skm_state_settle(restorer->state)) {
    *restorer->error = restorer->state->failure;
    return false;
  }
  return skm_lines_accept(lines, "check") || (come_to_reaction(restorer) && skm_lines_expect(lines, "check"));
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
