#include "report/page.h"

#include "base/lists.h"
#include "report/caveats.h"
#include "report/details.h"
#include "report/encounter.h"
#include "report/odds.h"
#include "report/wording.h"
#include <math.h>
#include <string.h>

enum { PAGE_BINS = 24, MOST_BARS = 8, MOST_MEASURE_CHARTS = 12 };

static const char style_sheet[] = {
#include "embedded/src/report/page.css.inc"
};

void skm_put_element(Document *document, const char *start, const char *text) {
  skm_put_format(&document->out, "<%s>", start);
  skm_put_html(&document->out, text);
  skm_put_format(&document->out, "</%.*s>\n", (int)strcspn(start, " "), start);
}

void skm_section_open(Document *document, const char *id, const char *heading, const char *note) {
  skm_put_format(&document->out, "<section id=\"%s\">\n", id);
  skm_put_element(document, "h2", heading);
  if (note)
    skm_put_element(document, "p class=\"note\"", note);
}

void skm_section_close(Document *document, Table numbers) {
  if (numbers.cells.count > 0) {
    skm_put(&document->out, "<details><summary>The numbers</summary>\n");
    skm_table_put_html(&numbers);
    skm_put(&document->out, "</details>\n");
  }
  skm_put(&document->out, "</section>\n");
}

void *skm_page_room(Document *document, size_t count, size_t item_size) {
  void *room = skm_arena_allocate(&document->arena, count, item_size);
  if (!room)
    document->out.status = SKM_NO_MEMORY;
  return room;
}

void skm_page_open(Document *document, const char *title, const char *note) {
  skm_put(&document->out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                          "style-src 'unsafe-inline'\">\n");
  skm_put_element(document, "title", title);
  skm_put_format(&document->out, "<style>\n%s</style>\n</head>\n<body>\n", style_sheet);
  skm_chart_put_patterns(document);
  skm_put(&document->out, "<header>\n");
  skm_put_element(document, "h1", title);
  skm_put_element(document, "p class=\"note\"", note);
  skm_put(&document->out, "</header>\n<main>\n");
}

static const char *roster_phrase(Document *document, const Edit *edit) {
  return skm_phrase(document, "other %s than the file's", edit->number == SKM_HEROES ? "heroes" : "monsters");
}

/* What was changed from the file, in the order of the changes; "" if nothing was. */
static const char *edits_phrase(Document *document, const Model *model) {
  static const char *const ways[] = {"by the written tactics", "at random", "perfectly"};
  const char *phrase = "";
  for (const Edit *edit = model->latest_edit; edit; edit = edit->earlier) {
    const char *change = NULL;
    if (edit->kind == EDIT_SET && edit->word_count == 2)
      change = skm_phrase(document, "%s=%s", edit->words[0], edit->words[1]);
    else if (edit->kind == EDIT_TACTICS && edit->word_count == 1)
      change = skm_phrase(document, "%s playing %s", edit->words[0], ways[edit->number]);
    else if (edit->kind == EDIT_ROSTER)
      change = roster_phrase(document, edit);
    if (change)
      phrase = skm_phrase(document, "%s%s%s", change, *phrase ? ", " : "", phrase);
  }
  return *phrase ? skm_phrase(document, " With %s.", phrase) : "";
}

static void put_table(Table table) {
  if (table.cells.count > 0)
    skm_table_put_html(&table);
}

static void put_waves(Document *document, const FightStudy *study) {
  Table table = skm_waves_table(document, &study->labels, study->version.odds, true);
  if (table.cells.count == 0)
    return;
  skm_put(&document->out, "<section id=\"waves\" class=\"wide\">\n");
  skm_put_element(document, "h2", "Wave by wave");
  skm_put_element(document, "p class=\"note\"", skm_waves_meaning(&study->labels));
  put_table(table);
  skm_put(&document->out, "</section>\n");
}

