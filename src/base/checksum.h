/* A checksum that is the same on every machine (64-bit FNV-1a). It finds accidents, not forgeries. */
#ifndef SKM_BASE_CHECKSUM_H
#define SKM_BASE_CHECKSUM_H

#include <stdint.h>
#include <string.h>

#define EMPTY_CHECKSUM UINT64_C(0xCBF29CE484222325)

static inline uint64_t checksum_byte(uint64_t sum, unsigned char byte) {
  return (sum ^ byte) * UINT64_C(0x100000001B3);
}

/* With the zero byte, so that two texts cannot run together. */
static inline uint64_t checksum_text(uint64_t sum, const char *text) {
  for (; *text; text++)
    sum = checksum_byte(sum, (unsigned char)*text);
  return checksum_byte(sum, 0);
}

/* The bits of a double, lowest byte first, with -0 as 0. */
static inline uint64_t checksum_number(uint64_t sum, double number) {
  uint64_t bits = 0;
  if (number != 0)
    memcpy(&bits, &number, sizeof bits);
  for (int shift = 0; shift < 64; shift += 8)
    sum = checksum_byte(sum, (unsigned char)(bits >> shift));
  return sum;
}

#endif
