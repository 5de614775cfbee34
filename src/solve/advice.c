/* What each move of a fighter that is choosing leads to, and what perfect play does. A fighter that commits
 * is told only what it could work out without seeing an enemy's plan. */
#include "solve/solver.h"

#include "script/arithmetic.h"

typedef struct Rating {
  double value, win;
  bool is_sure; /* the win */
} Rating;

static void rating_add(Rating *sum, Rating more, double chance) {
  sum->value += chance * more.value;
  sum->win += chance * more.win;
  sum->is_sure &= more.is_sure || chance == 0;
}

static bool rate_state(Solution *solution, StateKey key, bool with_win, Rating *rating) {
  if (!walk_all(&solution->walk, &solution->main, key))
    return false;
  double value = store_get(&solution->main.values, key);
  *rating = (Rating){value, value, false};
  Outlook outlook;
  if (!with_win || (!solution->tables.has_goal && value < NEAR_ONE))
    return true;
  if (!skm_ties_break(&solution->ties, key, &outlook))
    return false;
  rating->win = solution->tables.has_goal ? outlook.parts[OUTLOOK_WIN] : value;
  rating->is_sure = outlook_is_sure(&outlook, OUTLOOK_WIN);
  return true;
}

/* Solving on may drop the table, so its outcomes are copied out first. */
static bool copy_moves(Solution *solution, const TransitionTable *table) {
  Resources *resources = &solution->resources;
  solution->outcomes.count = solution->copied.count = 0;
  if (!RESERVE(resources, solution->outcomes, 1))
    return false;
  for (const TableMove *move = table->moves; move < table->moves + table->move_count; move++) {
    if (!PUSH(resources, solution->copied, *move))
      return false;
    for (uint32_t i = 0; i < move->open; i++)
      if (!PUSH(resources, solution->outcomes, move->outcomes[i]))
        return false;
  }
  const Outcome *outcomes = solution->outcomes.items;
  for (size_t i = 0; i < solution->copied.count; outcomes += solution->copied.items[i++].open)
    solution->copied.items[i].outcomes = outcomes;
  return true;
}

static bool rate_move(Solution *solution, StateKey key, uint32_t number, bool with_win, Rating *rating) {
  const TableMove *move = &solution->copied.items[number];
  double total = ended_chance(move);
  Rating sum = {ended_gain(&solution->main, move), move->endings[ENDING_WIN],
                total == move->endings[ENDING_WIN]};
  if (!solution->tables.has_goal)
    sum.win = sum.value;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    Rating next;
    if (!rate_state(solution, outcome_key(outcome, key), with_win, &next))
      return false;
    rating_add(&sum, next, outcome->chance);
    total += outcome->chance;
  }
  *rating = (Rating){sum.value / total, sum.win / total, sum.is_sure};
  return true;
}

/* One question, with a rating for each of the chooser's moves. */
typedef struct Consultation {
  Solution *solution;
  const Machine *at;
  const Advice *advice;
  Rating *ratings;
  uint32_t count;
  int aim;
} Consultation;

static bool is_better(const Consultation *asked, Rating one, Rating other) {
  return !are_tied(one.value, other.value) && (one.value - other.value) * asked->aim > 0;
}

static void choose_best_rated(const Consultation *asked) {
  uint32_t best = 0;
  for (uint32_t move = 0; move < asked->count; move++) {
    best = is_better(asked, asked->ratings[move], asked->ratings[best]) ? move : best;
    asked->advice->chances[move] = 0;
  }
  asked->advice->chances[best] = 1;
}

/* Adds a share of each move's rating in a state where the chooser sees all there is to see. */
static bool rate_in_state(const Consultation *asked, const Machine *state, double share) {
  Solution *solution = asked->solution;
  StateKey key = 0;
  if (!skm_key_make(&solution->tables.keys, state, &key))
    return false;
  const TransitionTable *table = solution->perfect[stop_fighter(state->position.stop)]
                                     ? table_of(&solution->tables, key)
                                     : skm_table_of_all_moves(&solution->tables, key);
  if (!table || !copy_moves(solution, table))
    return false;
  ASSERT(solution->copied.count == asked->count);
  for (uint32_t move = 0; move < asked->count; move++) {
    Rating rating;
    if (!rate_move(solution, key, move, asked->advice->wins != NULL, &rating))
      return false;
    rating_add(&asked->ratings[move], rating, share);
  }
  return true;
}