static void put_verdict(Document *document, const FightStudy *study) {
  const skm_odds *odds = study->version.odds;
  const double chances[] = {odds->win, odds->loss, odds->draw};
  Bar parts[SKM_FIGURE_ROUNDS];
  Table table = {.document = document, .alignment = "lr"};
  skm_table_heading(&table, (const char *const[]){"outcome", "chance"});
  for (int outcome = 0; outcome < SKM_FIGURE_ROUNDS; outcome++) {
    skm_digits text = skm_figure_text(chances, outcome, skm_certainty_of(odds), 2);
    parts[outcome] = (Bar){skm_figure_name(NULL, outcome), skm_phrase(document, "%s", text.text),
                           chances[outcome], (Hue)outcome};
    skm_table_cell(&table, parts[outcome].label);
    skm_table_cell(&table, text.text);
  }
  skm_put(&document->out, "<section id=\"verdict\" class=\"wide\">\n<p class=\"verdict\">The heroes win ");
  bool wide = skm_is_wide(odds);
  bool is_rough = odds->method != SKM_METHOD_EXACT && odds->win > 0.001 && odds->win < 0.999 && !wide;
  skm_digits win = skm_figure_text(chances, SKM_FIGURE_WIN, skm_certainty_of(odds), 1);
  skm_put(&document->out, is_rough ? "about <b>" : "<b>");
  skm_put_html(&document->out, wide ? skm_bounds_phrase(document, odds) : win.text);
  skm_put(&document->out, "</b> of fights.</p>\n");
  if (study->labels.subject.goal)
    skm_put_element(document, "p class=\"verdict\"", skm_goal_phrase(document, &study->labels.subject, odds));
  if (wide)
    skm_put_element(document, "p", skm_wide_phrase(document, odds));
  skm_put_caveats_html(document, &study->labels.subject);
  const char *opening = skm_opening_phrase(document, &study->labels, odds);
  skm_put_element(document, "p",
                  skm_phrase(document, "%s%s%s", skm_length_phrase(document, odds),
                             opening ? skm_phrase(document, " Best opening: %s.", opening) : "",
                             edits_phrase(document, study->version.fight->model)));
  skm_chart_put_shares(document, parts, COUNT_OF(parts));
  put_table(skm_encounter_table(document, &study->labels, odds));
  skm_put_element(document, "p class=\"note\"", skm_method_phrase(document, odds));
  skm_section_close(document, table);
}

static void put_distribution(Document *document, const skm_details *details, const char *id,
                             const char *heading, const char *note, const char *name,
                             skm_distribution distribution) {
  Histogram histogram = skm_histogram_of(document, distribution, PAGE_BINS, details);
  if (histogram.count == 0)
    return;
  skm_section_open(document, id, heading, note);
  skm_chart_put_histogram(document, histogram, name);
  skm_section_close(document, skm_histogram_table(document, histogram, name));
}

static void put_measures(Document *document, const FightStudy *study) {
  const skm_odds *odds = study->version.odds;
  int count = (int)study->labels.measures.count;
  int charted = 0;
  for (int measure = 0; measure < count; measure++) {
    if (skm_is_encounter_measure(&study->labels, measure) || ++charted > MOST_MEASURE_CHARTS)
      continue;
    const char *name = study->labels.measures.names[measure].text;
    double if_win = skm_odds_measure_if_win(odds, measure);
    const char *note =
        skm_phrase(document, "%s on average%s. %s",
                   skm_bounded_mean_phrase(document, skm_odds_measure(odds, measure),
                                           skm_odds_measure_error(odds, measure)),
                   isnan(if_win) ? "" : skm_phrase(document, ", and %s in a win", skm_mean_text(if_win).text),
                   skm_spread_method_phrase(document, &study->details));
    put_distribution(document, &study->details, skm_phrase(document, "measure-%d", measure + 1),
                     skm_phrase(document, "%s at the end", name), note, name,
                     study->details.measures[measure]);
  }
  if (charted > MOST_MEASURE_CHARTS) {
    skm_section_open(document, "measures", "All measures", NULL);
    skm_section_close(document, skm_means_table(document, &study->labels, odds));
  }
}

