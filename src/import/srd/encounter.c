#include "import/srd/encounter.h"

/* Past this many rounds an encounter, neither side can hurt the other. */
enum { MOST_ENCOUNTERS = 20, ROUNDS_EACH = 100, LONGEST_PIECE = 200 };

typedef struct Casting {
  Bestiary *bestiary;
  Field monsters;
  const char **names; /* in the bestiary, of those written so far */
} Casting;

const char *skm_srd_take_piece(Draft *draft, const char **text, char separator) {
  const char *start = *text;
  const char *end = strchr(start, separator);
  *text = end ? end + 1 : NULL;
  return skm_one_line(draft, end ? skm_srd_slice(draft, start, end) : start, LONGEST_PIECE);
}

const char *skm_srd_split_count(Draft *draft, const char *wanted, const char **count) {
  const char *last = strrchr(wanted, ' ');
  bool is_counted =
      last && (last[1] == 'x' || last[1] == 'X') && last[2] && !last[2 + strspn(last + 2, "0123456789")];
  *count = is_counted ? last : "";
  return skm_srd_slice(draft, wanted, wanted + strlen(wanted) - strlen(*count));
}

/* By its name or its id. "Vampire" also finds "Vampire, Vampire Form", and "Werewolf" its hybrid form. */
static int find_monster(Field monsters, const char *name) {
  static const char *const ids[] = {"index", "slug", "key"};
  Draft *draft = monsters.draft;
  Nearest nearest = {.key = skm_key_of(draft, name)};
  int form = SKM_NONE;
  for (int i = 0; i < skm_srd_monster_count(monsters) && !draft->failed; i++) {
    Field entry = skm_srd_monster_at(monsters, i);
    const char *text = skm_string_at(entry, "name");
    const char *key = skm_key_of(draft, text);
    bool matches = strcmp(key, nearest.key) == 0;
    for (size_t id = 0; id < COUNT_OF(ids); id++)
      matches |= skm_field_is_text(skm_member(entry, ids[id])) &&
                 strcmp(skm_key_of(draft, skm_string_at(entry, ids[id])), nearest.key) == 0;
    if (matches)
      return i;
    if (starts(key, nearest.key) && key[strlen(nearest.key)] == ',' &&
        (form == SKM_NONE || says(key, "hybrid")))
      form = i;
    skm_nearest_offer(&nearest, (Name){text, key});
  }
  if (form == SKM_NONE &&
      skm_draft_fail(draft, SKM_BAD_INPUT, (Place){.source = monsters.file},
                     "there is no monster called '%s'", name) &&
      nearest.best)
    skm_hint(&draft->error, "did you mean '%s'?", nearest.best);
  return form;
}

static Casting start_casting(Bestiary *bestiary, Field monsters) {
  return (Casting){bestiary, monsters,
                   DRAFT_NEW(bestiary->draft, const char *, (size_t)skm_srd_monster_count(monsters) + 1)};
}

/* Adds an entry such as "goblin x4" to a side, and its monster to the bestiary. */
static void add_wanted(Casting *casting, const char *wanted, Text *side) {
  Draft *draft = casting->bestiary->draft;
  const char *count = "";
  int index = find_monster(casting->monsters, skm_srd_split_count(draft, wanted, &count));
  if (index == SKM_NONE || draft->failed)
    return;
  Field entry = skm_srd_monster_at(casting->monsters, index);
  if (!skm_srd_is_whole(entry))
    skm_field_fail(entry, "this monster has no whole stat block of its own");
  if (!casting->names[index])
    casting->names[index] = skm_srd_write_monster(casting->bestiary, entry).name;
  skm_add_item(draft, side, "\n", skm_scalar(draft, skm_join(draft, casting->names[index], "", count)));
}

static const char *single_encounter(Draft *draft, Text side) {
  Text keys = {0};
  skm_add_flow(draft, &keys, 0, "monsters", "[]", side);
  skm_add(draft, &keys, "max_rounds: %d\n", ROUNDS_EACH);
  return text_of(keys);
}

const char *skm_srd_write_encounter(Bestiary *bestiary, Field monsters, const char *const *wanted,
                                    size_t count) {
  Casting casting = start_casting(bestiary, monsters);
  Text side = {0};
  for (size_t i = 0; i < count; i++)
    add_wanted(&casting, wanted[i], &side);
  return single_encounter(bestiary->draft, side);
}

/* A day */

typedef struct Encounter {
  Text side;
  const char *rest; /* the call that follows it, or NULL */
  int budget;       /* the rule book's `shared.budget` */
} Encounter;

