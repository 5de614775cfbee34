/* A monster's traits and reactions: some by their names, and the rest by what their descriptions say. */
#include "import/srd/monster.h"

/* Each reader of a trait says whether all of it is modelled. */

/* `element(fire) or element(acid)` for the types of damage in the text; empty if there are none. */
static const char *element_test(Draft *draft, const char *text) {
  Text test = {0};
  for (int type = 0; type < DAMAGE_TYPES && text; type++)
    if (says(text, skm_srd_damage_types[type]))
      skm_add_item(draft, &test, " or ", skm_say(draft, "element(%s)", skm_srd_damage_types[type]));
  return text_of(test);
}

static bool read_regeneration(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait;
  Draft *draft = monster->draft;
  const char *stoppers = element_test(draft, strstr(prose, " takes "));
  int amount = skm_srd_number_after(prose, "regains ");
  if (*stoppers)
    skm_srd_add_hook(monster, BEFORE_DAMAGE,
                     skm_say(draft, "if amount >= 1 and (%s) { self.scorched = 1 }", stoppers));
  skm_srd_add_hook(monster, ON_TURN,
                   skm_say(draft, "if self.scorched { self.scorched = 0 } else { mend(self, %d) }", amount));
  /* The last to fall is put to the torch. */
  if (says(prose, "dies only if"))
    skm_srd_add_hook(monster, ON_FALLEN_TURN,
                     skm_say(draft, "if not self.dead and not self.scorched { rise(self, %d) }", amount));
  return amount > 0;
}

static bool read_fortitude(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait, (void)prose;
  skm_srd_set_stat(monster, "fortitude", 1);
  skm_srd_add_hook(monster, BEFORE_DAMAGE,
                   "if amount >= self.hp and not element(radiant) and not self.critical and\n"
                   "   saves(self, self.con_save, 5 + floor(amount), false) { amount = self.hp - 1 }\n"
                   "self.critical = 0");
  return true;
}

static bool read_relentless(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait;
  int most = skm_srd_number_after(prose, "takes ");
  skm_srd_set_stat(monster, "relentless", 1);
  skm_srd_add_hook(monster, BEFORE_DAMAGE,
                   skm_say(monster->draft,
                           "if self.relentless and amount >= self.hp and amount < %d { self.relentless = 0; "
                           "amount = self.hp - 1 }",
                           most + 1));
  return most > 0;
}

static bool read_heads(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait;
  int heads = skm_srd_number_after(prose, " has ");
  int most = skm_srd_number_after(prose, " takes ");
  monster->has_heads = heads > 0;
  if (heads == 0 || most == 0)
    return false;
  skm_srd_set_stat(monster, "heads", heads);
  skm_srd_add_hook(monster, BEFORE_DAMAGE,
                   "self.neck_damage += amount\nif amount >= 1 and element(fire) { self.scorched = 1 }");
  skm_srd_add_hook(monster, ON_ANY_TURN_END, skm_say(monster->draft, "lose_head(%d)", most));
  int hp = skm_srd_number_after(prose, "regains ");
  skm_srd_add_hook(
      monster, ON_TURN_END,
      skm_say(monster->draft, "regrow_heads(%d)", says(prose, "for each head regrown") ? hp : hp / 2));
  return true;
}

static bool read_legendary_resistance(Monster *monster, const Feature *trait, const char *prose) {
  enum { USUAL = 3 };
  (void)prose;
  skm_srd_set_stat(monster, "legendary_resistance", trait->uses ? trait->uses : USUAL);
  return true;
}

static bool read_sneak_attack(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait;
  return !monster->sneak.dice && skm_srd_read_amount(after(prose, "extra "), &monster->sneak) &&
         monster->sneak.dice;
}

static bool read_spell_immunity(Monster *monster, const Feature *trait, const char *prose) {
  (void)trait;
  int level = skm_srd_number_after(prose, "spells of ");
  skm_srd_set_stat(monster, "spell_ward", level);
  return level > 0;
}

