#include "base/random.h"
#include "learn/course.h"

enum { FAVOURITES = 720720 }; /* a multiple of every usual number of actions */

bool skm_practice_init(Practice *practice, const Course *course, uint64_t number, skm_error *error) {
  *practice = (Practice){.course = course, .policy_stream = random_stream(course->key, number)};
  if (!skm_machine_init(&practice->machine, course->fight, FOR_SAMPLING, &course->arena.allocator, error))
    return false;
  skm_machine_seat(&practice->machine, course->perfect, SKM_HEROES);
  return true;
}

/* From a stop that the machine rests at, with `halt`. */
static bool play_on(Practice *practice, Halt halt, uint64_t work_before) {
  Machine *machine = &practice->machine;
  practice->choosing = false;
  for (; halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN;
       halt = skm_machine_run(machine)) {
    Stop stop = machine->position.stop;
    if (!stop_is_choice(stop) || !practice->course->perfect[stop_fighter(stop)]) {
      skm_machine_cue(machine);
      continue;
    }
    if (!skm_machine_list_moves(machine))
      return false;
    if ((practice->choosing = machine->move_count > 1))
      break;
    skm_machine_cue_move(machine, machine->moves[0]);
  }
  practice->work += 1 + fight_work(machine) - work_before;
  return halt != HALT_FAILED;
}

bool skm_practice_begin(Practice *practice, uint64_t key) {
  skm_begin_fight(&practice->machine, practice->course->origin, key);
  practice->favourite = random_below(&practice->policy_stream, 2 * FAVOURITES);
  return play_on(practice, HALT_STOP, 0);
}

bool skm_practice_move(Practice *practice, uint32_t choice) {
  Machine *machine = &practice->machine;
  uint64_t work_before = fight_work(machine);
  skm_machine_cue_move(machine, machine->moves[choice]);
  return play_on(practice, skm_machine_run(machine), work_before);
}

bool skm_practice_wander(Practice *practice) {
  const Machine *machine = &practice->machine;
  uint32_t actions =
      (uint32_t)machine->fight->fighters[stop_fighter(machine->position.stop)].about.action_count;
  uint32_t first = 0;
  uint32_t count = 0;
  for (uint32_t i = machine->move_count; practice->favourite < FAVOURITES && i-- > 0;)
    if (machine->moves[i].slot == practice->favourite % actions) {
      first = i;
      count++;
    }
  practice->work += machine->move_count / 16;
  return skm_practice_move(
      practice, first + random_below(&practice->policy_stream, count > 0 ? count : machine->move_count));
}