static void put_skill_gap(Document *document, const skm_subject *subject, const SkillGap *gap) {
  static const skm_tactics order[] = {SKM_TACTICS_RANDOM, SKM_TACTICS_WRITTEN, SKM_TACTICS_BEST};
  static const char *const names[] = {"written tactics", "random play", "perfect play"};
  Bar bars[COUNT_OF(order)];
  double highest = subject->goal ? 0 : 1;
  size_t count = 0;
  Table table = {.document = document, .alignment = "lrl"};
  for (size_t i = 0; i < COUNT_OF(order); i++) {
    skm_certainty certainty = gap->certainty[order[i]];
    double value = gap->values[order[i]];
    if (isnan(value))
      continue;
    if (count == 0)
      skm_table_heading(
          &table, (const char *const[]){"the heroes use", subject->figures[subject->main_figure], "method"});
    bool stood_in = order[i] == SKM_TACTICS_BEST && certainty.method == SKM_METHOD_SEARCHED;
    const char *text = skm_phrase(
        document, "%s%s", skm_certainty_mark(certainty),
        (subject->goal ? skm_mean_text(value) : skm_likelihood_text(value, NAN, certainty, 1)).text);
    FigureRange range = gap->ranges[order[i]];
    if (!subject->goal && range.high - range.low >= WIDE_RANGE)
      text = skm_range_phrase(document, range.low, range.high);
    highest = fmax(highest, value);
    bars[count] = (Bar){stood_in ? "strong play (searched)" : names[order[i]], text, value, HUE_WIN};
    skm_table_cell(&table, bars[count++].label);
    skm_table_cell(&table, text);
    skm_table_cell(&table, skm_method_name(certainty.method));
  }
  const char *note = "The heroes have no choices to make, so skill plays no part.";
  if (count > 0)
    note = skm_phrase(document, "From %s to %s, the %s moves by %s%s.", bars[0].label, bars[count - 1].label,
                      skm_main_figure_words(subject),
                      skm_change_text(bars[count - 1].value - bars[0].value, subject->main_figure).text,
                      subject->goal ? "" : " points");
  skm_section_open(document, "skill", "The skill gap", note);
  if (count > 0)
    skm_chart_put_bars(document, bars, count,
                       skm_scale_of(skm_main_figure_words(subject), 0, highest, !subject->goal, true));
  skm_section_close(document, table);
}

/* Keeps the largest bars, in falling order. */
static void offer_bar(Bar *bars, size_t *count, Bar bar) {
  size_t place = *count < MOST_BARS ? (*count)++ : MOST_BARS;
  for (; place > 0 && bars[place - 1].value < bar.value; place--)
    if (place < MOST_BARS)
      bars[place] = bars[place - 1];
  if (place < MOST_BARS)
    bars[place] = bar;
}

static const char *shown_phrase(Document *document, size_t shown, size_t total) {
  return shown < total ? skm_phrase(document, " The chart has the top %d; the table has all.", (int)shown)
                       : "";
}

static void put_actions(Document *document, const FightStudy *study) {
  Bar bars[MOST_BARS];
  size_t count = 0;
  UseRows rows = skm_action_rows(document, study);
  for (size_t i = 0; i < rows.count; i++) {
    const UseRow *row = &rows.items[i];
    double share = skm_damage_share(&study->details, row->side, row->figures.damage);
    const char *text =
        skm_phrase(document, "%s%s", skm_mean_text(row->figures.uses).text,
                   share > 0 ? skm_phrase(document, " (%s)", skm_chance_text(share, 0).text) : "");
    offer_bar(bars, &count,
              (Bar){skm_phrase(document, "%s: %s", row->who, row->what), text, row->figures.uses,
                    row->side == SKM_HEROES ? HUE_WIN : HUE_LOSS});
  }
  skm_section_open(document, "actions", "Action use",
                   skm_phrase(document, "In brackets, the share of its side's damage. %s%s",
                              skm_actions_method_phrase(document, &study->details),
                              shown_phrase(document, count, rows.count)));
  if (count > 0)
    skm_chart_put_bars(document, bars, count, skm_scale_of("uses in a fight", 0, bars[0].value, false, true));
  skm_section_close(document, skm_actions_table(document, study));
}

