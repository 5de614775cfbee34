/* The distribution of a dice formula, and tables of its mean. */
#include "analysis/roll_table.h"
#include "report/points.h"
#include <math.h>

enum { ROLL_BAR = 30, SHORT_ROLL = 40 };

static const double THIN_TAIL = 5e-5;

static const char *title_phrase(Document *document, const char *formula, const skm_roll_options *options) {
  for (int i = 0; i < options->count; i++)
    formula = skm_phrase(document, "%s%s%s=%s", formula, i > 0 ? ", " : " with ", options->names[i],
                         skm_number_text(options->values[i], 15).text);
  return formula;
}

/* The values from `*first` up to the result. A long list loses the ends that hardly ever come up. */
static int listed_values(const skm_roll *roll, int *first) {
  int end = roll->count;
  *first = 0;
  if (roll->count <= SHORT_ROLL)
    return end;
  for (double tail = roll->values[0].chance; tail < THIN_TAIL && *first + 1 < end;)
    tail += roll->values[++*first].chance;
  while (end - 1 > *first && roll->values[end - 1].at_least < THIN_TAIL)
    end--;
  return end;
}

static skm_digits chance_text(double chance, bool is_certain) {
  const double sliver = 1e-15;
  return skm_chance_text(is_certain ? 1 : fmin(fmax(chance, sliver), 1 - sliver), 2);
}

static void put_text(Document *document, const char *title, const skm_roll *roll) {
  skm_put_line(document, TINT_BOLD, title);
  skm_put_paragraph(document, skm_phrase(document, "Mean %s, deviation %s, from %s to %s.",
                                         skm_mean_text(roll->mean).text, skm_mean_text(roll->deviation).text,
                                         skm_number_text(roll->values[0].value, 10).text,
                                         skm_number_text(roll->values[roll->count - 1].value, 10).text));
  int first = 0;
  int end = listed_values(roll, &first);
  double tallest = 0;
  for (int i = first; i < end; i++)
    tallest = fmax(tallest, roll->values[i].chance);
  Table table = {.document = document, .alignment = "rrrb"};
  skm_table_heading(&table, (const char *const[]){"value", "chance", "at least", ""});
  for (int i = first; i < end; i++) {
    const skm_roll_value *row = &roll->values[i];
    skm_table_cell(&table, skm_number_text(row->value, 10).text);
    skm_table_cell(&table, chance_text(row->chance, roll->count == 1).text);
    skm_table_cell(&table, chance_text(row->at_least, i == 0).text);
    skm_table_tinted(&table, TINT_WIN, skm_bar(document, row->chance / tallest, ROLL_BAR));
  }
  skm_table_put_spaced(table);
  if (end - first == roll->count)
    return;
  skm_put(&document->out, "\n");
  skm_put_paragraph(
      document,
      skm_phrase(document,
                 "Not listed: %s at the ends, with less than 0.01%% in all. CSV and JSON list them.",
                 skm_counted(document, (uint64_t)(roll->count - (end - first)), "value")));
}

static void put_json(Document *document, const skm_roll *roll) {
  skm_json_open(document, NULL, '{');
  skm_json_number(document, "mean", roll->mean);
  skm_json_number(document, "deviation", roll->deviation);
  skm_json_open(document, "values", '[');
  for (const skm_roll_value *row = roll->values; row < roll->values + roll->count; row++) {
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_number(document, "value", row->value);
    skm_json_number(document, "chance", row->chance);
    skm_json_number(document, "at_least", row->at_least);
    skm_json_close(document, '}');
  }
  skm_put(&document->out, "]}\n");
}

static void put_csv(Document *document, const skm_roll *roll) {
  skm_put(&document->out, "value,chance,at_least\n");
  for (const skm_roll_value *row = roll->values; row < roll->values + roll->count; row++) {
    skm_put_json_number(&document->out, row->value);
    skm_csv_number(document, row->chance);
    skm_csv_number(document, row->at_least);
    skm_put(&document->out, "\n");
  }
}

