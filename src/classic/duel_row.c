/* One turn more of the duel's mana row, in plain C and in AVX2. */
#include "classic/duel.h"

void skm_row_step_plain(const Arsenal *arsenal, const int16_t *row, int16_t *next) {
  int most_mana = arsenal->mana;
  for (int mana = 0; mana <= most_mana; mana++)
    next[mana] = (int16_t)(row[mana + PLAIN_MANA] + PLAIN_DAMAGE);
  for (int i = 0; i < arsenal->count; i++) {
    Ability ability = arsenal->abilities[i];
    for (int mana = ability.cost; mana <= most_mana; mana++) {
      int16_t damage = (int16_t)(row[mana - ability.cost] + ability.damage);
      next[mana] = (int16_t)(damage > next[mana] ? damage : next[mana]);
    }
  }
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(SKM_NO_VECTORS)
#include <immintrin.h>

enum { LANES = sizeof(__m256i) / sizeof(int16_t) };
_Static_assert(LANES + PLAIN_MANA <= ROW_MARGIN, "a vector may reach into a margin, but not past it");

__attribute__((target("avx2"))) static __m256i raised(const int16_t *cells, int16_t damage) {
  return _mm256_adds_epi16(_mm256_loadu_si256((const void *)cells), _mm256_set1_epi16(damage));
}

__attribute__((target("avx2"))) static void row_step_avx2(const Arsenal *arsenal, const int16_t *row,
                                                          int16_t *next) {
  const Ability *end = arsenal->abilities + arsenal->count;
  for (int mana = 0; mana <= arsenal->mana; mana += LANES) {
    __m256i best = raised(row + mana + PLAIN_MANA, PLAIN_DAMAGE);
    for (const Ability *ability = arsenal->abilities; ability < end && ability->cost < mana + LANES;
         ability++)
      best = _mm256_max_epi16(best, raised(row + mana - ability->cost, ability->damage));
    _mm256_storeu_si256((void *)(next + mana), best);
  }
}

RowStep skm_row_step_fastest(void) {
  return __builtin_cpu_supports("avx2") ? row_step_avx2 : skm_row_step_plain;
}
#else
RowStep skm_row_step_fastest(void) {
  return skm_row_step_plain;
}
#endif
