/* Who fights: their names, actions and tactics. */
#include "compile/roster.h"

#include "base/format_limits.h"
#include "base/lists.h"
#include "compile/scripts.h"
#include "machine/faults.h"
#include "script/arithmetic.h"
#include <stdio.h>
#include <string.h>

typedef struct RosterPlace {
  const Entry *entry;
  uint32_t team; /* 0 for the heroes, else the wave plus 1 */
} RosterPlace;

static Name definition_name(const Compiler *c, uint32_t definition) {
  return c->model->names[SKM_KIND_FIGHTER].names[definition];
}

static uint32_t how_many(Compiler *c, const Entry *entry, uint32_t so_far) {
  double count = entry->formula ? skm_work_out(c, entry->formula, 0) : 1;
  const char *name = definition_name(c, entry->index).text;
  if (number_less(count, 0) || !numbers_equal(count, round_nearest(count)))
    return skm_fail(skm_fatal(c), SKM_BAD_INPUT, entry->place,
                    "there cannot be %s of `%s`: it must be a whole number, 0 or more",
                    skm_number_text(count, 10).text, name);
  if (round_nearest(count) + so_far > (double)MOST_FIGHTERS)
    return skm_fail(skm_fatal(c), SKM_OVER_LIMIT, entry->place,
                    "with %s of `%s`, this fight is past the limit of 1,000 fighters",
                    skm_number_text(count, 10).text, name);
  return (uint32_t)round_nearest(count);
}

static void refuse_empty_side(Compiler *c, const Roster *roster, const char *side) {
  skm_error *error = skm_fatal(c);
  Place place = roster && roster->count ? roster->items[0].place : (Place){.source = c->model->sources[0]};
  skm_fail(error, SKM_BAD_INPUT, place, "this fight has no %s", side);
  skm_hint(error, "List at least one fighter under `%s`.", side);
}

/* Gives how many there are now. */
static uint32_t add_roster(Compiler *c, RosterPlace *places, uint32_t count, const Roster *roster,
                           uint32_t team) {
  for (uint32_t i = 0; i < roster->count; i++)
    for (uint32_t left = how_many(c, &roster->items[i], count); left > 0; left--)
      places[count++] = (RosterPlace){&roster->items[i], team};
  return count;
}

static double weight_of(Compiler *c, const WaveOption *option) {
  double weight = option->weight ? skm_work_out(c, option->weight, 0) : 1;
  if (weight < 0)
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, option->place, "a `weight` cannot be below 0, and this one is %s",
             skm_number_text(weight, 10).text);
  return weight;
}

/* Writes out one time round of an entry. One with nobody in it is left out, but an empty alternative beside
 * others would change their chances, so that is an error. */
static uint32_t add_waves(Compiler *c, RosterPlace *places, uint32_t count, const WaveDef *entry) {
  skm_fight *fight = c->fight;
  uint32_t first_wave = fight->wave_count;
  const WaveOption *empty = NULL;
  double total = 0;
  for (const WaveOption *option = entry->options; option < entry->options + entry->option_count; option++) {
    uint32_t first = count;
    double weight = weight_of(c, option);
    count = add_roster(c, places, count, &option->monsters, fight->wave_count + 1);
    empty = count == first && weight > 0 ? option : empty;
    if (count == first || c->failed)
      continue;
    total += weight;
    c->waves[fight->wave_count] = (WaveOrigin){entry, weight};
    fight->wave_numbers[fight->wave_count] = fight->wave_total + 1;
    fight->waves[fight->wave_count++] = (Range){first, count - 1};
  }
  if (fight->wave_count == first_wave)
    return count;
  fight->wave_total++;
  if (empty) {
    skm_error *error = skm_fatal(c);
    skm_fail(error, SKM_BAD_INPUT, empty->place, "this alternative has no monsters");
    skm_hint(error, "Give it a `weight` of 0, or a monster that falls at once.");
  } else if (!(total > 0)) {
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, entry->place, "every `weight` here is 0, so nothing can be drawn");
  }
  return count;
}

