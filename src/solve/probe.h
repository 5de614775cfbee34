/* A look at a fight's size from a few hundred sampled fights, for refusing early and for saying why. */
#ifndef SKM_SOLVE_PROBE_H
#define SKM_SOLVE_PROBE_H

#include "machine/machine.h"

/* By the estimate, which is some twenty times too low. */
enum { PLAINLY_TOO_MANY_STATES = 2000000 };

typedef struct Probe {
  double fewest_states; /* an estimate that errs far on the low side */
  char causes[400];     /* such as "knight.hp (70 values), round (200 or more)"; may be empty */
} Probe;

/* Samples about `turns` turns from the state of `origin`. Finds nothing if memory is refused. */
Probe skm_probe(const Machine *origin, uint32_t turns);

#endif
