#include "base/lists.h"
#include "report/audit.h"

#include "report/wording.h"
#include <math.h>

enum { NAME_COLUMNS = 20, PLACE_COLUMNS = 14, MOST_LISTED = 12, MOST_FIGHTS_NAMED = 3 };

static const char *axis_name(const skm_audit *audit) {
  return audit->axis ? skm_axis_name(audit->axis) : "";
}

const char *skm_audit_question(Document *document, const skm_audit *audit) {
  if (!audit->axis)
    return skm_phrase(document, "Whether each fight meets the target %s.", audit->target);
  skm_digits first, last;
  return skm_phrase(document, "The %s at which each fight meets the target %s, from %s to %s.",
                    axis_name(audit), audit->target, skm_axis_label(audit->axis, 0, &first),
                    skm_axis_label(audit->axis, skm_axis_count(audit->axis) - 1, &last));
}

const char *skm_audit_method(Document *document, const skm_audit *audit) {
  uint64_t fewest = UINT64_MAX, most = 0;
  bool is_learned = false;
  for (size_t i = 0; i < audit->fight_count; i++) {
    skm_certainty certainty = audit->fights[i]->certainty;
    fewest = certainty.fights && certainty.fights < fewest ? certainty.fights : fewest;
    most = certainty.fights > most ? certainty.fights : most;
    is_learned |= certainty.method == SKM_METHOD_SEARCHED;
  }
  const char *spent = "hp and mp are the shares that the heroes spend on a win.";
  if (most == 0)
    return skm_phrase(document, "Chances are solved. %s", spent);
  return skm_phrase(document, "%s A chance with ±, < or > is a 95%% interval, and rests on %s%s fights%s%s.",
                    spent, fewest < most ? skm_phrase(document, "%s to ", skm_count_text(fewest).text) : "",
                    skm_count_text(most).text,
                    audit->axis ? ", so a value near the edge may be off by a step" : "",
                    is_learned ? ". A learned player stood in for perfect play" : "");
}

const char *skm_audit_maps_method(Document *document) {
  return skm_phrase(document,
                    "Each map's random encounters, at the value that its hardest troop needs. The party "
                    "keeps its hp, mp and items and loses its states, and sensible heroes heal up between "
                    "fights. It lasts so many fights on average, counting up to %d.",
                    LONGEST_RUN);
}

const char *skm_encounter_word(skm_encounter encounter) {
  static const char *const words[] = {[SKM_ENCOUNTER_UNKNOWN] = "unknown",
                                      [SKM_ENCOUNTER_RANDOM] = "random",
                                      [SKM_ENCOUNTER_EVENT] = "event",
                                      [SKM_ENCOUNTER_BOSS] = "boss",
                                      [SKM_ENCOUNTER_NEVER] = "never"};
  return words[encounter];
}

static const char *percent(Document *document, double share) {
  return isnan(share) ? "-" : skm_phrase(document, "%s%%", skm_fixed_text(100 * fmax(0, share), 0).text);
}

const char *skm_places_phrase(Document *document, const skm_audit_fight *fight, size_t most) {
  const char *text = "";
  for (size_t i = 0; i < fight->place_count && i < most; i++) {
    const skm_audit_place *place = &fight->places[i];
    text = skm_phrase(document, "%s%s%s%s%s", text, i ? ", " : "", place->name,
                      place->share > 0 ? skm_phrase(document, " %s", percent(document, place->share)) : "",
                      place->events > 1 ? skm_phrase(document, " x%d", place->events) : "");
  }
  return fight->place_count > most ? skm_phrase(document, "%s +%zu", text, fight->place_count - most) : text;
}

static const char *cut(Document *document, const char *text, int columns) {
  if (skm_text_width(text) <= columns)
    return text;
  size_t size = 0;
  for (size_t end = 1; skm_text_width(skm_phrase(document, "%.*s", (int)size, text)) < columns - 2; end++)
    size = (text[end] & 0xC0) == 0x80 ? size : end; /* never within a character */
  return skm_phrase(document, "%.*s…", (int)size, text);
}

static const char *first_place(Document *document, const skm_audit_fight *fight) {
  if (fight->place_count == 0)
    return "";
  skm_audit_place place = fight->places[0];
  place.name = cut(document, place.name, PLACE_COLUMNS);
  return skm_places_phrase(document, &(skm_audit_fight){.places = &place, .place_count = fight->place_count},
                           1);
}

static const char *win_phrase(Document *document, const skm_audit_fight *fight) {
  if (fight->certainty.method == SKM_METHOD_EXACT)
    return skm_phrase(document, "%s", skm_likelihood_text(fight->win, NAN, fight->certainty, 1).text);
  if (fight->win >= 1)
    return skm_phrase(document, ">%s", percent(document, floor(100 * fight->low) / 100));
  if (fight->win <= 0)
    return skm_phrase(document, "<%s", percent(document, ceil(100 * fight->high) / 100));
  return skm_phrase(document, "%s ±%s", percent(document, fight->win),
                    skm_fixed_text(ceil(50 * (fight->high - fight->low)), 0).text);
}