static const struct {
  const char *name;
  const char *stat; /* that the rule book reads; or NULL */
  bool (*read)(Monster *monster, const Feature *trait, const char *prose);
  const char *script; /* or NULL */
  MonsterHook hook;
  bool is_partial;
} known_traits[] = {
    {"assassinate", "favoured", .hook = ON_TURN_END, .script = "self.favoured = 0", .is_partial = true},
    {"aversion", .hook = BEFORE_DAMAGE,
     .script = "if amount >= 1 and element(fire) { inflict(self, weakened, 1) }"},
    {"blood frenzy", .stat = "blood_frenzy"},
    {"evasion", .stat = "evasion"},
    {"invisibility", .stat = "unseen"},
    {"legendary resistance", .read = read_legendary_resistance},
    {"limited magic immunity", "magic_resistance", .read = read_spell_immunity},
    {"magic resistance", .stat = "magic_resistance"},
    {"martial advantage", .read = read_sneak_attack},
    {"multiple heads", .read = read_heads},
    {"pack tactics", .stat = "pack_tactics"},
    {"reactive heads", .stat = NULL},
    {"reactive", .hook = ON_ANY_TURN, .script = "self.reaction = 1"},
    {"reckless", .stat = "reckless"},
    {"reflective carapace", "reflects", .is_partial = true},
    {"regeneration", .read = read_regeneration},
    {"relentless", .read = read_relentless},
    {"sneak attack", .read = read_sneak_attack},
    {"swarm", .stat = "unhealing"},
    {"undead fortitude", .read = read_fortitude},
};

static bool read_known_trait(Monster *monster, const Feature *trait, const char *prose) {
  const char *name = skm_srd_lower(monster->draft, trait->name);
  for (size_t i = 0; i < COUNT_OF(known_traits); i++) {
    if (!starts(name, known_traits[i].name))
      continue;
    if (known_traits[i].stat)
      skm_srd_set_stat(monster, known_traits[i].stat, 1);
    if (starts(name, "reckless"))
      skm_srd_set_stat(monster, "exposed", 1);
    if (known_traits[i].script)
      skm_srd_add_hook(monster, known_traits[i].hook, known_traits[i].script);
    if (known_traits[i].is_partial || (known_traits[i].read && !known_traits[i].read(monster, trait, prose)))
      skm_srd_leave_out(monster, trait->name, "", " (in part)");
    return true;
  }
  return false;
}

/* By their descriptions. Each reader says whether the trait is of its kind. */

static void note_if_partial(Monster *monster, const Feature *trait, bool is_partial) {
  if (is_partial)
    skm_srd_leave_out(monster, trait->name, "", " (in part)");
}

/* An aura or a gaze, for whoever starts a turn near the monster. */
static bool read_aura(Monster *monster, const Feature *trait, const char *prose) {
  Draft *draft = monster->draft;
  MonsterEffect effect = skm_srd_read_prose(draft, prose);
  if (!says(prose, "starts its turn") || !effect.save.dc)
    return false;
  effect.targets = 0;
  const char *script = effect.failure.petrifies
                           ? skm_say(draft, "petrifying_gaze(foe, %d, %s)", effect.save.dc,
                                     says(prose, "instantly") ? "true" : "false")
                           : skm_srd_write_effect(monster, trait->name, &effect).script;
  bool is_reaction = trait->kind == FEATURE_REACTION;
  skm_srd_add_hook(
      monster, ON_ANY_TURN,
      skm_when(draft,
               skm_say(draft, "near(actor, %d) and not self.helpless%s", effect.feet,
                       is_reaction ? " and self.reaction" : ""),
               skm_say(draft, "%slet foe = actor\n%s", is_reaction ? "self.reaction = 0\n" : "", script)));
  note_if_partial(monster, trait, effect.is_partial && !effect.failure.petrifies);
  return true;
}

static bool read_death_burst(Monster *monster, const Feature *trait, const char *prose) {
  MonsterEffect effect = skm_srd_read_prose(monster->draft, prose);
  if (monster->hooks[ON_FALL].size ||
      !skm_srd_says_any(prose, " dies, it explodes| dies, it leaves|explodes when it dies") ||
      !effect.save.dc || !effect.targets)
    return false;
  skm_srd_add_hook(monster, ON_FALL, skm_srd_write_effect(monster, trait->name, &effect).script);
  note_if_partial(monster, trait, effect.is_partial);
  return true;
}

static const char *dealing(Monster *monster, const Feature *trait, const char *text) {
  MonsterEffect effect = {.hit.harms = skm_srd_read_harms(after(text, " takes "))};
  return effect.hit.harms.count ? skm_srd_write_effect(monster, trait->name, &effect).script : NULL;
}

