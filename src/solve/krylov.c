/* For a large loop that is seldom left: van der Vorst's BiCGSTAB, preconditioned by a Gauss-Seidel sweep,
 * inside iterative refinement. The answer is kept as the sum of two doubles, and its residual is worked out
 * in twice the precision, with each state's own term as the sum of its ways out.
 *
 * Nothing rests on BiCGSTAB being right. The error of a value is at most the largest residual times the
 * longest mean stay in the loop, which is proved in the same way: if t leaves a residual of at most 1/2 in
 * the equations of the stay, the true stay is at most 2t. For visits, the residual is itself the chance that
 * is misplaced. */
#include "solve/chain.h"

#include "script/arithmetic.h"
#include <string.h>

/* The error aimed for, as a share of the largest value or of the chance that enters. */
#define WANTED_ERROR 1e-15

/* Of the residual's own working, as a share of the largest value. */
#define RESIDUAL_ROUNDING 1e-29

/* How far one run of BiCGSTAB shrinks its residual. */
#define SHRINKING 1e-7

enum { MOST_REFINEMENTS = 12, MOST_STEPS = 1000 };

/* A number in twice the precision (Dekker). */
typedef struct Twofold {
  double high, low;
} Twofold;

static inline Twofold exact_sum(double one, double other) {
  double sum = one + other;
  double part = sum - one;
  return (Twofold){sum, (one - (sum - part)) + (other - part)};
}

static inline Twofold halves(double number) {
  double spread = number * (0x1p27 + 1);
  double high = spread - (spread - number);
  return (Twofold){high, number - high};
}

static inline Twofold scaled(Twofold number, double factor) {
  Twofold a = halves(number.high);
  Twofold b = halves(factor);
  double product = number.high * factor;
  double error = ((a.high * b.high - product) + a.high * b.low + a.low * b.high) + a.low * b.low;
  return (Twofold){product, error + number.low * factor};
}

static inline void add_to(Twofold *sum, Twofold more, double sign) {
  Twofold high = exact_sum(sum->high, sign * more.high);
  *sum = exact_sum(high.high, high.low + sum->low + sign * more.low);
}

typedef struct Krylov {
  Chain *chain;
  size_t size;
  bool visits;
  double sweeps_left;
  Twofold *answer, *residual;
  double *stays;
  double *x, *r, *shadow, *p, *v, *t; /* BiCGSTAB's own names */
} Krylov;

enum { DOUBLES_PER_STATE = 11 };

/* One sweep in place, with what each visit gains unless that is NULL. */
static void sweep_values(const Chain *chain, double *values, const double *gains) {
  for (uint32_t state = 0; state < chain_size(chain); state++) {
    const ChainState *from = &chain->states.items[state];
    const uint32_t *targets = chain->targets.items + from->first_target;
    const double *chances = chain->chances.items + from->first_chance;
    double even = gains ? gains[state] : 0;
    double odd = 0;
    uint32_t i = 0;
    for (; i + 1 < from->link_count; i += 2) {
      even += chances[i] * values[targets[i]];
      odd += chances[i + 1] * values[targets[i + 1]];
    }
    values[state] = even + odd + (i < from->link_count ? chances[i] * values[targets[i]] : 0);
  }
}

/* Moves chance on in place, and stores what passed each state unless `passed` is NULL. */
static void sweep_visits(const Chain *chain, double *rest, double *passed) {
  for (uint32_t state = chain_size(chain); state-- > 0;) {
    const ChainState *from = &chain->states.items[state];
    double arrived = rest[state];
    rest[state] = 0;
    if (passed)
      passed[state] = arrived;
    for (uint32_t i = 0; i < from->link_count; i++)
      rest[chain->targets.items[from->first_target + i]] +=
          chain->chances.items[from->first_chance + i] * arrived;
  }
}

static bool multiply(Krylov *k, const double *vector, double *product) {
  memcpy(product, vector, k->size * sizeof *product);
  if (k->visits)
    sweep_visits(k->chain, product, NULL);
  else
    sweep_values(k->chain, product, NULL);
  for (size_t i = 0; i < k->size; i++)
    product[i] = vector[i] - product[i];
  k->sweeps_left--;
  return spend(k->chain->resources, chain_sweep_work(k->chain) + 2 * k->size);
}

static double dot(const Krylov *k, const double *one, const double *other) {
  double sum = 0;
  for (size_t i = 0; i < k->size; i++)
    sum += one[i] * other[i];
  return sum;
}

/* x += factor * direction, and r -= factor * image. */
static void step_along(const Krylov *k, double factor, const double *direction, const double *image) {
  for (size_t i = 0; i < k->size; i++) {
    k->x[i] += factor * direction[i];
    k->r[i] -= factor * image[i];
  }
}

