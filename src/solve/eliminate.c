/* Grassmann, Taksar and Heyman's elimination, a sparse row at a time: a state's divisor is the sum of its
 * ways out, and never one minus its chance of staying. */
#include "solve/chain.h"

#include <string.h>

static inline uint32_t lowest_bit(uint64_t word) {
#if defined(__GNUC__)
  return (uint32_t)__builtin_ctzll(word);
#else
  uint32_t bit = 0;
  while (!(word >> bit & 1))
    bit++;
  return bit;
#endif
}

/* The row in hand is `chain->row`, and `chain->marks` has a bit for each place of it that is in use. */
typedef struct RowExtent {
  uint32_t first, last;
} RowExtent;

static inline void add_to_row(Chain *chain, RowExtent *span, uint32_t place, double chance) {
  chain->row.items[place] += chance;
  chain->marks.items[place / 64] |= UINT64_C(1) << (place % 64);
  span->first = place < span->first ? place : span->first;
  span->last = place > span->last ? place : span->last;
}

/* Gives the work that it took. `factors` has room for a whole row. */
static uint64_t eliminate_row(Chain *chain, uint32_t own) {
  Pivot *pivot = &chain->pivots.items[own];
  const ChainState *state = &chain->states.items[own];
  Link *factors = chain->factors.items;
  size_t end = pivot->middle = chain->factors.count;
  RowExtent span = {own, own};
  for (uint32_t i = 0; i < state->link_count; i++)
    add_to_row(chain, &span, chain->targets.items[state->first_target + i],
               chain->chances.items[state->first_chance + i]);
  uint64_t work = 4;
  double exit = state->exit;
  double onward = 0;
  for (uint32_t word = span.first / 64; word <= span.last / 64; word++, work++)
    for (uint64_t *marks = &chain->marks.items[word]; *marks; *marks &= *marks - 1) {
      uint32_t place = word * 64 + lowest_bit(*marks);
      double chance = chain->row.items[place];
      chain->row.items[place] = 0;
      if (place != own)
        factors[end++] = (Link){chance, place};
      if (place >= own) {
        onward += place > own ? chance : 0;
        continue;
      }
      const Pivot *earlier = &chain->pivots.items[place];
      exit += chance * earlier->exit;
      for (size_t i = earlier->middle; i < earlier->end; i++)
        add_to_row(chain, &span, factors[i].to, chance * factors[i].chance);
      work += earlier->end - earlier->middle + 2;
      pivot->middle = end;
    }
  pivot->divisor = exit + onward;
  pivot->exit = pivot->divisor > 0 ? exit / pivot->divisor : 1;
  pivot->end = chain->factors.count = pivot->divisor > 0 ? end : pivot->middle;
  for (size_t i = pivot->middle; i < pivot->end; i++)
    factors[i].chance /= pivot->divisor;
  return work;
}

bool skm_chain_eliminate(Chain *chain, uint64_t most_work) {
  Resources *resources = chain->resources;
  uint32_t size = chain_size(chain);
  if (!RESIZE(resources, chain->pivots, size) || !RESIZE(resources, chain->row, size) ||
      !RESIZE(resources, chain->marks, size / 64 + 1))
    return false;
  memset(chain->row.items, 0, size * sizeof(double));
  memset(chain->marks.items, 0, chain->marks.count * sizeof(uint64_t));
  chain->factors.count = 0;
  uint64_t total = 0;
  for (uint32_t place = 0; place < size; place++) {
    if (!RESERVE(resources, chain->factors, chain->factors.count + size))
      return false;
    uint64_t work = eliminate_row(chain, place);
    if (!spend(resources, work))
      return false;
    if ((total += work) > most_work)
      return true;
  }
  chain->eliminated = true;
  return true;
}

static size_t row_start(const Chain *chain, uint32_t place) {
  return place > 0 ? chain->pivots.items[place - 1].end : 0;
}

void skm_eliminated_values(const Chain *chain, double *values) {
  const Pivot *pivots = chain->pivots.items;
  const Link *factors = chain->factors.items;
  for (uint32_t place = 0; place < chain_size(chain); place++) {
    double gain = values[place];
    for (size_t i = row_start(chain, place); i < pivots[place].middle; i++)
      gain += factors[i].chance * values[factors[i].to];
    values[place] = pivots[place].divisor > 0 ? gain / pivots[place].divisor : 0;
  }
  /* The shares add up to 1 but for rounding. Dividing by their sum keeps a sure win at exactly 1. */
  for (uint32_t place = chain_size(chain); place-- > 0;) {
    double value = values[place];
    double shares = pivots[place].exit;
    for (size_t i = pivots[place].middle; i < pivots[place].end; i++) {
      value += factors[i].chance * values[factors[i].to];
      shares += factors[i].chance;
    }
    values[place] = value / shares;
  }
}

void skm_eliminated_visits(const Chain *chain, double *visits) {
  const Pivot *pivots = chain->pivots.items;
  const Link *factors = chain->factors.items;
  for (uint32_t place = 0; place < chain_size(chain); place++)
    for (size_t i = pivots[place].middle; i < pivots[place].end; i++)
      visits[factors[i].to] += visits[place] * factors[i].chance;
  for (uint32_t place = chain_size(chain); place-- > 0;) {
    visits[place] = pivots[place].divisor > 0 ? visits[place] / pivots[place].divisor : 0;
    for (size_t i = row_start(chain, place); i < pivots[place].middle; i++)
      visits[factors[i].to] += visits[place] * factors[i].chance;
  }
}
