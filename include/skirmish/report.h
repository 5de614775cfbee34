/* Odds written out, for people or for programs. Any number of threads may call these at once. */
#ifndef SKIRMISH_REPORT_H
#define SKIRMISH_REPORT_H

#include <skirmish/odds.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum skm_layout {
  SKM_LAYOUT_TEXT, /* for a terminal; its wording may change between versions */
  SKM_LAYOUT_JSON,
  SKM_LAYOUT_CSV
} skm_layout;

typedef struct skm_style {
  size_t size; /* sizeof(skm_style) */
  skm_layout layout;
  int columns; /* that charts in text may take; default 80 */
  bool colour; /* whether text may hold a terminal's colour codes */
} skm_style;

/* Writes `odds`, which were worked out for `fight`. Fails if the writer does, or memory is refused. */
SKM_API skm_status skm_odds_write(const skm_fight *fight, const skm_odds *odds, const skm_style *style,
                                  const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