static const char *value_phrase(const skm_audit *audit, bool finished, const skm_error *failure, bool met,
                                const char *label) {
  if (!finished || failure)
    return finished ? "failed" : "...";
  if (!audit->axis)
    return met ? "yes" : "no";
  return met && label ? label : "none";
}

Table skm_audit_fights_table(Document *document, const skm_audit *audit, bool is_narrow) {
  bool has_places = audit->fights[0]->encounter != SKM_ENCOUNTER_UNKNOWN;
  Table table = {.document = document, .alignment = has_places ? "rlrrrrrll" : "rlrrrrr"};
  skm_table_heading(&table, (const char *[]){"#", "fight", audit->axis ? axis_name(audit) : "met", "win",
                                             "rounds", "hp", "mp", "met as", "where"});
  for (size_t i = 0; i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    bool is_known = fight->finished && !fight->failure;
    skm_table_tinted(&table, TINT_FAINT, skm_count_text(fight->id ? (uint64_t)fight->id : i + 1).text);
    skm_table_cell(&table, skm_phrase(document, "%s%s",
                                      is_narrow ? cut(document, fight->name, NAME_COLUMNS) : fight->name,
                                      skm_audit_has_own_caveat(audit, i) ? " *" : ""));
    skm_table_tinted(&table, fight->met ? TINT_BOLD : TINT_LOSS,
                     value_phrase(audit, fight->finished, fight->failure, fight->met, fight->label));
    skm_table_cell(&table, is_known ? win_phrase(document, fight) : "-");
    skm_table_cell(&table, isnan(fight->rounds) ? "-" : skm_fixed_text(fight->rounds, 1).text);
    skm_table_cell(&table, percent(document, fight->hp_spent));
    skm_table_cell(&table, percent(document, fight->mp_spent));
    if (!has_places)
      continue;
    skm_table_tinted(&table, fight->encounter == SKM_ENCOUNTER_BOSS ? TINT_NOTICE : TINT_PLAIN,
                     fight->may_be_lost ? "may lose" : skm_encounter_word(fight->encounter));
    skm_table_cell(&table, is_narrow ? first_place(document, fight)
                                     : skm_places_phrase(document, fight, MOST_FIGHTS_NAMED));
  }
  return table;
}

Table skm_audit_maps_table(Document *document, const skm_audit *audit, bool is_narrow) {
  Table table = {.document = document, .alignment = "lrrrrl"};
  skm_table_heading(
      &table, (const char *[]){"map", axis_name(audit), "lasts", "steps", "exp", "to the next map's level"});
  for (size_t i = 0; i < audit->map_count; i++) {
    const skm_audit_map *map = audit->maps[i];
    skm_table_cell(&table, is_narrow ? cut(document, map->name, NAME_COLUMNS) : map->name);
    skm_table_tinted(&table, map->met ? TINT_BOLD : TINT_LOSS,
                     value_phrase(audit, map->finished, map->failure, map->met, map->label));
    if (map->outlasts)
      skm_table_cell(&table, skm_phrase(document, "%d+", LONGEST_RUN));
    else
      skm_table_cell(&table, isnan(map->lasts) ? "-" : skm_fixed_text(map->lasts, 1).text);
    skm_table_cell(&table, skm_count_text((uint64_t)map->steps).text);
    skm_table_cell(&table, skm_fixed_text(map->experience, 0).text);
    if (isnan(map->fights_to_next))
      skm_table_cell(&table, "-");
    else
      skm_table_cell(&table, skm_phrase(document, "%s to %s",
                                        map->fights_to_next >= 0 && map->fights_to_next < 1e15
                                            ? skm_counted(document, (uint64_t)map->fights_to_next, "fight")
                                            : "no way",
                                        skm_number_text(map->next_value, 6).text));
  }
  return table;
}

static const char *fight_phrase(Document *document, const skm_audit *audit, size_t index) {
  const skm_audit_fight *fight = audit->fights[index];
  return skm_phrase(document, "%s (#%zu)", fight->name, fight->id ? (size_t)fight->id : index + 1);
}

static const char *at_value(Document *document, const skm_audit *audit, const skm_audit_fight *fight) {
  return fight->label ? skm_phrase(document, " at %s %s", axis_name(audit), fight->label) : "";
}