static void list_fighters(Compiler *c, RosterPlace *places) {
  const Model *model = c->model;
  uint32_t count = add_roster(c, places, 0, &model->heroes, 0);
  if (count == 0)
    refuse_empty_side(c, &model->heroes, "heroes");
  c->fight->heroes = (Range){0, count - 1};
  for (const WaveDef *entry = model->waves; entry < END_OF(model->waves, model->wave_count); entry++) {
    uint32_t times = entry->times ? skm_work_out_count(c, entry->times, "`times`", 0, MOST_WAVES) : 1;
    for (; times > 0 && !c->failed; times--)
      count = add_waves(c, places, count, entry);
  }
  if (c->fight->wave_count == 0)
    refuse_empty_side(c, model->wave_count ? &model->waves[0].options[0].monsters : NULL, "monsters");
  c->fight->fighter_count = count;
}

static void settle_benches(Compiler *c) {
  skm_fight *fight = c->fight;
  uint32_t longest[2] = {range_size(fight->heroes), 0};
  for (uint32_t wave = 0; wave < fight->wave_count; wave++)
    if (range_size(fight->waves[wave]) > longest[SKM_MONSTERS])
      longest[SKM_MONSTERS] = range_size(fight->waves[wave]);
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++) {
    const Node *node = c->model->active[side];
    uint32_t active = node ? skm_work_out_count(c, node, "`active`", 1, MOST_FIGHTERS) : MOST_FIGHTERS;
    fight->active[side] = active < longest[side] ? active : MOST_FIGHTERS;
    fight->has_bench |= active < longest[side];
  }
}

static void give_name(Compiler *c, const RosterPlace *places, uint32_t fighter) {
  skm_fight *fight = c->fight;
  const Entry *entry = places[fighter].entry;
  Name name = definition_name(c, entry->index);
  unsigned number = 0;
  unsigned total = 0;
  for (uint32_t other = 0; other < fight->fighter_count; other++) {
    total += places[other].entry->index == entry->index;
    number = other == fighter ? total : number;
  }
  if (total > 1) {
    size_t size = strlen(name.text) + sizeof "_1000";
    char *text = SCRATCH_NEW(c, char, size);
    if (!text)
      return;
    snprintf(text, size, "%s_%u", name.text, number);
    if (!skm_had_memory(c, skm_name_make(&fight->arena, text, strlen(text), &name)))
      return;
  }
  int added = skm_names_add(&fight->fighter_names, &fight->arena, name);
  if (skm_had_memory(c, added != SKM_NONE) && added != (int)fighter) {
    skm_error *error = skm_fatal(c);
    skm_fail(error, SKM_BAD_INPUT, entry->place, "two fighters in this fight would be called `%s`",
             name.text);
    skm_hint(error, "A fighter that appears more than once is numbered. Rename the other.");
  }
  fight->fighters[fighter].about.name = name.text;
}

static const ActionDef *merged_action(Compiler *c, uint32_t action, Place place) {
  if (c->actions[action])
    return c->actions[action];
  ActionDef *def = FIGHT_NEW(c, ActionDef, 1); /* the programs point at its place */
  if (!def)
    return NULL;
  *def = skm_model_action(c->model, action);
  if (def->fault)
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, place, "%s", def->fault);
  return c->actions[action] = def;
}

static void count_cards(Compiler *c, uint32_t index, Entries deck) {
  Fighter *fighter = &c->fight->fighters[index];
  uint32_t total = 0;
  for (const Entry *entry = deck.items; entry < END_OF(deck.items, deck.count) && !c->failed; entry++) {
    uint32_t *copies = &c->decks[index][skm_action_slot(&fighter->about, entry->index)];
    uint32_t more =
        entry->formula ? skm_work_out_count(c, entry->formula, "the number of cards", 0, MOST_CARDS) : 1;
    fighter->card_kinds += *copies == 0;
    *copies += more + (*copies == 0);
    if ((total += more) > MOST_CARDS)
      skm_fail_count(skm_fatal(c), entry->place, "the number of cards in this deck", total, MOST_CARDS);
  }
}