/* Solves the state of a perfect chooser, and gives its side's mix with the ties broken. */
static bool settled_mix(Solution *solution, const Machine *state, skm_side side, StateKey *key,
                        MixEntry *pure, Mix *mix) {
  if (!skm_key_make(&solution->tables.keys, state, key) ||
      !walk_all(&solution->walk, &solution->main, *key) || !break_tie(solution, *key))
    return false;
  *mix = skm_solved_policy_mix(&solution->policy, *key, side, pure);
  return true;
}

/* Fills `chances`, or leaves them all 0 if the chooser's allies have left the mix. */
static bool perfect_chances(Solution *solution, const Machine *at, StateKey *key, PlanDigit *digit,
                            double *chances) {
  bool is_joint = is_joint_stop(&solution->tables, at->position.stop);
  MixEntry pure;
  Mix mix;
  *digit = (PlanDigit){1, 1, 0, at->move_count};
  if ((is_joint && !skm_rewind_plans(&solution->scratch, at)) ||
      !settled_mix(solution, is_joint ? &solution->scratch : at, side_of(at->fight, at->position.stop), key,
                   &pure, &mix) ||
      (is_joint && !skm_find_digit(&solution->scratch, at, digit)))
    return false;
  skm_digit_chances(mix, *digit, chances);
  return true;
}

/* What a plan of the chooser's side is worth against the enemy's mix. */
static bool rate_plan(const Consultation *asked, StateKey key, uint32_t rows, uint32_t plan, Rating *rating) {
  Solution *solution = asked->solution;
  skm_side enemy = asked->aim > 0 ? SKM_MONSTERS : SKM_HEROES;
  *rating = (Rating){.is_sure = true};
  for (uint32_t i = 0;; i++) {
    MixEntry pure;
    Mix mix = skm_solved_policy_mix(&solution->policy, key, enemy, &pure);
    if (i == mix.count)
      return true;
    MixEntry reply = mix.entries[i];
    uint32_t theirs = enemy == SKM_HEROES ? reply.move % rows : reply.move - reply.move % rows;
    Rating one;
    if (!rate_move(solution, key, plan + theirs, asked->advice->wins != NULL, &one))
      return false;
    rating_add(rating, one, reply.chance);
  }
}

/* A move is worth the best plan of its side that has it and what the allies have chosen. */
static bool rate_plans(const Consultation *asked, StateKey key, PlanDigit digit) {
  Solution *solution = asked->solution;
  const TransitionTable *table = table_of(&solution->tables, key);
  if (!table || !copy_moves(solution, table))
    return false;
  uint32_t total = table->move_count;
  uint32_t heroes_plans = table->aim > 0 ? total : 1;
  uint32_t rows = table->rows > 0 ? table->rows : heroes_plans;
  uint32_t end = asked->aim > 0 ? rows : total;
  for (uint32_t plan = digit.made * digit.base, seen = 0; digit.count > 0 && plan < end;
       plan += digit.base * digit.stride, seen++) {
    Rating rating;
    if (!rate_plan(asked, key, rows, plan, &rating))
      return false;
    Rating *best = &asked->ratings[digit_of(digit, plan)];
    *best = seen < digit.count || is_better(asked, rating, *best) ? rating : *best;
  }
  return true;
}

static bool advise_perfect(const Consultation *asked) {
  Solution *solution = asked->solution;
  StateKey key = 0;
  PlanDigit digit;
  if (!perfect_chances(solution, asked->at, &key, &digit, asked->advice->chances))
    return false;
  double total = 0;
  for (uint32_t move = 0; move < asked->count; move++)
    total += asked->advice->chances[move];
  if (total > 0 && !asked->advice->values && !asked->advice->wins)
    return true;
  if (!(is_joint_stop(&solution->tables, asked->at->position.stop) ? rate_plans(asked, key, digit)
                                                                   : rate_in_state(asked, asked->at, 1)))
    return false;
  if (total == 0)
    choose_best_rated(asked);
  return true;
}

/* The chance of each listed move of an enemy that commits in `world`, and after those of a pass. */
static bool enemy_chances(Solution *solution, const Machine *world, double *chances) {
  StateKey key = 0;
  PlanDigit digit;
  uint32_t count = 0;
  if (solution->perfect[stop_fighter(world->position.stop)])
    return perfect_chances(solution, world, &key, &digit, chances);
  return skm_key_make(&solution->tables.keys, world, &key) &&
         skm_poll_tactics(solution, key, chances, &count);
}

static bool rate_unseeing(const Consultation *asked, const Machine *world, double share);

