/* Training fights and their rewards. */
#include "base/assert.h"
#include "base/random.h"
#include "learn/trainer.h"
#include "script/arithmetic.h"

enum { FAVOURITES = 720720 }; /* a multiple of every usual number of actions */

bool skm_environment_init(Environment *environment, const Trainer *trainer, uint64_t number,
                          skm_error *error) {
  *environment = (Environment){.trainer = trainer, .policy_stream = random_stream(trainer->key, number)};
  if (!skm_machine_init(&environment->machine, trainer->fight, FOR_SAMPLING, &trainer->arena.allocator,
                        error))
    return false;
  skm_machine_seat(&environment->machine, trainer->perfect, SKM_HEROES);
  return true;
}

/* From a stop that the machine rests at, with `halt`. */
static bool play_on(Environment *environment, Halt halt, uint64_t work_before) {
  Machine *machine = &environment->machine;
  environment->choosing = false;
  for (; halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN;
       halt = skm_machine_run(machine)) {
    Stop stop = machine->position.stop;
    if (!stop_is_choice(stop) || !environment->trainer->perfect[stop_fighter(stop)]) {
      skm_machine_cue(machine);
      continue;
    }
    if (!skm_machine_list_moves(machine))
      return false;
    if ((environment->choosing = machine->move_count > 1))
      break;
    skm_machine_cue_move(machine, machine->moves[0]);
  }
  environment->work += 1 + fight_work(machine) - work_before;
  skm_outcome outcome = stop_outcome(machine->position.stop);
  environment->goal = outcome == SKM_WIN;
  return halt != HALT_FAILED && (outcome == SKM_OPEN || !machine->fight->model->goal ||
                                 skm_machine_ask(machine, machine->fight->goal, &environment->goal));
}

bool skm_environment_reset(Environment *environment, uint64_t key) {
  skm_begin_fight(&environment->machine, environment->trainer->origin, key);
  environment->favourite = random_below(&environment->policy_stream, 2 * FAVOURITES);
  return play_on(environment, HALT_STOP, 0);
}

bool skm_environment_step(Environment *environment, uint32_t choice) {
  Machine *machine = &environment->machine;
  ASSERT(environment->choosing && choice < machine->move_count);
  uint64_t work_before = fight_work(machine);
  skm_machine_cue_move(machine, machine->moves[choice]);
  return play_on(environment, skm_machine_run(machine), work_before);
}

bool skm_environment_explore(Environment *environment) {
  const Machine *machine = &environment->machine;
  uint32_t actions =
      (uint32_t)machine->fight->fighters[stop_fighter(machine->position.stop)].about.action_count;
  uint32_t first = 0;
  uint32_t count = 0;
  for (uint32_t i = machine->move_count; environment->favourite < FAVOURITES && actions > 0 && i-- > 0;)
    if (machine->moves[i].slot == environment->favourite % actions) {
      first = i;
      count++;
    }
  environment->work += machine->move_count / 16;
  return skm_environment_step(environment, first + random_below(&environment->policy_stream,
                                                                count > 0 ? count : machine->move_count));
}

double skm_scaled_goal(const Environment *environment) {
  double scale = environment->trainer->policy->goal_scale;
  return scale > 0 ? smaller(environment->goal / scale, 4) : environment->goal > 0;
}

double skm_reward(const Environment *environment, const RewardWeights *weights) {
  ASSERT(!environment->choosing);
  const Machine *machine = &environment->machine;
  const Features *features = &environment->trainer->policy->features;
  skm_outcome outcome = stop_outcome(machine->position.stop);
  double health = skm_features_hp_left(features, machine->cells, SKM_HEROES);
  double closeness = 1 - skm_features_hp_left(features, machine->cells, SKM_MONSTERS) + health / 4;
  /* With another way to win, holding out may bring one nearer. */
  if (machine->fight->model->win_if)
    closeness += machine->position.turns / (machine->position.turns + environment->trainer->usual_turns);
  if (outcome == SKM_WIN)
    closeness = (machine->fight->model->win_if ? 2 : 1) + weights->health * health / 4;
  double ending = outcome == SKM_WIN ? 1 : (outcome == SKM_LOSS ? 0 : 0.5);
  return skm_scaled_goal(environment) + weights->shaping * closeness + weights->ties * ending;
}
