/* A state as text. */
#include "play/save.h"

#include "base/checksum.h"
#include "base/number.h"
#include "base/output.h"
#include "play/moves.h"
#include <math.h>

const char *const skm_save_ordering_words[] = {"fixed", "round", "wave", "timeline"};

uint64_t skm_save_checksum(Lines *lines) {
  uint64_t sum = EMPTY_CHECKSUM;
  while (!skm_lines_finished(lines) && !skm_lines_accept(lines, "check")) {
    const char *end = lines->end;
    while (end > lines->at && (end[-1] == ' ' || end[-1] == '\t'))
      end--;
    for (const char *at = lines->at; at < end; at++)
      sum = checksum_byte(sum, (unsigned char)*at);
    sum = checksum_byte(sum, '\n');
    lines->at = lines->end;
    skm_lines_next(lines);
  }
  return sum;
}

typedef struct Saver {
  const skm_state *state;
  const skm_fight *fight;
  const double *cells;
  Output output;
} Saver;

static void put_name(Saver *saver, const char *before, skm_kind kind, int index) {
  skm_put_format(&saver->output, "%s ", before);
  skm_put_json_string(&saver->output, skm_fight_name(saver->fight, kind, index));
}

static void put_position(Saver *saver) {
  const Position *position = &saver->state->machine->position;
  Output *output = &saver->output;
  uint64_t tactics = stop_is_choice(position->stop) ? position->streams[STREAM_TACTICS] : 0;
  skm_put_format(output, "dice %016llx %016llx %016llx%s\n", (unsigned long long)position->key,
                 (unsigned long long)position->streams[STREAM_DICE], (unsigned long long)tactics,
                 position->format_1 ? " format-1" : "");
  skm_put_format(output, "wave %d round %lu turn %lu", skm_state_wave(saver->state) + 1,
                 (unsigned long)position->round, (unsigned long)position->turns);
  if (saver->fight->wave_round != NO_CELL)
    skm_put_format(output, " wave-round %lu", (unsigned long)saver->cells[saver->fight->wave_round]);
  const StopTraits *kind = &skm_stop_traits[stop_kind(position->stop)];
  skm_put_format(output, "\nat %s", kind->word);
  if (kind->has_fighter)
    put_name(saver, "", SKM_KIND_FIGHTER, (int)stop_fighter(position->stop));
  skm_put(output, "\n");
}

static void put_order(Saver *saver) {
  const skm_fight *fight = saver->fight;
  Ordering ordering = ordering_of(fight);
  skm_put_format(&saver->output, "order %s", skm_save_ordering_words[ordering]);
  if (ordering == EACH_WAVE)
    skm_put_format(&saver->output, " left %d", (int)saver->cells[fight->queue_left]);
  if (ordering == ON_TIMELINE)
    skm_put_format(&saver->output, " ticks %d", skm_state_ticks_left(saver->state));
  for (uint32_t place = has_queue(ordering) ? (uint32_t)saver->cells[fight->queue_length] : 0; place-- > 0;)
    put_name(saver, "", SKM_KIND_FIGHTER, (int)saver->cells[fight->queue + place]);
  skm_put(&saver->output, "\n");
}

/* A stat that is as it started is left out, so that it follows a patch. */
static void put_stats(Saver *saver, int fighter) {
  skm_kind kind = fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
  for (int stat = 0; stat < skm_fight_count(saver->fight, kind); stat++) {
    Cell cell = skm_stat_cell(saver->fight, fighter, stat);
    if (cell == NO_CELL || saver->cells[cell] == saver->fight->start[cell] || isnan(saver->cells[cell]))
      continue;
    put_name(saver, fighter == SKM_NONE ? "shared" : "  stat", kind, stat);
    skm_put_format(&saver->output, " %s\n", skm_exact_text(saver->cells[cell]).text);
  }
}

static void put_statuses(Saver *saver, int fighter) {
  for (int status = 0; status < skm_fight_count(saver->fight, SKM_KIND_STATUS); status++) {
    int stacks = skm_state_stacks(saver->state, fighter, status);
    if (stacks == 0)
      continue;
    put_name(saver, "  status", SKM_KIND_STATUS, status);
    skm_put_format(&saver->output, " count %d stacks %d", skm_state_turns_left(saver->state, fighter, status),
                   stacks);
    Cell sources = saver->fight->statuses[status]->sources;
    int source = sources == NO_CELL ? SKM_NONE : (int)saver->cells[sources + (uint32_t)fighter];
    if (source == (int)saver->fight->fighter_count)
      skm_put(&saver->output, " source nobody");
    else if (source != SKM_NONE)
      put_name(saver, " source", SKM_KIND_FIGHTER, source);
    skm_put(&saver->output, "\n");
  }
}