static void put_worths(Document *document, const skm_details *details) {
  Bar bars[MOST_BARS];
  size_t count = details->worth_count < MOST_BARS ? details->worth_count : MOST_BARS;
  const skm_subject *subject = details->subject;
  double low = 0;
  double high = 0;
  for (size_t i = 0; i < count; i++) {
    const skm_worth *worth = &details->worths[i];
    bool is_noise = details->worth_certainty.method != SKM_METHOD_EXACT && !worth->significant;
    bars[i] = (Bar){skm_phrase(document, "%s %s", worth->name, skm_step_phrase(document, worth)),
                    skm_phrase(document, "%s", skm_change_text(worth->change, subject->main_figure).text),
                    worth->change * (subject->goal ? 1 : 100), worth->change > 0 ? HUE_WIN : HUE_LOSS};
    bars[i].hue = is_noise ? HUE_DRAW : bars[i].hue;
    low = fmin(low, bars[i].value);
    high = fmax(high, bars[i].value);
  }
  skm_section_open(
      document, "worth", "What one more point is worth",
      skm_phrase(document, "%s%s%s", skm_worths_method_phrase(document, details),
                 details->worth_certainty.method != SKM_METHOD_EXACT ? " Grey may be no change at all." : "",
                 shown_phrase(document, count, details->worth_count)));
  if (count > 0)
    skm_chart_put_bars(document, bars, count,
                       skm_scale_of(subject->goal ? "change in the mean of the goal"
                                                  : "change in the chance of a win, in points",
                                    low, fmax(high, low + 0.01), false, true));
  skm_section_close(document, skm_worths_table(document, details));
}

static void put_survival(Document *document, const FightStudy *study) {
  Bar bars[MOST_BARS];
  size_t total = (size_t)skm_listed_survivors(&study->labels);
  size_t count = total < MOST_BARS ? total : MOST_BARS;
  for (int index = 0; index < (int)count; index++) {
    const skm_fighter *fighter = fighter_in(&study->labels, index);
    bars[index] = (Bar){
        fighter->name,
        skm_phrase(document, "%s",
                   skm_part_text(study->version.odds, skm_odds_survives(study->version.odds, index), 2).text),
        skm_odds_survives(study->version.odds, index), fighter->side == SKM_HEROES ? HUE_WIN : HUE_LOSS};
  }
  skm_section_open(document, "survival", "Who survives",
                   count < total ? "The chart has the first few; the table has all." : NULL);
  skm_chart_put_bars(document, bars, count, skm_scale_of("chance of having hp at the end", 0, 1, true, true));
  skm_section_close(document, skm_survival_table(document, &study->labels, study->version.odds));
}

static void put_story(Document *document, const SampleStory *story) {
  skm_section_open(document, "story", "A sample fight", "One of the ways that it can go, blow by blow.");
  skm_put(&document->out, "<div class=\"scroll\" tabindex=\"0\"><ol class=\"story\">\n");
  for (const skm_line *line = story->lines; line < END_OF(story->lines, story->count); line++) {
    skm_put_format(&document->out, "<li class=\"depth%d\">", line->depth);
    skm_put_html(&document->out, line->text);
    if (*line->why) {
      skm_put(&document->out, " ");
      skm_put_element(document, "small", line->why);
    }
    skm_put(&document->out, "</li>\n");
  }
  if (story->is_cut)
    skm_put_element(document, "li class=\"depth0\"", "The rest is left out.");
  skm_put(&document->out, "</ol></div>\n</section>\n");
}

void skm_put_page(Document *document, const PageContents *page) {
  const FightStudy *study = page->study;
  skm_page_open(document, study->labels.subject.title, skm_sides_phrase(document, &study->labels));
  put_verdict(document, study);
  put_waves(document, study);
  put_distribution(document, &study->details, "rounds", "How long it lasts",
                   skm_phrase(document, "The round in which the fight ends. %s",
                              skm_rounds_method_phrase(document, &study->details)),
                   "round", study->details.rounds);
  skm_put_hp_section(document, study);
  if (page->plot.plan)
    skm_put_plot_section(&page->plot);
  put_skill_gap(document, &study->labels.subject, &page->gap);
  put_actions(document, study);
  put_worths(document, &study->details);
  put_survival(document, study);
  put_measures(document, study);
  put_story(document, &page->story);
  skm_put_format(&document->out,
                 "</main>\n<footer>Made by Skirmish %s with seed %llu. A ~ marks a figure that is not "
                 "exact.</footer>\n</body>\n</html>\n",
                 SKM_VERSION, (unsigned long long)page->seed);
}
