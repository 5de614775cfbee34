/* One of an audit's fights at one value, ready to be played. */
#ifndef SKM_ANALYSIS_AUDIT_CONTEST_H
#define SKM_ANALYSIS_AUDIT_CONTEST_H

#include "analysis/audit/audit.h"

/* It has no sampler, whose tables pay only over many more fights. All zeroes may be closed. */
typedef struct Contest {
  skm_fight *fight;
  skm_odds *odds; /* if it is solved */
  PolicySource *source;
  Playout *playout;
  int hero_count;
  int hp, mp; /* the stats' numbers; `mp` may be SKM_NONE */
} Contest;

/* It must be closed even after a failure. With `may_solve`, it has either odds or a playout; else a playout.
 */
bool skm_contest_open(Contest *contest, const AuditStore *store, const skm_definition *definition,
                      uint64_t position, bool may_solve, const skm_odds_options *options, skm_error *error);

/* Gives a solved contest a playout too. */
bool skm_contest_prepare(Contest *contest, skm_error *error);
void skm_contest_close(Contest *contest);

/* Where the playout keeps a stat, or a shared one for SKM_NONE; NULL if the fight never changes it. */
double *skm_contest_cell(const Contest *contest, int fighter, int stat);

/* Fills in `uses` for each judged action: its mean in a fight, or NaN if it was never legal. */
bool skm_contest_count_uses(const AuditStore *store, const Contest *contest, double *uses, skm_error *error);

/* The point of a piece that failed with `error`; NULL if that is not the fault of the piece alone. */
skm_point *skm_audit_failed_point(const AuditStore *store, uint64_t piece, skm_error *error);

#endif
