/* Numbers in text, whatever locale the game has set. */
#ifndef SKM_BASE_NUMBER_H
#define SKM_BASE_NUMBER_H

#include <skirmish/common.h>

static inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/* Reads an unsigned number such as `12`, `.5` or `3e-6` from the start of `text`, and returns the bytes that
 * it takes; 0 if there is none. One too large for a double gives infinity. */
size_t skm_number_scan(const char *text, size_t size, double *value);

/* `value` with exactly `decimals` places. */
skm_digits skm_fixed_text(double value, int decimals);

/* A mean to two places, or to two digits if it is small; "-" for NaN. */
skm_digits skm_mean_text(double mean);

/* The shortest text that reads back as exactly `value`. */
skm_digits skm_exact_text(double value);

/* A count with thousands separators, such as 4,500,000. */
skm_digits skm_count_text(uint64_t count);

#endif