static bool follow_plans(const Consultation *asked, Machine *world, Machine *next, double *chances,
                         double share) {
  const skm_fight *fight = world->fight;
  uint32_t fighter = stop_fighter(world->position.stop);
  if (!skm_machine_list_moves(world))
    return false;
  if (side_of(fight, world->position.stop) != side_of(fight, asked->at->position.stop)) {
    if (!enemy_chances(asked->solution, world, chances))
      return false;
  } else {
    chances[asked->at->cells[fight->plans + fighter] > 0 ? skm_plan_made(world, asked->at)
                                                         : world->move_count] = 1;
  }
  for (uint32_t move = 0; move <= world->move_count; move++) {
    if (chances[move] == 0)
      continue;
    skm_machine_load(next, world->cells, &world->position);
    next->moves[0] = move < world->move_count ? world->moves[move]
                                              : (Move){(uint32_t)fight->fighters[fighter].about.action_count,
                                                       fight->fighter_count};
    if (!skm_commit_to(next, 0) || !rate_unseeing(asked, next, share * chances[move]))
      return false;
  }
  return true;
}

/* For a fighter that follows tactics: the mean over all that its enemies may have planned before it. */
static bool rate_unseeing(const Consultation *asked, const Machine *world, double share) {
  Solution *solution = asked->solution;
  Resources *resources = &solution->resources;
  if (world->position.stop == asked->at->position.stop)
    return rate_in_state(asked, world, share);
  Machine *machines = skm_allocate(&resources->allocator, 1,
                                   2 * sizeof *machines + (world->fight->most_moves + 1) * sizeof(double));
  if (!machines)
    return skm_fail_memory(resources->error);
  bool ok = skm_solution_machine(solution, &machines[0]) && skm_solution_machine(solution, &machines[1]);
  if (ok)
    skm_machine_load(machines, world->cells, &world->position);
  ok = ok && follow_plans(asked, &machines[0], &machines[1], (double *)(machines + 2), share);
  skm_machine_free(&machines[0]);
  skm_machine_free(&machines[1]);
  skm_release(&resources->allocator, machines);
  return ok;
}

static bool advise_scripted(const Consultation *asked) {
  Machine *scratch = &asked->solution->scratch;
  if (!(stop_kind(asked->at->position.stop) == STOP_COMMIT
            ? skm_rewind_plans(scratch, asked->at) && rate_unseeing(asked, scratch, 1)
            : rate_in_state(asked, asked->at, 1)))
    return false;
  choose_best_rated(asked);
  return true;
}

static bool advise(Consultation *asked) {
  const Advice *advice = asked->advice;
  for (uint32_t move = 0; move < asked->count; move++)
    asked->ratings[move].is_sure = true;
  if (!(asked->solution->perfect[stop_fighter(asked->at->position.stop)] ? advise_perfect
                                                                         : advise_scripted)(asked))
    return false;
  for (uint32_t move = 0; move < asked->count; move++) {
    Rating rating = asked->ratings[move];
    double win = rating.is_sure ? 1 : smaller(rating.win, NEARLY_CERTAIN);
    if (advice->wins)
      advice->wins[move] = win;
    if (advice->values)
      advice->values[move] =
          asked->solution->tables.has_goal ? rating.value : (advice->wins ? win : smaller(rating.value, 1));
  }
  return skm_solution_settle(asked->solution);
}

bool skm_solution_advise(Solution *solution, const Machine *at, const Advice *advice) {
  const skm_allocator *allocator = &solution->resources.allocator;
  if (at != &solution->subject)
    skm_machine_load(&solution->subject, at->cells, &at->position);
  at = &solution->subject;
  if (!skm_machine_list_moves(&solution->subject))
    return skm_solution_conclude(solution, false);
  Rating *ratings = skm_allocate(allocator, at->move_count, sizeof *ratings + sizeof(double));
  if (!ratings)
    return skm_solution_conclude(solution, skm_fail_memory(solution->resources.error));
  Advice own = *advice;
  own.chances = own.chances ? own.chances : (double *)(ratings + at->move_count);
  bool ok = advise(&(Consultation){solution, at, &own, ratings, at->move_count,
                                   side_of(at->fight, at->position.stop) == SKM_HEROES ? 1 : -1});
  skm_release(allocator, ratings);
  return skm_solution_conclude(solution, ok);
}

bool skm_solution_state_win(Solution *solution, StateKey key, double *win) {
  Rating rating = {.is_sure = skm_key_stop(&solution->tables.keys, key) == STOP_WIN};
  bool ok = !is_open(solution, key) || rate_state(solution, key, true, &rating);
  *win = rating.is_sure ? 1 : smaller(rating.win, NEARLY_CERTAIN);
  return skm_solution_conclude(solution, ok);
}
