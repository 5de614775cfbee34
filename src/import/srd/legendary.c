/* Legendary actions, as reactions to the end of another creature's turn. The monster draws among those that
 * it can pay for, by their worth for their cost. */
#include "base/lists.h"
#include "import/srd/monster.h"

#include <math.h>

enum { MOST_OPTIONS = 24, MOST_SPELL_OPTIONS = 3 };

typedef struct LegendaryOption {
  const MonsterMove *move;
  const char *label;
  double weight;
} LegendaryOption;

typedef struct LegendaryOptions {
  Monster *monster;
  LegendaryOption items[MOST_OPTIONS];
  int count;
} LegendaryOptions;

/* One that deals no damage counts for about as much as a blow does at the monster's rating. */
static double weight_of(const Monster *monster, const MonsterMove *move, int cost) {
  return fmax(1, move->worth > 0 ? move->worth : monster->block.challenge) / cost;
}

/* `script` is for an option with an effect of its own; any other is `like` the move. */
static void add_option(LegendaryOptions *options, const Feature *feature, const char *name,
                       const MonsterMove *move, const char *script) {
  Monster *monster = options->monster;
  Draft *draft = monster->draft;
  if (options->count == MOST_OPTIONS) {
    skm_srd_leave_out(monster, feature->name, "", " (legendary)");
    return;
  }
  const char *label = skm_srd_start_action(monster, skm_say(draft, "%s (legendary)", name));
  skm_srd_add_key(monster, "like", script ? NULL : move->label);
  skm_srd_add_key(monster, "tags", "legendary");
  skm_srd_add_key(monster, "when", "on_any_turn_end");
  skm_srd_add_key(monster, "target",
                  script && (move->effect.targets || move->effect.heals_self) ? "self" : NULL);
  skm_srd_add_key(monster, "if", skm_join(draft, "actor != self", " and ", move->legality));
  skm_srd_add_key(monster, "cost",
                  skm_say(draft, "{legendary_actions: %d%s}", feature->cost,
                          move->uses ? skm_say(draft, ", %s: 1", move->uses) : ""));
  skm_srd_add_key(monster, "cooldown",
                  says(skm_srd_lower(draft, feature->text), "take this action again") ? "0" : NULL);
  skm_srd_add_key(monster, "ends_turn",
                  move->kind == FEATURE_BONUS || (move->spell && move->spell->is_quick) ? "true" : NULL);
  skm_srd_add_key(monster, "do", script);
  options->items[options->count++] = (LegendaryOption){move, label, weight_of(monster, move, feature->cost)};
}

/* "It casts a cantrip", "a spell from its list", or one that it names. */
static bool add_spells(LegendaryOptions *options, const Feature *feature, const char *prose) {
  Monster *monster = options->monster;
  bool is_any = skm_srd_says_any(prose, "casts a spell|casts one spell|casts a cantrip");
  int added = 0;
  if (!is_any && !skm_srd_read_spells(monster, feature))
    return false;
  for (const BookSpell *spell = monster->bestiary->book.spells;
       spell < END_OF(monster->bestiary->book.spells, monster->bestiary->book.spell_count); spell++)
    for (const MonsterMove *move = monster->spells; move < END_OF(monster->spells, monster->spell_count);
         move++)
      if (move->spell == spell && !spell->is_quick && !spell->belongs_to && added < MOST_SPELL_OPTIONS &&
          (is_any ? !says(prose, "cantrip") || spell->level == 0 : says(prose, spell->name))) {
        add_option(options, feature, is_any ? skm_say(monster->draft, "%s", spell->name) : feature->name,
                   move, NULL);
        added++;
      }
  return added > 0 || !is_any;
}

static bool add_own_effect(LegendaryOptions *options, const Feature *feature, const char *prose) {
  Monster *monster = options->monster;
  MonsterEffect effect = skm_srd_read_effect(feature->entry, prose);
  MonsterMove *move = skm_srd_does_something(&effect) && !effect.borrows_attack
                          ? skm_srd_add_move(monster, FEATURE_LEGENDARY, feature->name)
                          : NULL;
  if (!move)
    return false;
  if (effect.is_partial)
    skm_srd_leave_out(monster, feature->name, "", " (legendary, in part)");
  move->effect = effect;
  move->worth = skm_srd_worth(&effect);
  move->legality = skm_srd_requirement(monster->draft, &effect, "target");
  add_option(options, feature, feature->name, move, skm_srd_call_move(monster, move, "target"));
  return true;
}

/* Each of its actions that the description names, as in "makes one bite attack or uses its Swallow". */
static bool add_named_moves(LegendaryOptions *options, const Feature *feature, const char *prose) {
  Monster *monster = options->monster;
  int before = options->count;
  for (const MonsterMove *move = monster->moves; move < END_OF(monster->moves, monster->move_count); move++)
    if (move->label && !move->parts && *move->stem && says(prose, skm_say(monster->draft, " %s", move->stem)))
      add_option(options, feature, options->count > before ? move->name : feature->name, move, NULL);
  return options->count > before;
}

void skm_srd_write_legendary_actions(Monster *monster) {
  Draft *draft = monster->draft;
  LegendaryOptions options = {.monster = monster};
  for (int i = 0; i < monster->block.feature_count; i++) {
    const Feature *feature = &monster->block.features[i];
    const char *prose = feature->kind == FEATURE_LEGENDARY ? skm_srd_lower(draft, feature->text) : NULL;
    if (prose && !add_spells(&options, feature, prose) && !add_own_effect(&options, feature, prose) &&
        !add_named_moves(&options, feature, prose))
      skm_srd_leave_out(monster, feature->name, prose, " (legendary)");
  }
  if (options.count == 0)
    return;
  skm_srd_set_stat(monster, "legendary_actions", monster->block.legendary_actions);
  skm_srd_add_hook(monster, ON_TURN, "self.legendary_actions = self.max_legendary_actions");
  /* Each is tried with its share of the weight that is left. Then any that is possible serves. */
  double left = 0;
  for (int i = 0; i < options.count; i++)
    left += options.items[i].weight;
  for (int i = 0; i < 2 * options.count - 1; i++) {
    const LegendaryOption *option = &options.items[i % options.count];
    const char *chance =
        i < options.count - 1 ? skm_say(draft, "chance: %d%%", (int)ceil(100 * option->weight / left)) : NULL;
    left -= option->weight;
    skm_add_item(draft, &monster->first_rules, "\n",
                 skm_srd_rule(monster, option->move, option->label, NULL, chance));
  }
}
