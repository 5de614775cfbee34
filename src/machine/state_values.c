/* The numbers that a state holds, read and written by fighter and name rather than by cell. */
#include "base/format_limits.h"
#include "base/number.h"
#include "machine/state.h"
#include <math.h>

static bool is_fighter(const skm_fight *fight, int fighter) {
  return fighter >= 0 && (uint32_t)fighter < fight->fighter_count;
}

static skm_kind kind_of_stat(int fighter) {
  return fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
}

static bool is_stat(const skm_fight *fight, int fighter, int stat) {
  return (fighter == SKM_NONE || is_fighter(fight, fighter)) && stat >= 0 &&
         stat < skm_fight_count(fight, kind_of_stat(fighter));
}

/* A shared stat's column has a single entry. */
static uint32_t entry_of(int fighter) {
  return fighter == SKM_NONE ? 0 : (uint32_t)fighter;
}

static const StatColumn *column_of(const skm_fight *fight, int fighter, int stat) {
  return is_stat(fight, fighter, stat) ? skm_fight_column(fight, fighter, stat) : NULL;
}

Cell skm_stat_cell(const skm_fight *fight, int fighter, int stat) {
  const StatColumn *column = column_of(fight, fighter, stat);
  if (!column || column->row >= fight->state_size)
    return NO_CELL;
  Cell cell = column->row + entry_of(fighter);
  return fight->cells[cell].varies ? cell : NO_CELL;
}

Cell skm_cooldown_cell(const skm_fight *fight, int fighter, int action) {
  int slot = skm_find_slot(fight, fighter, action);
  return slot == SKM_NONE ? NO_CELL : fight->fighters[fighter].cooldowns[slot];
}

const StatusColumn *skm_status_column(const skm_fight *fight, int fighter, int status) {
  if (!is_fighter(fight, fighter) || status < 0 || status >= skm_fight_count(fight, SKM_KIND_STATUS))
    return NULL;
  const StatusColumn *column = fight->statuses[status];
  return column && column->possible[fighter] ? column : NULL;
}

static bool has_use(const skm_fight *fight, int fighter, int stat, unsigned use) {
  const StatColumn *column = column_of(fight, fighter, stat);
  return column && (column->uses[entry_of(fighter)] & use);
}

bool skm_stat_is_whole(const skm_fight *fight, int fighter, int stat) {
  return (fighter != SKM_NONE && stat < BUILT_IN_STATS) || has_use(fight, fighter, stat, STAT_WRITTEN);
}

int skm_state_round(const skm_state *state) {
  return (int)state->machine->position.round;
}

int skm_state_wave(const skm_state *state) {
  return (int)state->machine->cells[state->machine->fight->wave];
}

skm_presence skm_state_presence(const skm_state *state, int fighter) {
  const Machine *machine = state->machine;
  if (!is_fighter(machine->fight, fighter) || !machine_on_field(machine, (uint32_t)fighter))
    return SKM_AWAY;
  if (machine->cells[machine->fight->alive + (uint32_t)fighter] == 0)
    return SKM_FALLEN;
  return machine_in_active_place(machine, (uint32_t)fighter) ? SKM_STANDING : SKM_BENCHED;
}

bool skm_state_stands(const skm_state *state, int fighter) {
  return skm_state_presence(state, fighter) == SKM_STANDING;
}

int skm_state_cards(const skm_state *state, int fighter, skm_pile pile, int action) {
  const skm_fight *fight = state->machine->fight;
  if (!skm_fight_is_card(fight, fighter, action) || (unsigned)pile >= PILE_COUNT)
    return 0;
  return (int)
      state->machine->cells[fight->fighters[fighter].cards[skm_find_slot(fight, fighter, action)] + pile];
}

int skm_state_ticks_left(const skm_state *state) {
  Cell ticks = state->machine->fight->ticks;
  return ticks == NO_CELL ? 0 : (int)state->machine->cells[ticks];
}

double skm_state_stat(const skm_state *state, int fighter, int stat) {
  const skm_fight *fight = state->machine->fight;
  const StatColumn *column = column_of(fight, fighter, stat);
  if (!column)
    return is_stat(fight, fighter, stat) ? 0 : NAN;
  Cell cell = skm_stat_cell(fight, fighter, stat);
  return cell == NO_CELL ? column->start[entry_of(fighter)] : state->machine->cells[cell];
}

double skm_state_modified_stat(const skm_state *state, int fighter, int stat) {
  Machine *machine = state->machine;
  const StatColumn *column = column_of(machine->fight, fighter, stat);
  if (!column || !column->modified)
    return skm_state_stat(state, fighter, stat);
  double value = NAN;
  machine->cells[machine->fight->state_size + REGISTER_FIRST_ARGUMENT] = fighter;
  return skm_machine_ask(machine, column->reader, &value) ? value : NAN;
}

