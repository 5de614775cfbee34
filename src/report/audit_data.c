/* An audit as JSON and CSV. */
#include "report/audit.h"

#include <math.h>

static void put_texts(Document *document, const char *key, const char *const *texts, size_t count) {
  skm_json_open(document, key, '[');
  for (size_t i = 0; i < count; i++)
    skm_json_string(document, NULL, texts[i]);
  skm_json_close(document, ']');
}

/* A listed formula has no number, so it stands as text. */
static void put_verdict(Document *document, bool finished, const skm_error *failure, bool met, double value,
                        const char *label) {
  skm_json_bool(document, "finished", finished);
  if (failure)
    skm_json_string(document, "error", failure->message);
  if (label && isnan(value))
    skm_json_string(document, "value", label);
  else
    skm_json_number(document, "value", value);
  skm_json_bool(document, "met", met);
}

static void put_fight(Document *document, const skm_audit_fight *fight) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "name", fight->name);
  if (fight->id)
    skm_json_count(document, "troop", (uint64_t)fight->id);
  put_verdict(document, fight->finished, fight->failure, fight->met, fight->value, fight->label);
  skm_json_bool(document, "always_met", fight->always_met);
  skm_json_number(document, "win", fight->win);
  skm_json_interval(document, "interval", fight->low, fight->high);
  skm_json_string(document, "method",
                  fight->finished && !fight->failure ? skm_method_name(fight->certainty.method) : NULL);
  skm_json_count(document, "sampled", fight->certainty.fights);
  skm_json_count(document, "unfinished", fight->certainty.unfinished);
  skm_json_number(document, "figure", fight->figure);
  skm_json_number(document, "rounds", fight->rounds);
  skm_json_number(document, "hp_spent", fight->hp_spent);
  skm_json_number(document, "mp_spent", fight->mp_spent);
  skm_json_string(document, "encounter", skm_encounter_word(fight->encounter));
  skm_json_bool(document, "may_be_lost", fight->may_be_lost);
  skm_json_open(document, "places", '[');
  for (const skm_audit_place *place = fight->places; place && place < fight->places + fight->place_count;
       place++) {
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "name", place->name);
    skm_json_number(document, "share", place->share);
    skm_json_count(document, "events", (uint64_t)place->events);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
  put_texts(document, "caveats", fight->caveats, fight->caveat_count);
  skm_json_close(document, '}');
}

static void put_map(Document *document, const skm_audit_map *map) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "name", map->name);
  skm_json_count(document, "map", (uint64_t)map->id);
  put_verdict(document, map->finished, map->failure, map->met, map->value, map->label);
  skm_json_number(document, "lasts", map->lasts);
  skm_json_bool(document, "outlasts", map->outlasts);
  skm_json_count(document, "steps", (uint64_t)map->steps);
  skm_json_number(document, "experience", map->experience);
  skm_json_number(document, "next_value", map->next_value);
  skm_json_number(document, "fights_to_next", map->fights_to_next);
  skm_json_close(document, '}');
}

static void put_remark(Document *document, const skm_audit *audit, const skm_remark *remark) {
  static const char *const kinds[] = {[SKM_REMARK_UNMET] = "unmet",
                                      [SKM_REMARK_ENDLESS] = "endless",
                                      [SKM_REMARK_SPIKE] = "spike",
                                      [SKM_REMARK_PUSHOVER] = "pushover",
                                      [SKM_REMARK_ALWAYS_BEST] = "always_best",
                                      [SKM_REMARK_NEVER_USED] = "never_used"};
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "kind", kinds[remark->kind]);
  skm_json_number(document, "fight", remark->fight == SKM_NONE ? NAN : (double)remark->fight);
  skm_json_string(document, "hero", remark->hero);
  skm_json_string(document, "action", remark->action);
  skm_json_string(document, "text", skm_remark_phrase(document, audit, remark));
  skm_json_close(document, '}');
}

static void open_list(Document *document, const char *key) {
  skm_json_break(document);
  skm_json_open(document, key, '[');
}

void skm_put_audit_json(Document *document, const skm_audit *audit) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "title", audit->title);
  skm_json_string(document, "vary", audit->axis ? skm_axis_name(audit->axis) : NULL);
  skm_json_string(document, "target", audit->target);
  put_texts(document, "notes", audit->notes, audit->note_count);
  open_list(document, "fights");
  for (size_t i = 0; i < audit->fight_count; i++) {
    skm_json_break(document);
    put_fight(document, audit->fights[i]);
  }
  skm_json_close(document, ']');
  open_list(document, "maps");
  for (size_t i = 0; i < audit->map_count; i++) {
    skm_json_break(document);
    put_map(document, audit->maps[i]);
  }
  skm_json_close(document, ']');
  open_list(document, "remarks");
  for (size_t i = 0; i < audit->remark_count; i++) {
    skm_json_break(document);
    put_remark(document, audit, &audit->remarks[i]);
  }
  skm_json_close(document, ']');
  skm_json_close(document, '}');
  skm_put(&document->out, "\n");
}

skm_status skm_audit_write_piece(const skm_audit *audit, uint64_t piece, const skm_writer *writer,
                                 skm_error *error) {
  skm_error failure;
  if (piece >= audit->count)
    return skm_finish(skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "the audit has no piece number %s",
                               skm_count_text(piece).text),
                      &failure, error);
  Document document = skm_document_open(&audit_store(audit)->plan.arena.allocator, NULL, writer);
  if (piece < audit->fight_count)
    put_fight(&document, audit->fights[piece]);
  else
    put_map(&document, audit->maps[piece - audit->fight_count]);
  return skm_document_finish(&document, error);
}

static void put_cell(Document *document, const char *text) {
  skm_put(&document->out, ",");
  skm_put_csv_cell(&document->out, text);
}

void skm_put_audit_csv(Document *document, const skm_audit *audit) {
  skm_put(&document->out, "name,troop,value,met,win,low,high,rounds,hp_spent,mp_spent,unfinished,encounter,"
                          "places,caveats,error\n");
  for (size_t i = 0; i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    const double figures[] = {fight->win,
                              fight->low,
                              fight->high,
                              fight->rounds,
                              fight->hp_spent,
                              fight->mp_spent,
                              (double)fight->certainty.unfinished};
    const char *caveats = "";
    for (size_t j = 0; j < fight->caveat_count; j++)
      caveats = skm_phrase(document, "%s%s%s", caveats, j ? " | " : "", fight->caveats[j]);
    skm_put_csv_cell(&document->out, fight->name);
    skm_csv_number(document, fight->id ? (double)fight->id : NAN);
    if (fight->label && isnan(fight->value))
      put_cell(document, fight->label);
    else
      skm_csv_number(document, fight->value);
    put_cell(document, fight->met ? "true" : "false");
    for (size_t j = 0; j < COUNT_OF(figures); j++)
      skm_csv_number(document, figures[j]);
    put_cell(document, skm_encounter_word(fight->encounter));
    put_cell(document, skm_places_phrase(document, fight, fight->place_count));
    put_cell(document, caveats);
    put_cell(document, fight->failure ? fight->failure->message : "");
    skm_put(&document->out, "\n");
  }
}