skm_status skm_roll_write(const char *formula, const skm_roll_options *options, const skm_roll *roll,
                          const skm_style *style, const skm_writer *writer, skm_error *error) {
  skm_roll_options given;
  skm_options_read(&given, sizeof given, options);
  skm_allocator allocator = skm_allocator_or_default(given.allocator);
  Document document = skm_document_open(&allocator, style, writer);
  if (document.style.layout == SKM_LAYOUT_JSON)
    put_json(&document, roll);
  else if (document.style.layout == SKM_LAYOUT_CSV)
    put_csv(&document, roll);
  else
    put_text(&document, title_phrase(&document, formula, &given), roll);
  return skm_document_finish(&document, error);
}

static void put_table_text(Document *document, const WorkPlan *plan, const skm_roll_table *rolls) {
  double largest = 0;
  for (size_t point = 0; point < rolls->count; point++)
    largest = fmax(largest, fabs(rolls->means[point]));
  char alignment[MOST_AXES + 4] = "";
  Table table = {.document = document, .alignment = alignment, .has_heading = true};
  for (uint32_t column = 0; column < plan->axis_count + 3; column++)
    alignment[column] = column < plan->axis_count + 2 ? 'r' : 'b';
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    skm_table_tinted(&table, TINT_FAINT, plan->axes[axis].name);
  skm_table_tinted(&table, TINT_FAINT, "mean");
  skm_table_tinted(&table, TINT_FAINT, "deviation");
  skm_table_cell(&table, "");
  for (size_t point = 0; point < rolls->count; point++) {
    for (uint32_t axis = 0; axis < plan->axis_count; axis++)
      skm_table_cell(&table,
                     skm_axis_phrase(document, &plan->axes[axis], skm_plan_position(plan, point, axis)));
    double mean = rolls->means[point];
    /* Means within 1 are most likely chances, which need more places. */
    skm_table_cell(
        &table, (largest <= 1 && fabs(mean) >= 0.001 ? skm_fixed_text(mean, 4) : skm_mean_text(mean)).text);
    skm_table_cell(&table, skm_mean_text(rolls->deviations[point]).text);
    skm_table_tinted(&table, mean < 0 ? TINT_LOSS : TINT_WIN,
                     skm_bar(document, largest > 0 ? fabs(mean) / largest : 0, ROLL_BAR));
  }
  skm_put_line(document, TINT_BOLD, rolls->formula);
  skm_table_put_spaced(table);
}

static void put_table_json(Document *document, const WorkPlan *plan, const skm_roll_table *rolls) {
  skm_json_open(document, NULL, '{');
  skm_json_open(document, "vary", '[');
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    skm_json_string(document, NULL, plan->axes[axis].name);
  skm_json_close(document, ']');
  skm_json_open(document, "points", '[');
  for (size_t point = 0; point < rolls->count; point++) {
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_put_values_member(document, plan, point);
    skm_json_number(document, "mean", rolls->means[point]);
    skm_json_number(document, "deviation", rolls->deviations[point]);
    skm_json_close(document, '}');
  }
  skm_put(&document->out, "]}\n");
}

static void put_table_csv(Document *document, const WorkPlan *plan, const skm_roll_table *rolls) {
  for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
    skm_put_csv_cell(&document->out, plan->axes[axis].name);
    skm_put(&document->out, ",");
  }
  skm_put(&document->out, "mean,deviation\n");
  for (size_t point = 0; point < rolls->count; point++) {
    for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
      skm_put(&document->out, axis > 0 ? "," : "");
      skm_put_axis_cell(document, &plan->axes[axis], skm_plan_position(plan, point, axis));
    }
    skm_csv_number(document, rolls->means[point]);
    skm_csv_number(document, rolls->deviations[point]);
    skm_put(&document->out, "\n");
  }
}

skm_status skm_roll_table_write(const skm_roll_table *table, const skm_style *style, const skm_writer *writer,
                                skm_error *error) {
  const WorkPlan *plan = &((const RollTable *)table)->plan;
  Document document = skm_document_open(&plan->arena.allocator, style, writer);
  if (document.style.layout == SKM_LAYOUT_JSON)
    put_table_json(&document, plan, table);
  else if (document.style.layout == SKM_LAYOUT_CSV)
    put_table_csv(&document, plan, table);
  else
    put_table_text(&document, plan, table);
  return skm_document_finish(&document, error);
}