static void note_window(Compiler *c, uint32_t index, Window window) {
  if (window.kind == WINDOW_NONE)
    return;
  for (size_t i = c->first_reactor[index]; i < c->reactors.count; i++)
    if (skm_same_window(c->reactors.items[i].window, window))
      return;
  c->fight->has_reactions = true;
  skm_had_memory(c, VEC_PUSH(&c->allocator, c->reactors, (Reactor){index, window}));
}

/* Its `actions` and then its cards, each once. */
static void give_actions(Compiler *c, uint32_t index, const FighterDef *def) {
  Fighter *fighter = &c->fight->fighters[index];
  const Entry usual = {.index = def->deck.given ? c->model->default_deck_action : c->model->default_action,
                       .place = def->place};
  Entries listed = def->actions.given ? def->actions : (Entries){&usual, 1, true};
  uint32_t room = listed.count + def->deck.count;
  int *actions = FIGHT_NEW(c, int, room);
  Targeting *targeting = FIGHT_NEW(c, Targeting, room);
  Window *windows = FIGHT_NEW(c, Window, room);
  fighter->cooldowns = FIGHT_NEW(c, Cell, room);
  fighter->cards = FIGHT_NEW(c, Cell, room);
  c->decks[index] = SCRATCH_NEW(c, uint32_t, room);
  fighter->about.actions = actions;
  fighter->targeting = targeting;
  fighter->windows = windows;
  for (uint32_t i = 0; i < room && !c->failed; i++) {
    const Entry *entry = i < listed.count ? &listed.items[i] : &def->deck.items[i - listed.count];
    const ActionDef *action = merged_action(c, entry->index, entry->place);
    if (!action || skm_action_slot(&fighter->about, entry->index) != SKM_NONE)
      continue;
    note_window(c, index, action->when);
    targeting[fighter->about.action_count] = action->target;
    windows[fighter->about.action_count] = action->when;
    actions[fighter->about.action_count++] = (int)entry->index;
  }
  c->first_reactor[index + 1] = (uint32_t)c->reactors.count;
  count_cards(c, index, def->deck);
}

static const FighterDef *merged_fighter(Compiler *c, uint32_t fighter) {
  uint32_t definition = c->fight->fighters[fighter].definition;
  for (uint32_t earlier = fighter; earlier-- > 0;)
    if (c->fight->fighters[earlier].definition == definition)
      return c->fighters[earlier];
  FighterDef *def = FIGHT_NEW(c, FighterDef, 1); /* the programs point at its places */
  if (def && skm_had_memory(c, skm_model_fighter(c->model, definition, &c->fight->arena, def)) &&
      def->stats.count > MOST_PER_FIGHTER)
    skm_fail(skm_fatal(c), SKM_OVER_LIMIT, def->place, "`%s` has more stats than the limit of 1,000",
             definition_name(c, definition).text);
  return def;
}

static void add_fighter(Compiler *c, const RosterPlace *places, uint32_t index) {
  Fighter *fighter = &c->fight->fighters[index];
  uint32_t team = places[index].team;
  fighter->definition = places[index].entry->index;
  fighter->about.definition = definition_name(c, fighter->definition).text;
  fighter->about.side = team == 0 ? SKM_HEROES : SKM_MONSTERS;
  fighter->about.wave = team == 0 ? 0 : (int)team - 1;
  c->teams.values[index] = team;
  give_name(c, places, index);
  c->fighters[index] = merged_fighter(c, index);
  if (c->failed)
    return;
  give_actions(c, index, c->fighters[index]);
  c->fight->revives |= c->fighters[index]->hooks[HOOK_ON_FALLEN_TURN] != NULL;
  fighter->tactics = c->fighters[index]->tactics;
}