const char *skm_remark_phrase(Document *document, const skm_audit *audit, const skm_remark *remark) {
  if (remark->kind == SKM_REMARK_NEVER_USED)
    return skm_phrase(document, "%s was never chosen, in %s.", remark->action,
                      skm_counted(document, (uint64_t)remark->amount, "fight"));
  if (remark->kind == SKM_REMARK_ALWAYS_BEST)
    return skm_phrase(document, "%s is nearly always best for %s: %s of the moves.", remark->action,
                      remark->hero, percent(document, remark->amount));
  const skm_audit_fight *fight = audit->fights[remark->fight];
  const char *name = fight_phrase(document, audit, (size_t)remark->fight),
             *value = at_value(document, audit, fight);
  switch (remark->kind) {
  case SKM_REMARK_UNMET:
    if (fight->win == 0)
      return skm_phrase(document, "%s was never won%s%s.", name, *value ? ", even" : "", value);
    return skm_phrase(document, "%s misses the target, and is won %s of the time%s.", name,
                      percent(document, fight->win), value);
  case SKM_REMARK_ENDLESS:
    return skm_phrase(document, "%s goes on and on: %s of its fights%s reached the limit on turns.", name,
                      percent(document, remark->amount), value);
  case SKM_REMARK_SPIKE:
    return skm_phrase(document, "%s is a spike: it needs %s %s, after at most %s before it.", name,
                      axis_name(audit), fight->label, skm_number_text(remark->amount, 6).text);
  default: return skm_phrase(document, "%s was never lost%s%s.", name, *value ? ", even" : "", value);
  }
}

/* The subjects of all remarks of a kind, as a list; NULL unless there are several. */
static const char *gather(Document *document, const skm_audit *audit, skm_remark_kind kind) {
  const char *text = "";
  size_t count = 0;
  for (const skm_remark *remark = audit->remarks; remark < END_OF(audit->remarks, audit->remark_count);
       remark++)
    if (remark->kind == kind && count++ < MOST_LISTED)
      text =
          skm_phrase(document, "%s%s%s", text, *text ? ", " : "",
                     remark->action ? remark->action : fight_phrase(document, audit, (size_t)remark->fight));
  if (count > MOST_LISTED)
    return skm_phrase(document, "%s and %zu more", text, count - MOST_LISTED);
  return count > MOST_FIGHTS_NAMED ? text : NULL;
}

void skm_put_audit_remarks(Document *document, const skm_audit *audit, AuditItemFn put) {
  static const char *const headings[] = {[SKM_REMARK_UNMET] = "These miss the target at every value",
                                         [SKM_REMARK_ENDLESS] = "These often reached the limit on turns",
                                         [SKM_REMARK_PUSHOVER] =
                                             "These were never lost, even at the first value",
                                         [SKM_REMARK_NEVER_USED] = "These were never chosen"};
  for (size_t kind = 0; kind < COUNT_OF(headings); kind++) {
    const char *list = headings[kind] ? gather(document, audit, (skm_remark_kind)kind) : NULL;
    if (list)
      put(document, skm_phrase(document, "%s: %s.", headings[kind], list));
    for (size_t i = 0; i < audit->remark_count && !list; i++)
      if (audit->remarks[i].kind == kind)
        put(document, skm_remark_phrase(document, audit, &audit->remarks[i]));
  }
}

static bool has_caveat(const skm_audit_fight *fight, const char *caveat) {
  for (size_t i = 0; i < fight->caveat_count; i++)
    if (strcmp(fight->caveats[i], caveat) == 0)
      return true;
  return false;
}

bool skm_audit_has_own_caveat(const skm_audit *audit, size_t index) {
  const skm_audit_fight *fight = audit->fights[index];
  for (size_t i = 0; i < fight->caveat_count; i++)
    for (size_t other = 0; other < audit->fight_count; other++)
      if (!audit->fights[other]->failure && !has_caveat(audit->fights[other], fight->caveats[i]))
        return true;
  return false;
}

static const char *bearers_phrase(Document *document, const skm_audit *audit, const char *caveat) {
  const char *text = "";
  size_t count = 0, sound = 0;
  for (size_t i = 0; i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    sound += !fight->failure || has_caveat(fight, caveat);
    if (has_caveat(fight, caveat) && count++ < MOST_FIGHTS_NAMED)
      text = skm_phrase(document, "%s%s#%zu", text, *text ? ", " : "", fight->id ? (size_t)fight->id : i + 1);
  }
  if (count == sound)
    return "all";
  return count > MOST_FIGHTS_NAMED ? skm_phrase(document, "%s +%zu", text, count - MOST_FIGHTS_NAMED) : text;
}

/* Each fight's worst comes first, then each one's second worst, and so on. */
size_t skm_put_audit_caveats(Document *document, const skm_audit *audit, size_t most, AuditItemFn put) {
  NameTable seen = {0};
  bool has_more = true;
  for (size_t rank = 0; has_more; rank++) {
    has_more = false;
    for (size_t i = 0; i < audit->fight_count; i++) {
      if (rank >= audit->fights[i]->caveat_count)
        continue;
      has_more = true;
      const char *caveat = audit->fights[i]->caveats[rank];
      uint32_t count = seen.count;
      if (skm_names_add(&seen, &document->arena, (Name){caveat, caveat}) == SKM_NONE)
        document->out.status = SKM_NO_MEMORY;
      if (seen.count > count && count < most)
        put(document, skm_phrase(document, "%s: %s", bearers_phrase(document, audit, caveat), caveat));
    }
  }
  return seen.count;
}