static void put_cooldowns(Saver *saver, int fighter) {
  const Fighter *about = &saver->fight->fighters[fighter];
  for (int slot = 0; slot < about->about.action_count; slot++) {
    if (about->cooldowns[slot] == NO_CELL || saver->cells[about->cooldowns[slot]] == 0)
      continue;
    put_name(saver, "  cooldown", SKM_KIND_ACTION, about->about.actions[slot]);
    skm_put_format(&saver->output, " %d\n", (int)saver->cells[about->cooldowns[slot]]);
  }
}

static void put_cards(Saver *saver, int fighter) {
  const Fighter *holder = &saver->fight->fighters[fighter];
  for (int slot = 0; slot < holder->about.action_count; slot++) {
    if (holder->cards[slot] == NO_CELL)
      continue;
    const double *piles = saver->cells + holder->cards[slot];
    put_name(saver, "  card", SKM_KIND_ACTION, holder->about.actions[slot]);
    skm_put_format(&saver->output, " draw %d hand %d discard %d\n", (int)piles[PILE_DRAW],
                   (int)piles[PILE_HAND], (int)piles[PILE_DISCARD]);
  }
}

static void put_plan(Saver *saver, int fighter) {
  const skm_fight *fight = saver->fight;
  const Fighter *about = &fight->fighters[fighter];
  int slot = (int)saver->cells[fight->plans + (uint32_t)fighter] - 1;
  if (slot == SKM_NONE)
    return;
  put_name(saver, "  plan", SKM_KIND_ACTION, about->about.actions[slot]);
  if (targets_one(about->targeting[slot]))
    put_name(saver, "", SKM_KIND_FIGHTER, (int)saver->cells[fight->plan_targets + (uint32_t)fighter]);
  skm_put(&saver->output, "\n");
}

static void put_fighter(Saver *saver, int fighter) {
  const skm_fighter *about = &saver->fight->fighters[fighter].about;
  put_name(saver, about->side == SKM_HEROES ? "hero" : "monster", SKM_KIND_FIGHTER, fighter);
  if (about->side == SKM_MONSTERS)
    skm_put_format(&saver->output, " wave %d", about->wave + 1);
  skm_put(&saver->output, "\n");
  put_stats(saver, fighter);
  put_statuses(saver, fighter);
  put_cooldowns(saver, fighter);
  put_cards(saver, fighter);
  if (skm_fight_commits_at_round_start(saver->fight))
    put_plan(saver, fighter);
  if (saver->fight->late != NO_CELL && saver->cells[saver->fight->late + (uint32_t)fighter] != 0)
    skm_put(&saver->output, "  late\n");
}

/* The way from the checkpoint, which the lines above describe, to the reaction that `state` is at. */
static void put_way_to_reaction(Saver *saver, const skm_state *state) {
  Output *output = &saver->output;
  for (size_t i = 0; i < state->checkpoint.moves.count; i++) {
    const MadeMove *move = &state->checkpoint.moves.items[i];
    put_name(saver, "then", SKM_KIND_FIGHTER, move->fighter);
    skm_put_move(output, saver->fight, move->choice);
    skm_put(output, "\n");
  }
  put_name(saver, "reaction", SKM_KIND_FIGHTER, skm_state_chooser(state));
  skm_put(output, " ");
  skm_put_json_string(output, state->window.name);
  skm_put(output, "\n");
}

/* Writes `at_rest`, which is the state itself or its checkpoint. */
static bool save(const skm_state *state, const skm_state *at_rest, const skm_writer *writer,
                 skm_error *error) {
  const Machine *machine = at_rest->machine;
  Saver saver = {at_rest, machine->fight, machine->cells, {.allocator = machine->allocator}};
  Output *output = &saver.output;
  skm_put_format(output, "skirmish save %d\n", SAVE_FORMAT);
  put_position(&saver);
  put_stats(&saver, SKM_NONE);
  for (int fighter = 0; fighter < (int)machine->fight->fighter_count; fighter++)
    put_fighter(&saver, fighter);
  put_order(&saver);
  if (at_rest != state)
    put_way_to_reaction(&saver, state);

  Lines lines = skm_lines_open((Source){"save", output->bytes.items, output->bytes.count}, NULL, error);
  skm_put_format(output, "check %016llx\n", (unsigned long long)skm_save_checksum(&lines));
  output->writer = writer; /* only now, since the checksum needed all of the text */
  return skm_output_close(output, error);
}

skm_status skm_state_save(const skm_state *state, const skm_writer *writer, skm_error *error) {
  skm_error failure;
  skm_state *checkpoint = NULL;
  if (state_is_reacting(state)) {
    if (skm_state_start(skm_state_fight(state), 0, &checkpoint, &failure) != SKM_OK)
      return skm_finish(false, &failure, error);
    skm_machine_load(checkpoint->machine, state->checkpoint.cells, &state->checkpoint.position);
  }
  bool ok = save(state, checkpoint ? checkpoint : state, writer, &failure);
  skm_state_free(checkpoint);
  return skm_finish(ok, &failure, error);
}