/* Also takes `goblin_1` for a lone goblin, so that a file still works when their number is set to 1. */
static int find_fighter(const Compiler *c, const char *key) {
  const skm_fight *fight = c->fight;
  int found = skm_names_find(&fight->fighter_names, key);
  for (uint32_t fighter = 0; found == SKM_NONE && fighter < fight->fighter_count; fighter++) {
    const char *own = fight->fighter_names.names[fighter].key;
    size_t length = strlen(own);
    if (strncmp(key, own, length) == 0 && strcmp(key + length, "_1") == 0)
      found = (int)fighter;
  }
  return found;
}

static void refuse_absent(const Compiler *c, skm_error *error, Name name, Place place) {
  const skm_fight *fight = c->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (strcmp(definition_name(c, fight->fighters[fighter].definition).key, name.key) == 0) {
      skm_fail(error, SKM_BAD_INPUT, place, "there is more than one `%s` in this fight", name.text);
      skm_hint(error, "Say which, as in `%s_1`.", name.text);
      return;
    }
  Nearest nearest = {.key = name.key};
  skm_nearest_offer_all(&nearest, &fight->fighter_names);
  skm_fail(error, SKM_BAD_INPUT, place, "`%s` is not in this fight", name.text);
  if (nearest.best)
    skm_hint(error, "Did you mean `%s`?", nearest.best);
  else
    skm_hint(error, "List it under `heroes` or `monsters`.");
}

uint32_t skm_named_fighter(Compiler *c, const Node *node) {
  int fighter = find_fighter(c, node->name.key);
  if (fighter != SKM_NONE) {
    c->named[fighter] = true;
    return (uint32_t)fighter;
  }
  refuse_absent(c, skm_complaint(c), node->name, node->place);
  return c->fight->fighter_count;
}

static void override_tactics(Compiler *c, const TacticsOverride *override) {
  const char *key = override->who.key;
  int definition = skm_names_find(&c->model->names[SKM_KIND_FIGHTER], key);
  int numbered = find_fighter(c, key);
  int side =
      strcmp(key, "heroes") == 0 ? SKM_HEROES : (strcmp(key, "monsters") == 0 ? SKM_MONSTERS : SKM_NONE);
  if (definition == SKM_NONE && numbered == SKM_NONE && side == SKM_NONE)
    refuse_absent(c, skm_fatal(c), override->who, NOWHERE);
  for (uint32_t index = 0; index < c->fight->fighter_count; index++) {
    Fighter *fighter = &c->fight->fighters[index];
    bool by_side = definition == SKM_NONE && (int)fighter->about.side == side;
    if (by_side || (int)fighter->definition == definition || (int)index == numbered)
      fighter->tactics = override->tactics.given ? override->tactics : c->fighters[index]->tactics;
  }
}

static void check_rules(Compiler *c, const skm_fighter *about, Tactics tactics) {
  for (uint32_t rule = 0; rule < tactics.rule_count; rule++)
    for (uint32_t i = 0; i < tactics.rules[rule].use.count; i++) {
      const Entry *entry = &tactics.rules[rule].use.items[i];
      if (skm_action_slot(about, entry->index) != SKM_NONE)
        continue;
      skm_error *error = skm_fatal(c);
      skm_fail(error, SKM_BAD_INPUT, entry->place, "`%s` does not have the action `%s`", about->definition,
               c->model->names[SKM_KIND_ACTION].names[entry->index].text);
      skm_hint(error, "Add it to its `actions`, or give `%s` tactics of its own.", about->definition);
    }
}

static uint32_t most_targets(const skm_fight *fight, const skm_fighter *about, Targeting targeting) {
  uint32_t allies = range_size(about->side == SKM_HEROES ? fight->heroes : fight->waves[about->wave]);
  uint32_t enemies = about->side == SKM_HEROES ? 0 : range_size(fight->heroes);
  for (uint32_t wave = 0; targeting == TARGET_ENEMY && about->side == SKM_HEROES && wave < fight->wave_count;
       wave++)
    enemies = range_size(fight->waves[wave]) > enemies ? range_size(fight->waves[wave]) : enemies;
  switch (targeting) {
  case TARGET_ENEMY: return enemies;
  case TARGET_ALLY: return allies;
  case TARGET_OTHER_ALLY:
  case TARGET_FALLEN_ALLY:
  case TARGET_BENCHED_ALLY: return allies - 1;
  default: return 1;
  }
}

