/* A match's start, hints and review as JSON. */
#include "analysis/match/match.h"
#include "analysis/labels.h"
#include "report/document.h"

static Document open_json(const skm_match *match, const skm_writer *writer) {
  skm_style style = {.size = sizeof style, .layout = SKM_LAYOUT_JSON};
  return skm_document_open(&match->allocator, &style, writer);
}

static skm_status close_json(Document *document, skm_error *error) {
  skm_error failure;
  skm_put(&document->out, "\n");
  return skm_finish(skm_document_close(document, true, &failure), &failure, error);
}

skm_status skm_match_write_start(const skm_match *match, const skm_writer *writer, skm_error *error) {
  Document document = open_json(match, writer);
  ResultLabels labels;
  skm_error failure;
  if (!skm_labels_of(match->fight, &document.arena, &labels, &failure))
    return skm_finish(skm_document_close(&document, false, &failure), &failure, error);
  skm_json_open(&document, NULL, '{');
  skm_json_string(&document, "event", "start");
  skm_json_number(&document, "round", 0);
  skm_json_count(&document, "seed", skm_record_seed(match->record));
  if (labels.subject.caveat_count > 0) {
    skm_json_open(&document, "caveats", '[');
    for (size_t i = 0; i < labels.subject.caveat_count; i++)
      skm_json_string(&document, NULL, labels.subject.caveats[i]);
    skm_json_close(&document, ']');
  }
  skm_json_close(&document, '}');
  return close_json(&document, error);
}

static void put_rating(Document *document, const skm_fight *fight, const char *key,
                       const skm_rating *rating) {
  skm_json_open(document, key, '{');
  skm_json_string(document, "action", skm_fight_name(fight, SKM_KIND_ACTION, rating->choice.action));
  skm_json_string(document, "target", skm_fight_name(fight, SKM_KIND_FIGHTER, rating->choice.target));
  skm_json_number(document, "chance", rating->chance);
  skm_json_number(document, "goal", rating->goal);
  skm_json_number(document, "cost", rating->cost);
  skm_json_number(document, "mix", rating->mix);
  skm_json_bool(document, "estimated", rating->estimated);
  skm_json_close(document, '}');
}

skm_status skm_match_write_ratings(const skm_match *match, const skm_writer *writer, skm_error *error) {
  Document document = open_json(match, writer);
  skm_json_open(&document, NULL, '[');
  const skm_rating *rating = NULL;
  for (int i = 0; (rating = skm_match_rating(match, i)); i++)
    put_rating(&document, match->fight, NULL, rating);
  skm_json_close(&document, ']');
  return close_json(&document, error);
}

skm_status skm_match_write_review(const skm_match *match, const skm_writer *writer, skm_error *error) {
  Document document = open_json(match, writer);
  skm_json_open(&document, NULL, '{');
  skm_json_number(&document, "choices", match->review.choices);
  skm_json_number(&document, "judged", match->review.judged);
  skm_json_bool(&document, "estimated", match->review.estimated);
  skm_json_open(&document, "mistakes", '[');
  const skm_review_mistake *mistake = NULL;
  for (int i = 0; (mistake = skm_match_mistake(match, i)); i++) {
    skm_json_open(&document, NULL, '{');
    skm_json_number(&document, "move", mistake->move);
    skm_json_number(&document, "round", mistake->round);
    skm_json_string(&document, "fighter", skm_fight_name(match->fight, SKM_KIND_FIGHTER, mistake->fighter));
    skm_json_number(&document, "hp", mistake->hp);
    put_rating(&document, match->fight, "made", &mistake->made);
    put_rating(&document, match->fight, "best", &mistake->best);
    skm_json_close(&document, '}');
  }
  skm_json_close(&document, ']');
  skm_json_close(&document, '}');
  return close_json(&document, error);
}
