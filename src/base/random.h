/* Random numbers that are the same on every machine. A stream is a counter, and its numbers are the counter
 * scrambled, so any key can start a stream of its own. */
#ifndef SKM_BASE_RANDOM_H
#define SKM_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#define RANDOM_STRIDE UINT64_C(0x9E3779B97F4A7C15)

/* A bijection in which every bit of the input reaches every bit of the output (SplitMix64's constants). */
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
  return bits ^ (bits >> 31);
}

/* Folds each word's high half down first, since a double that holds a small number has only high bits. */
static inline uint64_t hash_words(const uint64_t *words, size_t count) {
  uint64_t hash = 0;
  uint64_t multiplier = RANDOM_STRIDE;
  for (size_t i = 0; i < count; i++) {
    hash += (words[i] ^ (words[i] >> 32)) * multiplier;
    multiplier = (multiplier << 23 | multiplier >> 41) + RANDOM_STRIDE;
  }
  return scramble(hash);
}

/* The stream that belongs to item `index` of `key`. */
static inline uint64_t random_stream(uint64_t key, uint64_t index) {
  return scramble(scramble(key + RANDOM_STRIDE) + index * RANDOM_STRIDE);
}

static inline uint64_t random_bits(uint64_t *stream) {
  *stream += RANDOM_STRIDE;
  return scramble(*stream);
}

/* In [0, 1). */
static inline double random_fraction(uint64_t *stream) {
  return (double)(int64_t)(random_bits(stream) >> 11) * 0x1p-53;
}

/* In [0, count), for a count below 2^21. It rises with the stream's number, as an inverse CDF does. */
static inline uint32_t random_below(uint64_t *stream, uint32_t count) {
  return (uint32_t)(((random_bits(stream) >> 21) * count) >> 43);
}

#endif