/* Solves roughly for `r`, into `x`. A breakdown just ends it. */
static bool run_bicgstab(Krylov *k) {
  memset(k->x, 0, k->size * sizeof(double));
  memcpy(k->shadow, k->r, k->size * sizeof(double));
  memcpy(k->p, k->r, k->size * sizeof(double));
  double rho = dot(k, k->r, k->r);
  double enough = rho * SHRINKING * SHRINKING;
  for (int step = 0; step < MOST_STEPS && k->sweeps_left > 0 && dot(k, k->r, k->r) > enough; step++) {
    if (!multiply(k, k->p, k->v))
      return false;
    double alpha = rho / dot(k, k->shadow, k->v);
    if (!isfinite(alpha))
      break;
    step_along(k, alpha, k->p, k->v);
    if (!multiply(k, k->r, k->t))
      return false;
    double omega = dot(k, k->t, k->r) / dot(k, k->t, k->t);
    if (!isfinite(omega))
      break;
    step_along(k, omega, k->r, k->t);
    double next_rho = dot(k, k->shadow, k->r);
    double beta = next_rho / rho * alpha / omega;
    if (!isfinite(beta))
      break;
    for (size_t i = 0; i < k->size; i++)
      k->p[i] = k->r[i] + beta * (k->p[i] - omega * k->v[i]);
    rho = next_rho;
  }
  return true;
}

/* Gives its size: the largest for values, and the sum for visits. */
static double find_residual(const Krylov *k, const double *given) {
  const Chain *chain = k->chain;
  for (size_t i = 0; i < k->size; i++)
    k->residual[i] = (Twofold){given[i], 0};
  for (uint32_t state = 0; state < k->size; state++) {
    const ChainState *from = &chain->states.items[state];
    add_to(&k->residual[state], scaled(k->answer[state], from->exit), -1);
    for (uint32_t i = 0; i < from->link_count; i++) {
      uint32_t to = chain->targets.items[from->first_target + i];
      Twofold moved = k->answer[state];
      if (!k->visits)
        add_to(&moved, k->answer[to], -1);
      moved = scaled(moved, chain->chances.items[from->first_chance + i]);
      add_to(&k->residual[state], moved, -1);
      if (k->visits)
        add_to(&k->residual[to], moved, 1);
    }
  }
  double size = 0;
  for (size_t i = 0; i < k->size; i++) {
    double own = fabs(k->residual[i].high);
    if (isnan(own))
      return INFINITY;
    size = k->visits ? size + own : larger(size, own);
  }
  chain->resources->work += 10 * chain_sweep_work(chain);
  return size;
}

static bool correct(Krylov *k, double size) {
  for (size_t i = 0; i < k->size; i++) {
    k->t[i] = k->residual[i].high / size;
    k->r[i] = k->visits ? k->t[i] : 0;
  }
  if (!k->visits)
    sweep_values(k->chain, k->r, k->t);
  if (!run_bicgstab(k))
    return false;
  if (k->visits)
    sweep_visits(k->chain, k->x, k->t);
  for (size_t i = 0; i < k->size; i++)
    add_to(&k->answer[i], (Twofold){(k->visits ? k->t : k->x)[i] * size, 0}, 1);
  return true;
}

static double largest_answer(const Krylov *k) {
  double largest = 0;
  for (size_t i = 0; i < k->size; i++)
    largest = larger(largest, fabs(k->answer[i].high));
  return largest;
}

/* Refines until the residual is within `absolute`, or that share of the largest answer. */
static bool refine(Krylov *k, const double *given, double absolute, double share, bool *reached) {
  memset(k->answer, 0, k->size * sizeof *k->answer);
  for (int round = 0;; round++) {
    double size = find_residual(k, given);
    double largest = largest_answer(k);
    *reached = size + RESIDUAL_ROUNDING * largest <= absolute + share * largest;
    if (*reached || round == MOST_REFINEMENTS || k->sweeps_left <= 0 || !isfinite(size) || size == 0)
      return true;
    if (!correct(k, size))
      return false;
  }
}

static bool find_values(Krylov *k, const double *gains, bool *reached) {
  if (!skm_chain_find_ways_out(k->chain, k->stays, 1) || !refine(k, k->stays, 0.5, 0, reached))
    return false;
  double stay = 2 * largest_answer(k) + 1;
  k->chain->passes = stay < (double)k->size ? (uint32_t)stay : 0;
  return !*reached || refine(k, gains, 0, WANTED_ERROR / stay, reached);
}

bool skm_chain_krylov(Chain *chain, double *numbers, bool visits) {
  size_t size = chain_size(chain);
  if (!RESIZE(chain->resources, chain->row, DOUBLES_PER_STATE * size))
    return false;
  Krylov k = {chain, size, visits, skm_chain_sweeps_to_eliminate(chain) / 2,
              .answer = (Twofold *)chain->row.items};
  k.residual = k.answer + size;
  k.stays = (double *)(k.residual + size);
  double **vectors[] = {&k.x, &k.r, &k.shadow, &k.p, &k.v, &k.t};
  for (size_t i = 0; i < COUNT_OF(vectors); i++)
    *vectors[i] = k.stays + (i + 1) * size;
  double total = 0;
  bool is_signed = false;
  for (size_t i = 0; i < size; i++) {
    total += numbers[i];
    is_signed |= numbers[i] < 0;
  }
  bool reached = false;
  if (!(visits ? refine(&k, numbers, WANTED_ERROR * total, 0, &reached) : find_values(&k, numbers, &reached)))
    return false;
  chain->method = reached ? KRYLOV : ELIMINATE;
  chain->passes = reached ? chain->passes : 0;
  chain->shortfall = reached ? WANTED_ERROR + ROUNDING_UNIT : 0;
  /* A state that nothing reaches is never touched, so 0 still means impossible. */
  for (size_t i = 0; reached && i < size; i++)
    numbers[i] = is_signed || k.answer[i].high >= 0 ? k.answer[i].high : kept_possible(0x1p-1000);
  return true;
}
