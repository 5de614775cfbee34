/* A report's section on hp over time. */
#include "report/page.h"
#include "report/wording.h"
#include <math.h>

enum { MOST_CURVES_A_SIDE = 4 };

/* The rounds by which all but a few fights have ended. */
static size_t usual_rounds(const skm_details *details) {
  const double few = 0.005;
  double later = 0;
  for (size_t i = details->rounds.count; i-- > 0;) {
    later += details->rounds.shares[i].chance;
    if (later > few)
      return (size_t)fmin(fmax(details->rounds.shares[i].value, 1), (double)details->round_count);
  }
  return details->round_count;
}

/* The mean hp of a range of fighters together, as a share of the most that they can have. */
static Curve curve_of(Document *document, const FightStudy *study, Range range, size_t count,
                      double *highest) {
  const skm_fight *fight = study->version.fight;
  const skm_fighter *first = &fight->fighters[range.first].about;
  double *shares = skm_page_room(document, count, sizeof *shares);
  double most = 0;
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
    most += study->details.fighters[fighter].max_hp;
  for (size_t round = 0; shares && round < count; round++) {
    for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
      shares[round] += study->details.fighters[fighter].hp[round] / fmax(most, 1);
    *highest = fmax(*highest, shares[round]);
  }
  const char *side = first->side == SKM_HEROES ? "all heroes" : "all monsters";
  return (Curve){.name = range.first == range.last ? first->name : side,
                 .y = shares,
                 .count = shares ? count : 0,
                 .hue = first->side == SKM_HEROES ? HUE_WIN : HUE_LOSS};
}

static Table hp_table(Document *document, const Curve *curves, size_t count, size_t rounds) {
  Table table = skm_table_of_numbers(document, count + 1);
  skm_table_cell(&table, "after round");
  for (size_t i = 0; i < count; i++)
    skm_table_cell(&table, curves[i].name);
  for (size_t round = 0; round <= rounds; round++) {
    skm_table_cell(&table, skm_count_text(round).text);
    for (size_t i = 0; i < count; i++)
      skm_table_cell(&table, skm_phrase(document, "%s%%", skm_fixed_text(curves[i].y[round] * 100, 1).text));
  }
  return table;
}

void skm_put_hp_section(Document *document, const FightStudy *study) {
  const skm_fight *fight = study->version.fight;
  const Range sides[] = {fight->heroes, {fight->heroes.last + 1, fight->fighter_count - 1}};
  size_t rounds = usual_rounds(&study->details);
  Curve curves[2 * MOST_CURVES_A_SIDE];
  size_t count = 0;
  double highest = 1;
  /* The hp of monsters that chance may never draw would say nothing. */
  int side_count = has_drawn_waves(&study->labels) ? 1 : 2;
  for (const Range *side = sides; side < sides + side_count; side++) {
    bool crowded = side->last - side->first >= MOST_CURVES_A_SIDE;
    for (uint32_t fighter = side->first; fighter <= (crowded ? side->first : side->last); fighter++) {
      curves[count] =
          curve_of(document, study, crowded ? *side : (Range){fighter, fighter}, rounds + 1, &highest);
      /* The two sides start on different dashes, so that a duel's curves differ in more than colour. */
      curves[count++].dash = (int)(fighter - side->first) + (side > sides);
    }
  }
  if (document->out.status != SKM_OK)
    return;
  ChartScale x = skm_scale_of("after round", 0, (double)rounds, false, false);
  x.step = fmax(x.step, 1);
  skm_section_open(document, "hp", "Hp over time",
                   skm_phrase(document, "Means of %s. One that has ended keeps its last hp.",
                              skm_counted(document, study->details.fights, "sampled fight")));
  skm_chart_put_curves(document, curves, count, x,
                       skm_scale_of("hp, of the maximum", 0, highest - 1e-6, true, true));
  skm_section_close(document, hp_table(document, curves, count, rounds));
}