/* Each is kept in a shared stat as its encounter ends. Those hold whole numbers, so a share is scaled. */
static const struct {
  const char *name, *formula;
  bool is_share;
} figures[] = {{"drops", "drops_now()", false},
               {"dies", "dies_now()", false},
               {"hp_spent", "share_of_hp_spent()", true},
               {"slots_spent", "share_of_slots_spent()", true},
               {"xp", "sum(listed_monsters, it.xp)", false},
               {"xp_rating", "xp_rating()", false}};

static int read_day(Casting *casting, const char *day, Encounter *encounters) {
  Draft *draft = casting->bestiary->draft;
  int count = 0;
  while (day && !draft->failed) {
    const char *end = strchr(day, ';');
    const char *piece = skm_one_line(draft, end ? skm_srd_slice(draft, day, end) : day, LARGEST_FIGURE);
    const char *key = skm_key_of(draft, piece);
    day = end ? end + 1 : NULL;
    if (strcmp(key, "short_rest") == 0 || strcmp(key, "long_rest") == 0) {
      if (count > 0 && (!encounters[count - 1].rest || key[0] == 'l'))
        encounters[count - 1].rest = skm_say(draft, "%s()", key);
    } else if (*piece && count == MOST_ENCOUNTERS) {
      skm_draft_fail(draft, SKM_OVER_LIMIT, NOWHERE, "the day has more encounters than the limit of %d",
                     MOST_ENCOUNTERS);
    } else if (*piece) {
      for (count++; piece && !draft->failed;)
        add_wanted(casting, skm_srd_take_piece(draft, &piece, '+'), &encounters[count - 1].side);
    }
  }
  if (count == 0 && skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "the day has no encounter"))
    skm_hint(&draft->error, "write it as in 'goblin x4 + ogre; short rest; troll'");
  return count;
}

/* The heroes spread their spell slots evenly over the encounters between two long rests. */
static void share_out_slots(Encounter *encounters, int count) {
  for (int first = 0, last = 0; first < count; first = ++last) {
    while (last < count - 1 && !(encounters[last].rest && starts(encounters[last].rest, "long")))
      last++;
    for (int i = first; i <= last; i++)
      encounters[i].budget = 100 * (i - first + 1) / (last - first + 1);
  }
}

static void write_figures(Draft *draft, int number, bool is_last, Text *after, Text *shared, Text *measures) {
  skm_add(draft, measures, "  reached_%d: wave >= %d\n  falls_%d: wave == %d and all_fell()\n", number,
          number, number, number);
  for (size_t i = 0; i < COUNT_OF(figures); i++) {
    const char *name = skm_say(draft, "%s_%d", figures[i].name, number);
    const char *kept =
        is_last ? "0" : skm_say(draft, "shared.%s%s", name, figures[i].is_share ? " / 1e6" : "");
    skm_add(draft, measures, "  %s: if wave == %d then %s else %s\n", name, number, figures[i].formula, kept);
    if (!is_last) {
      skm_add_item(draft, shared, "\n", name);
      skm_add_item(
          draft, after, "\n",
          skm_say(draft, "shared.%s = %s%s", name, figures[i].is_share ? "1e6 * " : "", figures[i].formula));
    }
  }
}

const char *skm_srd_write_day(Bestiary *bestiary, Field monsters, const char *day) {
  Draft *draft = bestiary->draft;
  Casting casting = start_casting(bestiary, monsters);
  Encounter encounters[MOST_ENCOUNTERS] = {0};
  int count = read_day(&casting, day, encounters);
  if (count <= 1)
    return single_encounter(draft, encounters[0].side);
  share_out_slots(encounters, count);
  Text keys = {0};
  Text shared = {0};
  Text measures = {0};
  skm_add(draft, &keys, "waves:\n");
  for (int i = 0; i < count; i++) {
    Text after = {0};
    write_figures(draft, i + 1, i == count - 1, &after, &shared, &measures);
    if (i < count - 1)
      skm_add(draft, &after, "\nshared.budget = %d%s", encounters[i + 1].budget,
              encounters[i].rest ? skm_say(draft, "\n%s", encounters[i].rest) : "");
    skm_add(draft, &keys, "  -\n");
    skm_add_flow(draft, &keys, 2, "monsters", "[]", encounters[i].side);
    skm_add_entry(draft, &keys, 2, "after", text_of(after));
  }
  skm_add(draft, &keys, "max_rounds: %d\n\nshared:\n  budget: %d\n", ROUNDS_EACH * count,
          encounters[0].budget);
  Text hidden = {0};
  for (const char *rest = text_of(shared); rest && !draft->failed;) {
    const char *name = skm_srd_take_piece(draft, &rest, '\n');
    skm_add(draft, &keys, "  %s: 0\n", name);
    skm_add(draft, &hidden, "shared.%s\n", name);
  }
  skm_add_flow(draft, &keys, 0, "hidden", "[]", hidden);
  skm_add_section(draft, &keys, "measures", measures);
  return text_of(keys);
}