/* A body that burns those beside it, or those who strike it. */
static bool read_harmful_body(Monster *monster, const Feature *trait, const char *prose) {
  Draft *draft = monster->draft;
  bool is_modelled = false;
  bool is_partial = false;
  while (*prose && !draft->failed) {
    const char *sentence = skm_srd_take_sentence(draft, &prose);
    const char *script = says(sentence, "saving throw") ? NULL : dealing(monster, trait, sentence);
    if (script && says(sentence, "hits it with a melee attack")) {
      const char *label = skm_srd_start_action(monster, trait->name);
      skm_srd_add_key(monster, "when", "touched");
      skm_srd_add_key(monster, "target", "actor");
      skm_srd_add_key(monster, "do", skm_say(draft, "let foe = target; %s", script));
      skm_add_item(draft, &monster->first_rules, "\n", label);
    } else if (script &&
               skm_srd_starts_any(sentence, "at the start of each of the|at the end of each of the") &&
               says(sentence, "each creature")) {
      int feet = says(sentence, "within ") ? skm_srd_number_after(sentence, "within ")
                                           : skm_srd_number_before(sentence, "-foot");
      skm_srd_add_hook(monster, starts(sentence, "at the start") ? ON_TURN : ON_TURN_END,
                       skm_block(draft, "for foe in enemies",
                                 skm_when(draft, skm_say(draft, "near(foe, %d)", feet), script)));
    } else {
      is_partial |= !skm_srd_says_any(sentence, "move through a space|start burning");
      continue;
    }
    is_modelled = true;
  }
  note_if_partial(monster, trait, is_modelled && is_partial);
  return is_modelled;
}

static bool read_absorption(Monster *monster, const char *prose) {
  for (int type = 0; type < DAMAGE_TYPES && says(prose, "regains a number of hit points"); type++)
    if (says(prose, skm_say(monster->draft, "subjected to %s", skm_srd_damage_types[type]))) {
      monster->absorbs |= 1U << type;
      skm_srd_add_hook(monster, BEFORE_DAMAGE,
                       skm_say(monster->draft, "if element(%s) { mend(self, amount); amount = 0 }",
                               skm_srd_damage_types[type]));
      return true;
    }
  return false;
}

static bool read_resolve(Monster *monster, const char *prose) {
  const char *against = says(prose, "advantage on") ? after(prose, "saving throws") : NULL;
  if (!against || !skm_srd_says_any(against, "frightened|charmed|against magic|spells"))
    return false;
  if (says(against, "frightened"))
    skm_srd_set_stat(monster, "brave", 1);
  if (says(against, "charmed"))
    skm_srd_set_stat(monster, "wilful", 1);
  if (skm_srd_says_any(against, "against magic|spells"))
    skm_srd_set_stat(monster, "magic_resistance", 1);
  return true;
}

static void read_trait(Monster *monster, const Feature *trait) {
  const char *prose = skm_srd_lower(monster->draft, trait->text);
  if (says(skm_srd_lower(monster->draft, trait->name), "coven"))
    skm_srd_leave_out(monster, trait->name, "", "");
  else if (says(prose, "weapon attacks are magical"))
    monster->has_magic_weapons = true;
  else if (says(prose, "straight toward") && says(prose, "same turn, ") && !monster->charge)
    monster->charge = trait;
  else if (says(prose, "cause it to be restrained"))
    monster->block.condition_immunities =
        skm_say(monster->draft, "%srestrained;", monster->block.condition_immunities);
  else if (!says(prose, "(included in the attack") && !read_known_trait(monster, trait, prose) &&
           !skm_srd_read_spells(monster, trait) && !read_aura(monster, trait, prose) &&
           !read_death_burst(monster, trait, prose) && !read_harmful_body(monster, trait, prose) &&
           !read_absorption(monster, prose) && !read_resolve(monster, prose))
    skm_srd_leave_out(monster, trait->name, prose, "");
}

void skm_srd_read_traits(Monster *monster) {
  for (int i = 0; i < monster->block.feature_count; i++)
    if (monster->block.features[i].kind == FEATURE_TRAIT)
      read_trait(monster, &monster->block.features[i]);
}

void skm_srd_read_reaction(Monster *monster, const Feature *reaction) {
  Draft *draft = monster->draft;
  const char *prose = skm_srd_lower(draft, reaction->text);
  int parry = says(prose, " to its ac against") ? skm_srd_number_after(prose, "adds ") : 0;
  if (parry > 0) {
    const char *label = skm_srd_start_action(monster, reaction->name);
    skm_srd_add_key(monster, "tags", "reaction");
    skm_srd_add_key(monster, "when", says(prose, "melee") ? "being_hit_in_melee" : "being_hit");
    skm_srd_add_key(monster, "target", "self");
    skm_srd_add_key(monster, "cost", "{reaction: 1}");
    skm_srd_add_key(monster, "do", skm_say(draft, "amount -= %d", parry));
    skm_add_item(draft, &monster->first_rules, "\n",
                 skm_say(draft, "{use: %s, if: amount < %d}", label, parry));
  } else if (!skm_srd_read_spells(monster, reaction) && !read_aura(monster, reaction, prose)) {
    skm_srd_leave_out(monster, reaction->name, prose, " (reaction)");
  }
}