int skm_state_stacks(const skm_state *state, int fighter, int status) {
  const StatusColumn *column = skm_status_column(state->machine->fight, fighter, status);
  const double *cells = state->machine->cells;
  if (!column || cells[column->clocks + (uint32_t)fighter] == 0)
    return 0;
  return column->stacks == NO_CELL ? 1 : (int)cells[column->stacks + (uint32_t)fighter];
}

int skm_state_turns_left(const skm_state *state, int fighter, int status) {
  const StatusColumn *column = skm_status_column(state->machine->fight, fighter, status);
  double clock = column ? state->machine->cells[column->clocks + (uint32_t)fighter] : 0;
  return clock > 0 ? (int)clock - 1 : 0;
}

int skm_state_cooldown(const skm_state *state, int fighter, int action) {
  Cell cell = skm_cooldown_cell(state->machine->fight, fighter, action);
  return cell == NO_CELL ? 0 : (int)state->machine->cells[cell];
}

skm_status skm_state_measure(const skm_state *state, int measure, double *value, skm_error *error) {
  Machine *machine = state->machine;
  bool ok = measure >= 0 && measure < skm_fight_count(machine->fight, SKM_KIND_MEASURE)
                ? skm_machine_ask(machine, machine->fight->measures + (uint32_t)measure, value)
                : skm_fail(machine->error, SKM_BAD_INPUT, NOWHERE, "there is no measure number %d", measure);
  return skm_finish(ok, machine->error, error);
}

skm_status skm_state_goal(const skm_state *state, double *value, skm_error *error) {
  Machine *machine = state->machine;
  return skm_finish(skm_machine_ask(machine, machine->fight->goal, value), machine->error, error);
}

/* What is wrong with writing a fighter's hp or max_hp; NULL if nothing is. Only the rules fell and raise. */
static const char *fault_in_health(const skm_state *state, int fighter, int stat, double value) {
  double hp = skm_state_stat(state, fighter, STAT_HP);
  if (stat == STAT_MAX_HP)
    return value < hp ? "hp would be above max_hp; lower hp first" : NULL;
  if (value < 0 || value > skm_state_stat(state, fighter, STAT_MAX_HP))
    return "hp stays within 0..max_hp";
  bool has_begun = stop_kind(state->machine->position.stop) != STOP_START;
  return has_begun && (value == 0) != (hp == 0)
             ? "once the fight has begun, only its rules fell or raise a fighter"
             : NULL;
}

static const char *fault_in_write(const skm_state *state, int fighter, int stat, double value) {
  const skm_fight *fight = state->machine->fight;
  bool is_health = fighter != SKM_NONE && (stat == STAT_HP || stat == STAT_MAX_HP);
  bool is_writable = (is_health && stat == STAT_HP) || has_use(fight, fighter, stat, STAT_DECLARED);
  if (!is_writable || skm_stat_cell(fight, fighter, stat) == NO_CELL)
    return "it was not declared with skm_definition_declare_stat";
  if (state_is_reacting(state))
    return "an action is under way; write it before or after";
  if (!(fabs(value) <= (double)LARGEST_STORED))
    return "a stat stays within ±2,000,000,000";
  if (value != floor(value) && skm_stat_is_whole(fight, fighter, stat))
    return "the fight's rules keep it a whole number";
  return is_health ? fault_in_health(state, fighter, stat, value) : NULL;
}

static bool set_stat(skm_state *state, int fighter, int stat, double value) {
  const skm_fight *fight = state->machine->fight;
  if (!is_stat(fight, fighter, stat))
    return skm_fail(&state->failure, SKM_BAD_INPUT, NOWHERE,
                    "there is no stat number %d of fighter number %d", stat, fighter);
  const char *fault = fault_in_write(state, fighter, stat, value);
  if (fault)
    return skm_fail(&state->failure, SKM_BAD_INPUT, NOWHERE, "`%s.%s` cannot be set to %s: %s",
                    fighter == SKM_NONE ? "shared" : fight->fighters[fighter].about.name,
                    skm_fight_name(fight, kind_of_stat(fighter), stat), skm_number_text(value, 12).text,
                    fault);
  double *cell = &state->machine->cells[skm_stat_cell(fight, fighter, stat)];
  double earlier = *cell;
  *cell = value == 0 ? 0 : value; /* never -0 */
  if (skm_state_settle(state))
    return true;
  *cell = earlier;
  skm_state_settle(state);
  return false;
}

skm_status skm_state_set_stat(skm_state *state, int fighter, int stat, double value, skm_error *error) {
  return skm_finish(set_stat(state, fighter, stat, value), &state->failure, error);
}
