/* The functions whose last digit differs between C libraries, written in plain arithmetic so that they give
 * the same bits everywhere. Each is right to about fifteen digits. */
#ifndef SKM_BASE_PORTABLE_MATH_H
#define SKM_BASE_PORTABLE_MATH_H

double skm_exp(double x);

/* For x above 0. */
double skm_log(double x);

/* Exact for whole numbers while the result fits. NaN or infinity where there is no such number. */
double skm_power(double base, double exponent);

#endif
