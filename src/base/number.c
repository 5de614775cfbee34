#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 60, LARGEST_EXPONENT = 100000 };

/* Reads `e-6` at `at`, adds it to the exponent, and returns where it ends. */
static size_t scan_exponent(const char *text, size_t size, size_t at, long *exponent) {
  if (at >= size || (text[at] != 'e' && text[at] != 'E'))
    return at;
  size_t end = at + 1;
  bool negative = end < size && text[end] == '-';
  if (end < size && (negative || text[end] == '+'))
    end++;
  if (end >= size || !is_digit(text[end]))
    return at;
  long written = 0;
  for (; end < size && is_digit(text[end]); end++)
    if (written < LARGEST_EXPONENT)
      written = written * 10 + (text[end] - '0');
  *exponent += negative ? -written : written;
  return end;
}

size_t skm_number_scan(const char *text, size_t size, double *value) {
  /* strtod gets digits and an exponent only, since the decimal point is the part that locales change. */
  char plain[MOST_DIGITS + 32] = "0";
  size_t used = 1;
  size_t at = 0;
  long exponent = 0;
  bool in_fraction = false;
  for (; at < size; at++) {
    if (text[at] == '.' && !in_fraction && at + 1 < size && is_digit(text[at + 1])) {
      in_fraction = true;
      continue;
    }
    if (!is_digit(text[at]))
      break;
    exponent -= in_fraction;
    if (used > MOST_DIGITS)
      exponent++;
    else if (used > 1 || text[at] != '0')
      plain[used++] = text[at];
  }
  if (at == 0)
    return 0;
  at = scan_exponent(text, size, at, &exponent);
  (void)snprintf(plain + used, sizeof plain - used, "e%ld", exponent);
  *value = strtod(plain, NULL);
  return at;
}

bool skm_number_parse(const char *text, double *value) {
  bool negative = *text == '-';
  if (negative || *text == '+')
    text++;
  double number = 0;
  size_t length = skm_number_scan(text, strlen(text), &number);
  bool percent = text[length] == '%';
  if (length == 0 || text[length + percent] != '\0' || !isfinite(number))
    return false;
  *value = (negative ? -number : number) / (percent ? 100 : 1) + 0.0;
  return true;
}

/* Replaces the locale's decimal separator, which may take several bytes. */
static skm_digits with_decimal_point(skm_digits digits) {
  char *separator = digits.text + strspn(digits.text, "-0123456789");
  if (separator > digits.text && is_digit(separator[-1]) && *separator && *separator != 'e') {
    const char *fraction = separator + strcspn(separator, "0123456789");
    *separator = '.';
    memmove(separator + 1, fraction, strlen(fraction) + 1);
  }
  return digits;
}

static int clamp_digits(int digits) {
  return digits < 0 ? 0 : (digits > 17 ? 17 : digits);
}

skm_digits skm_number_text(double value, int digits) {
  skm_digits result;
  (void)snprintf(result.text, sizeof result.text, "%.*g", clamp_digits(digits), value + 0.0);
  return with_decimal_point(result);
}

skm_digits skm_fixed_text(double value, int decimals) {
  if (!(fabs(value) < 1e15))
    return skm_number_text(value, 15);
  skm_digits result;
  (void)snprintf(result.text, sizeof result.text, "%.*f", clamp_digits(decimals), value);
  if (result.text[0] == '-' && !strpbrk(result.text, "123456789"))
    memmove(result.text, result.text + 1, strlen(result.text));
  return with_decimal_point(result);
}

skm_digits skm_mean_text(double mean) {
  if (isnan(mean))
    return (skm_digits){"-"};
  return mean != 0 && fabs(mean) < 0.095 ? skm_number_text(mean, 2) : skm_fixed_text(mean, 2);
}

skm_digits skm_exact_text(double value) {
  for (int digits = 15; digits < 17; digits++) {
    skm_digits result = skm_number_text(value, digits);
    double read = 0;
    if (skm_number_parse(result.text, &read) && read == value)
      return result;
  }
  return skm_number_text(value, 17);
}

skm_digits skm_count_text(uint64_t count) {
  char plain[24];
  int length = snprintf(plain, sizeof plain, "%llu", (unsigned long long)count);
  skm_digits result = {{0}};
  for (int i = 0, used = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0)
      result.text[used++] = ',';
    result.text[used++] = plain[i];
  }
  return result;
}

skm_digits skm_chance_text(double chance, int decimals) {
  if (isnan(chance))
    return (skm_digits){"-"};
  if (chance <= 0 || chance >= 1)
    return chance <= 0 ? (skm_digits){"0%"} : (skm_digits){"100%"};
  double last_place = 1;
  for (int i = 0; i < clamp_digits(decimals); i++)
    last_place /= 10;
  double percent = chance * 100;
  const char *sign = "";
  if (percent < last_place) {
    sign = "<";
    percent = last_place;
  } else if (percent > 100 - last_place) {
    sign = ">";
    percent = 100 - last_place;
  }
  skm_digits result;
  (void)snprintf(result.text, sizeof result.text, "%s%.30s%%", sign, skm_fixed_text(percent, decimals).text);
  return result;
}
