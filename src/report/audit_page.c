/* An audit as a page, with its difficulty curve. */
#include "report/audit.h"

#include "report/page.h"
#include <math.h>

static void put_item(Document *document, const char *text) {
  skm_put_element(document, "li", text);
}

static void open_section(Document *document, const char *heading, const char *note) {
  skm_put(&document->out, "<section class=\"wide\">\n");
  skm_put_element(document, "h2", heading);
  if (note)
    skm_put_element(document, "p class=\"note\"", note);
}

/* The value that each fight needs, or its chance of a win if nothing is varied. */
static Curve curve_of(Document *document, const skm_audit *audit, const char *name, bool only_bosses) {
  double *x = skm_page_room(document, audit->fight_count, sizeof *x);
  double *y = skm_page_room(document, audit->fight_count, sizeof *y);
  Curve curve = {.name = name, .x = x, .y = y, .hue = only_bosses ? HUE_LOSS : HUE_WIN, .dash = only_bosses};
  for (size_t i = 0; x && y && i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    double value = audit->axis ? fight->value : fight->win;
    bool is_shown =
        only_bosses ? fight->encounter == SKM_ENCOUNTER_BOSS : fight->encounter != SKM_ENCOUNTER_NEVER;
    if (is_shown && !isnan(value) && (fight->met || !audit->axis)) {
      x[curve.count] = (double)i + 1;
      y[curve.count++] = value;
    }
  }
  return curve;
}

static void put_curve(Document *document, const skm_audit *audit) {
  const char *name =
      audit->axis ? skm_phrase(document, "%s needed", skm_axis_name(audit->axis)) : "chance of a win";
  const Curve curves[] = {curve_of(document, audit, name, false),
                          curve_of(document, audit, "from boss to boss", true)};
  if (curves[0].count < 2)
    return;
  double low = 0, high = audit->axis ? 0 : 1;
  for (size_t i = 0; i < curves[0].count; i++) {
    low = fmin(low, curves[0].y[i]);
    high = fmax(high, curves[0].y[i]);
  }
  open_section(document, "The difficulty curve",
               skm_phrase(document, "The fights in the order of the table%s.",
                          audit->axis ? ", without those that miss the target" : ""));
  skm_chart_put_curves(document, curves, curves[1].count > 1 ? 2 : 1,
                       skm_scale_of("row of the table", 1, curves[0].x[curves[0].count - 1], false, false),
                       skm_scale_of(name, low, high, !audit->axis, true));
  skm_put(&document->out, "</section>\n");
}

static void put_table(Document *document, const char *heading, const char *note, Table table) {
  open_section(document, heading, note);
  skm_table_put_html(&table);
  skm_put(&document->out, "</section>\n");
}

void skm_put_audit_page(Document *document, const skm_audit *audit) {
  skm_page_open(document, audit->title, skm_audit_question(document, audit));
  if (audit->note_count > 0) {
    open_section(document, "Who fights", NULL);
    for (size_t i = 0; i < audit->note_count; i++)
      skm_put_element(document, "p", audit->notes[i]);
    skm_put(&document->out, "</section>\n");
  }
  put_curve(document, audit);
  if (audit->remark_count > 0) {
    open_section(document, "Worth a look", NULL);
    skm_put(&document->out, "<ul>\n");
    skm_put_audit_remarks(document, audit, put_item);
    skm_put(&document->out, "</ul>\n</section>\n");
  }
  put_table(document, "Fights", skm_audit_method(document, audit),
            skm_audit_fights_table(document, audit, false));
  if (audit->map_count > 0)
    put_table(document, "Maps", skm_audit_maps_method(document),
              skm_audit_maps_table(document, audit, false));
  if (skm_put_audit_caveats(document, audit, 0, put_item) > 0) {
    open_section(document, "What these figures leave out",
                 "A * in the table marks a fight with caveats of its own.");
    skm_put(&document->out, "<ul class=\"scroll\">\n");
    skm_put_audit_caveats(document, audit, SIZE_MAX, put_item);
    skm_put(&document->out, "</ul>\n</section>\n");
  }
  skm_put_format(&document->out, "</main>\n<footer>Made by Skirmish %s.</footer>\n</body>\n</html>\n",
                 SKM_VERSION);
}