static void settle_play(Compiler *c, uint32_t index) {
  skm_fight *fight = c->fight;
  Fighter *fighter = &fight->fighters[index];
  fighter->about.tactics = fighter->tactics.given ? fighter->tactics.kind : SKM_TACTICS_BEST;
  if (index == 0 || c->fighters[index] != c->fighters[index - 1])
    check_rules(c, &fighter->about, c->fighters[index]->tactics);
  if (fighter->tactics.rules != c->fighters[index]->tactics.rules)
    check_rules(c, &fighter->about, fighter->tactics);
  uint32_t moves = 0;
  for (int slot = 0; slot < fighter->about.action_count; slot++)
    moves += most_targets(fight, &fighter->about, fighter->targeting[slot]);
  uint32_t line = range_size(fight_line(fight, index));
  uint32_t benched =
      line > fight->active[fighter->about.side] ? line - fight->active[fighter->about.side] : 0;
  fighter->about.has_choices =
      moves > 1 || benched > 1 || c->first_reactor[index + 1] > c->first_reactor[index];
  /* The same room serves to draw a card, or one from the bench; and a reaction may also be passed. */
  moves = (uint32_t)larger(larger(moves + fight->has_reactions, fighter->about.action_count), benched);
  /* A rule may list an action many times, and each takes room in its draw. */
  for (uint32_t rule = 0; rule < fighter->tactics.rule_count; rule++)
    if (fighter->tactics.rules[rule].use.count > moves)
      moves = fighter->tactics.rules[rule].use.count;
  if (moves >= fight->most_moves)
    fight->most_moves = moves + 1;
}

void skm_make_roster(Compiler *c) {
  skm_fight *fight = c->fight;
  size_t most_waves = 0;
  for (const WaveDef *entry = c->model->waves; entry < END_OF(c->model->waves, c->model->wave_count); entry++)
    most_waves += entry->times ? MOST_FIGHTERS : entry->option_count;
  most_waves = most_waves < MOST_FIGHTERS ? most_waves : MOST_FIGHTERS; /* each has a fighter */
  RosterPlace *places = SCRATCH_NEW(c, RosterPlace, MOST_FIGHTERS);
  fight->waves = FIGHT_NEW(c, Range, most_waves);
  fight->wave_numbers = FIGHT_NEW(c, uint32_t, most_waves);
  c->waves = SCRATCH_NEW(c, WaveOrigin, most_waves);
  if (c->failed)
    return;
  list_fighters(c, places);
  fight->fighters = FIGHT_NEW(c, Fighter, fight->fighter_count);
  c->fighters = SCRATCH_NEW(c, const FighterDef *, fight->fighter_count);
  c->decks = SCRATCH_NEW(c, uint32_t *, fight->fighter_count);
  c->first_reactor = SCRATCH_NEW(c, uint32_t, fight->fighter_count + 2);
  c->named = SCRATCH_NEW(c, bool, fight->fighter_count);
  skm_lookup_begin(c, &c->teams);
  settle_benches(c);
  for (uint32_t fighter = 0; fighter < fight->fighter_count && !c->failed; fighter++)
    add_fighter(c, places, fighter);
  if (c->failed)
    return;
  c->first_reactor[fight->fighter_count + 1] = (uint32_t)c->reactors.count;
  fight->revives |= fight->has_bench || fight->has_reactions;
  for (uint32_t i = 0; i < c->model->override_count && !c->failed; i++)
    override_tactics(c, &c->model->overrides[i]);
  for (uint32_t fighter = 0; fighter < fight->fighter_count && !c->failed; fighter++)
    settle_play(c, fighter);
}
