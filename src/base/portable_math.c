#include "base/portable_math.h"

#include <math.h>

/* ln 2 in two parts; the first has few enough bits that its whole multiples are exact. */
static const double LN2_HIGH = 0x1.62e42fee00000p-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

double skm_exp(double x) {
  if (!(fabs(x) < 750))
    return x < 0 ? 0 : x * INFINITY;
  double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
  double rest = (x - doublings * LN2_HIGH) - doublings * LN2_LOW;
  double series = 1;
  for (int term = 14; term > 0; term--)
    series = 1 + series * (rest / term);
  return ldexp(series, (int)doublings);
}

double skm_log(double x) {
  int doublings = 0;
  double fraction = frexp(x, &doublings);
  if (fraction < 0.7071) {
    fraction *= 2;
    doublings--;
  }
  /* ln f = 2 artanh((f - 1) / (f + 1)) */
  double ratio = (fraction - 1) / (fraction + 1);
  double series = 0;
  for (int term = 25; term > 0; term -= 2)
    series = series * ratio * ratio + 1.0 / term;
  return doublings * LN2_HIGH + (2 * ratio * series + doublings * LN2_LOW);
}

double skm_power(double base, double exponent) {
  if (exponent < 0)
    return 1 / skm_power(base, -exponent);
  double whole = floor(exponent);
  double result = 1;
  if (exponent != whole) {
    if (base <= 0)
      return base == 0 ? 0 : NAN;
    result = exponent - whole == 0.5 ? sqrt(base) : skm_exp((exponent - whole) * skm_log(base));
  }
  while (whole >= 1 && isfinite(whole)) {
    if (fmod(whole, 2) == 1)
      result *= base;
    base *= base;
    whole = floor(whole / 2);
  }
  return result;
}
