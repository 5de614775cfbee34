/* The equipment that the options offer an actor, and the choice among it. */
#include "import/rpgmaker/game.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 60 };

/* One text of the options, such as `Knight=Excalibur,Buckler` or `price<=500`. */
typedef struct GearOffer {
  const char *actor; /* NULL for everyone */
  const char *pieces;
} GearOffer;

static GearOffer read_offer(Draft *draft, const char *text) {
  const char *equals = strchr(text, '=');
  if (!equals || (equals > text && equals[-1] == '<'))
    return (GearOffer){NULL, text};
  return (GearOffer){skm_say(draft, "%.*s", (int)(equals - text), text), equals + 1};
}

static const char *key_of(Draft *draft, const char *text) {
  return skm_key_of(draft, skm_one_line(draft, text, INT_MAX));
}

/* By its name, or as in `weapon 3`. `key` is the key of what was typed. */
static bool is_called(const RmGame *game, DataTable table, int id, const char *key) {
  Field entry = skm_rm_entry(game, table, id);
  return skm_field_given(entry) && *key &&
         (strcmp(key, key_of(game->draft, skm_string_at(entry, "name"))) == 0 ||
          strcmp(key, skm_say(game->draft, "%s_%d", skm_rm_kind(table), id)) == 0);
}

static int find_called(const RmGame *game, DataTable table, const char *key) {
  for (int id = 1; id < skm_rm_size(game, table); id++)
    if (is_called(game, table, id, key))
      return id;
  return 0;
}

static void add_piece(RmGame *game, OfferedGear **pieces, OfferedGear piece) {
  OfferedGear *added = DRAFT_NEW(game->draft, OfferedGear, 1);
  while (*pieces)
    pieces = &(*pieces)->next;
  if (added) {
    *added = piece;
    *pieces = added;
  }
}

/* Adds the pieces of `all` or `price<=N`; false if it is neither. What has no price is not for sale. */
static bool add_pool(RmGame *game, const char *key, int actor, OfferedGear **pieces) {
  static const char by_price[] = "price<=";
  Text tight = {0};
  for (const char *at = key; *at; at++)
    skm_add_bytes(game->draft, &tight, at, *at != '_');
  double budget = 0;
  bool is_all = strcmp(key, "all") == 0;
  if (!is_all && (strncmp(text_of(tight), by_price, strlen(by_price)) != 0 ||
                  !skm_number_parse(tight.bytes + strlen(by_price), &budget)))
    return false;
  for (DataTable table = WEAPONS; table <= ARMORS; table++) {
    FOR_ITEMS (entry, game->tables[table]) {
      if (entry.index == 0 || !skm_field_given(entry) || !*skm_string_at(entry, "name"))
        continue;
      double price = skm_loose_number(skm_member(entry, "price"));
      if (is_all || (price > 0 && price <= budget))
        add_piece(game, pieces, (OfferedGear){.table = table, .id = entry.index, .actor = actor});
    }
  }
  return true;
}

static bool add_named(RmGame *game, const char *text, int actor, OfferedGear **pieces) {
  const char *key = key_of(game->draft, text);
  for (DataTable table = WEAPONS; table <= ARMORS; table++) {
    int id = find_called(game, table, key);
    if (id) {
      add_piece(game, pieces,
                (OfferedGear){.table = table, .id = id, .actor = actor, .is_ordered = actor != 0});
      return true;
    }
  }
  return add_pool(game, key, actor, pieces);
}

static void fail_unknown(RmGame *game, const char *kind, const char *text, const char *hint) {
  Draft *draft = game->draft;
  if (skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "there is no %s called `%s`", kind,
                     skm_one_line(draft, text, LONGEST_QUOTE)))
    skm_hint(&draft->error, "%s", hint);
}

void skm_rm_read_offers(RmGame *project) {
  Draft *draft = project->draft;
  for (size_t i = 0; i < project->options->equip_count && !draft->failed; i++) {
    GearOffer offer = read_offer(draft, project->options->equip[i]);
    int actor = offer.actor ? find_called(project, ACTORS, key_of(draft, offer.actor)) : 0;
    if (offer.actor && !actor)
      fail_unknown(project, "actor", offer.actor, "write its name, or its ID as in `actor 2`");
    if (add_named(project, offer.pieces, actor, &project->offers)) /* a name may hold a comma */
      continue;
    for (const char *at = offer.pieces; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
      const char *piece = skm_say(draft, "%.*s", (int)strcspn(at, ","), at);
      if (!add_named(project, piece, actor, &project->offers))
        fail_unknown(project, "weapon or armor", piece,
                     "write its name, its ID as in `weapon 3` or `armor 5`, `all`, or `price<=500`");
    }
  }
}

double skm_rm_performance(const RmGame *game, DataTable table, int id) {
  double total = 0;
  FOR_ITEMS (param, skm_member(skm_rm_entry(game, table, id), "params"))
    total += skm_number_of(param);
  return total;
}
