/* Reads what an action does from its description, in the wording of 2014 or of 2024.
 *
 * Stat blocks are written to a formula, so each sentence is matched against known phrases. A sentence that
 * matches none, or that still holds a word such as "disadvantage" once the known phrases are struck out,
 * makes the effect partial, and the monster then gets a caveat. */
#include "import/srd/effect.h"

enum { TURNS_A_MINUTE = 10, MOST_TARGETS = 99, IN_ITS_SPACE = 2, USUAL_WEB_DC = 12 };

const char *const skm_srd_conditions[CONDITIONS] = {
    "blinded",    "charmed", "frightened",  "incapacitated", "paralyzed", "poisoned",   "prone",
    "restrained", "stunned", "unconscious", "dominated",     "slowed",    "unhealable", "weakened"};

/* Movement, and what happens only after the fight. */
static const char of_no_bearing[] =
    "pushed|pulled|pulls |fly up to|speed is|speed decreases|flammable|underwater|24 hours|hours later|long "
    "rest|lasts until|"
    "buried|can have no more than|can grapple|can have only|can hold|at a time|can be attacked|can be "
    "destroyed|be attacked "
    "and|telepathically|"
    "spread around|holy water|this effect ends|uses an action to wake|drops whatever|moves with it|can pull "
    "a creature|"
    "same target|another target|other targets|reflection|take this action again|succeeds automatically|"
    "the target dies if|petrified until|repeat the saving throw at the end of its next|escape from the "
    "corpse|"
    "take an action to stanch|wound also closes|wound closes|wound increases|regards the|isn't under the|"
    "effect lasts 24|returns to|is freed from|removes all diseases|wakes up|subjected to the following|these "
    "effects last|this effect lasts";
static const char long_afflictions[] = "cursed with|is cursed if|diseased|lycanthropy";
static const char harmless_conditions[] = "is a creature|or smaller|humanoid|attack hits|can see|isn't "
                                          "already|save fails|throw fails|fails the save|fails,";
static const char aftermaths[] = " dies|is successful|succeeds|thrown|no unoccupied|reduces|moves|sees "
                                 "its|flammable object that|is killed|"
                                 "small or smaller|is tiny";

/* Words that mean a rule, and the phrases in which that rule is modelled or has no bearing. */
static const char *const explained[] = {"can't regain hit points",
                                        "can't use reactions",
                                        "can't take reactions",
                                        "can't make more than one attack",
                                        "disadvantage on strength",
                                        "with disadvantage if",
                                        "can't bite another",
                                        "can't take this action",
                                        "can't make tail attacks",
                                        "can't use its",
                                        "can't use the same",
                                        "can't constrict",
                                        "can't use this",
                                        "can't use bite",
                                        "can't be used",
                                        "unable to breathe",
                                        "can breathe water",
                                        "can't breathe",
                                        "can't speak"};
static const char warning_words[] =
    "advantage|can't |exhaustion|penalty|subtract|score is|score decreases|extra |rolls ";

typedef struct EffectReading {
  Draft *draft;
  MonsterEffect effect;
  Consequence *current;
  bool is_past_fight; /* the rest tells of a curse, a disease or the hours after */
} EffectReading;

/* Saving throws and areas */

/* Finds "DC 13 Wisdom saving throw" or "Wisdom Saving Throw: DC 13". Gives where it starts, and sets `*end`.
 */
static const char *find_save(const char *text, SavingThrow *save, const char **end) {
  for (const char *at = strstr(text, "dc "); at; at = strstr(at + 1, "dc ")) {
    int dc = skm_srd_number_after(at, "dc ");
    const char *name = at + strlen("dc ") + strspn(at + strlen("dc "), "0123456789");
    int ability = *name == ' ' ? skm_srd_word_at(name + 1, skm_srd_abilities, ABILITIES) : SKM_NONE;
    if (dc > 0 && ability != SKM_NONE &&
        skm_srd_starts_any(name + 1 + strlen(skm_srd_abilities[ability]), " sav| or ") &&
        says(name, " sav")) {
      *save = (SavingThrow){ability, dc};
      *end = says(name, " saving throw") ? after(name, " saving throw") : after(name, " sav");
      return at;
    }
    for (ability = 0; dc > 0 && ability < ABILITIES; ability++) {
      size_t size = strlen(skm_srd_abilities[ability]) + strlen(" saving throw: ");
      if ((size_t)(at - text) >= size && starts(at - size, skm_srd_abilities[ability]) &&
          starts(at - strlen(": "), ": ")) {
        *save = (SavingThrow){ability, dc};
        *end = name + strlen(name); /* the rest of its sentence says whom it affects */
        return at - size;
      }
    }
  }
  return NULL;
}

static int feet_in(const char *text) {
  static const char *const units[] = {"-foot", "-ft", "- foot", " -foot", " feet", " ft", " foot"};
  int feet = 0;
  for (size_t i = 0; i < COUNT_OF(units) && feet == 0; i++)
    feet = skm_srd_number_before(text, units[i]);
  return feet;
}

/* The usual rule of thumb for play without a map: one target for each 10 feet of a cone, 30 of a line, or 5
 * of a radius. */
static int targets_in(const char *text) {
  const char *sized = says(text, " of that point") && says(text, "each ") ? after(text, "each ") : text;
  int feet = feet_in(sized);
  int step = says(text, " cone")                                                                      ? 10
             : skm_srd_says_any(text, " line ") || says(text, "wide line") || says(text, "foot line") ? 30
                                                                                                      : 5;
  if (skm_srd_says_any(text, "'s space|a space that|whose space|in its space"))
    return IN_ITS_SPACE;
  return feet == 0 || feet / step >= MOST_TARGETS ? MOST_TARGETS : (feet + step - 1) / step;
}

static void read_requirement(const char *text, MonsterEffect *effect) {
  effect->avoids_held = says(text, "not grappled");
  if (says(text, "willing") && says(text, "grappled"))
    effect->needs = NEEDS_HELD_OR_HELPLESS;
  else if (!effect->avoids_held &&
           skm_srd_says_any(text, "grappled by|is grappling|grappled target|grappled creature"))
    effect->needs = NEEDS_HELD;
  else if (skm_srd_says_any(text, "one prone|has the prone"))
    effect->needs = NEEDS_PRONE;
  else if (skm_srd_says_any(text, "one frightened|has the frightened"))
    effect->needs = NEEDS_FRIGHTENED;
  else if (skm_srd_says_any(text, "charmed by|is charmed or"))
    effect->needs = NEEDS_CHARMED;
}

/* What is said before the effect of an action that is no attack: whom it affects. */
static void read_opening(const char *text, MonsterEffect *effect) {
  read_requirement(text, effect);
  effect->feet = skm_srd_number_after(text, "within ");
  effect->feet = effect->feet ? effect->feet : feet_in(text);
  if (says(text, "each of which"))
    effect->targets = skm_srd_number_after(text, "creates ");
  else if (effect->needs == NEEDS_NOTHING &&
           skm_srd_says_any(text, "each |any creature|every |one or more|creatures in"))
    effect->targets = targets_in(text);
  effect->targets = effect->targets > MOST_TARGETS ? MOST_TARGETS : effect->targets;
}

/* Consequences. Each reader says whether it found anything. */

static bool ends_with_any(Draft *draft, const char *start, const char *end, const char *phrases) {
  enum { LONGEST_CUE = 16 };
  return skm_srd_says_any(
      skm_say(draft, "%s$", skm_srd_slice(draft, end - start > LONGEST_CUE ? end - LONGEST_CUE : start, end)),
      phrases);
}

/* Only where the text gives the condition, and not in "the poisoned target" or "isn't knocked prone". */
static unsigned conditions_in(Draft *draft, const char *text) {
  static const char gives[] = " be $|become $|becomes $| is $|also $|knocked $|fall $|falls $|and $|, $|has "
                              "the $|have the $|magically $";
  static const char denies[] = "n't be $|n't knocked $|or knocked $|if it is $|that is $|not be $";
  unsigned conditions = 0;
  const char *const provisos[] = {" unless ", " or until ", " or if ", " if the ", " if it ", "immunit"};
  for (size_t i = 0; i < COUNT_OF(provisos); i++) /* at the start, one has been read already */
    text = *text && says(text + 1, provisos[i]) ? skm_srd_slice(draft, text, strstr(text + 1, provisos[i]))
                                                : text;
  for (int i = 0; i < NAMED_CONDITIONS; i++)
    for (const char *at = strstr(text, skm_srd_conditions[i]); at; at = strstr(at + 1, skm_srd_conditions[i]))
      if (ends_with_any(draft, text, at, gives) && !ends_with_any(draft, text, at, denies))
        conditions |= 1U << i;
  conditions |= (unsigned)skm_srd_says_any(text, "more than one attack|either an action or a bonus")
                << SLOWED;
  conditions |= (unsigned)says(text, "disadvantage on strength-based") << WEAKENED;
  conditions |= (unsigned)says(text, "can't regain hit points") << UNHEALABLE;
  if (skm_srd_says_any(text, "'s control|under its control|obeys the") && !says(text, "isn't under"))
    conditions |= 1U << DOMINATED;
  return conditions;
}

static bool read_duration(const char *text, Consequence *consequence) {
  const char *whose =
      says(text, "until the end of ") ? after(text, "until the end of ") : after(text, "until the start of ");
  int minutes = skm_srd_number_before(text, " minute");
  if (consequence->turns > 0)
    return whose || minutes > 0;
  if (whose && says(whose, "turn")) {
    consequence->turns = 1;
    consequence->ends_at_start = says(text, "until the start of ") || starts(whose, "its turn");
    consequence->counts_source_turns =
        !skm_srd_starts_any(whose, "its |the target|the creature|that |their ");
  } else if (minutes > 0 && minutes <= TURNS_A_MINUTE && says(text, "for ")) {
    consequence->turns = minutes * TURNS_A_MINUTE;
  } else {
    return false;
  }
  return true;
}

static bool is_ongoing(const char *text) {
  return says(text, "damage at the start of each") ||
         (skm_srd_says_any(text, "at the start of each|at the end of each") && !says(text, "repeat"));
}

static bool read_damage(const char *text, Consequence *consequence) {
  static const char *const verbs[] = {"taking ", "take ", "takes ", "takes an extra ", "take an extra "};
  Harms harms = skm_srd_read_harms(text);
  for (size_t i = 0; i < COUNT_OF(verbs) && harms.count == 0; i++)
    harms = skm_srd_read_harms(after(text, verbs[i]));
  if (is_ongoing(text) && says(text, " lose"))
    return skm_srd_read_amount(says(text, " loses ") ? after(text, " loses ") : after(text, " lose "),
                               &consequence->wound);
  if (harms.count == 0 || (!is_ongoing(text) && consequence->harms.count > 0))
    return false;
  if (is_ongoing(text) && !skm_srd_read_harms(text).count)
    consequence->ongoing = harms.items[0];
  else
    consequence->harms = harms;
  return true;
}

static bool read_drain(const char *text, Consequence *consequence) {
  bool feeds = says(text, "regains hit points equal");
  bool drains = says(text, " maximum") && says(text, "amount equal");
  consequence->feeds |= feeds;
  consequence->drains |= drains;
  for (int type = 0; type < DAMAGE_TYPES && (feeds || drains); type++)
    if (says(text, skm_srd_damage_types[type]) &&
        starts(after(text, "equal to the ") ? after(text, "equal to the ") : "", skm_srd_damage_types[type]))
      consequence->drained_type = type;
  return feeds || drains;
}

static bool read_hold(const char *text, Consequence *consequence) {
  int dc = skm_srd_number_after(text, "escape dc ");
  bool is_web = says(text, " strength check") && (consequence->conditions & 1U << RESTRAINED) &&
                !consequence->escape_dc;
  is_web |= says(text, "web is destroyed");
  consequence->is_web |= is_web;
  if (dc || is_web)
    consequence->escape_dc = dc ? dc : says(text, "dc ") ? skm_srd_number_after(text, "dc ") : USUAL_WEB_DC;
  consequence->holds_instead |= dc && says(text, "instead of dealing");
  bool swallows = skm_srd_says_any(text, "swallowed|swallows");
  consequence->swallows |= swallows;
  if (consequence->escape_dc && consequence->conditions & 1U << RESTRAINED) {
    consequence->hold_restrains = true;
    consequence->conditions &= ~(1U << RESTRAINED);
  }
  return dc || is_web || swallows;
}

static bool read_consequence(EffectReading *reading, const char *text) {
  Consequence *consequence = reading->current;
  MonsterEffect *effect = &reading->effect;
  if (skm_srd_says_any(text, "turn to stone|has the petrified")) {
    consequence->conditions &= ~(1U << RESTRAINED);
    return consequence->petrifies = true;
  }
  unsigned conditions = consequence->petrifies || consequence->swallows || says(text, "swallow")
                            ? 0
                            : conditions_in(reading->draft, text);
  /* "Under its control" is also said of those who rise as undead. */
  if (!((consequence->conditions | conditions) & 1U << CHARMED))
    conditions &= ~(1U << DOMINATED);
  consequence->conditions |= conditions;
  if (consequence->conditions & 1U << DOMINATED)
    consequence->conditions &= ~(1U << CHARMED);
  bool found = conditions != 0 || says(text, "total cover");
  found |= read_damage(text, consequence);
  found |= read_drain(text, consequence);
  found |= read_hold(text, consequence);
  found |= read_duration(text, consequence);
  if (skm_srd_says_any(text, "repeat the sav|repeats the sav")) {
    *(skm_srd_says_any(text, "takes damage|harmful|any harm") ? &consequence->is_repeated_on_damage
                                                              : &consequence->is_repeated) = found = true;
    consequence->repeat_is_hard |= says(text, "with disadvantage");
  }
  consequence->drops |= skm_srd_says_any(text, "drop to 0 hit points|drops to 0 hit points");
  consequence->kills |= starts(text, " or die") || strcmp(text, "the target dies") == 0;
  effect->halves |= says(text, "half as much");
  effect->grants_immunity |= says(text, "is immune to");
  return found || consequence->drops || consequence->kills ||
         skm_srd_says_any(text, "is immune to|it ignites|automatically hit");
}

/* Sentences */

static bool holds_a_rule(Draft *draft, const char *sentence) {
  char *rest = (char *)skm_say(draft, "%s", sentence);
  for (size_t i = 0; i < COUNT_OF(explained) && !draft->failed; i++)
    for (char *at = strstr(rest, explained[i]); at; at = strstr(at, explained[i]))
      memset(at, ' ', strlen(explained[i]));
  return skm_srd_says_any(rest, warning_words);
}

/* Reads the "if ...," that opens a sentence. Gives the rest, or NULL if that is dealt with. */
static const char *read_proviso(EffectReading *reading, const char *sentence) {
  MonsterEffect *effect = &reading->effect;
  const char *comma = strstr(sentence, ", ");
  if (!comma || !skm_srd_starts_any(sentence, "if |failure by 5"))
    return sentence;
  const char *proviso = skm_srd_slice(reading->draft, sentence, comma + 1);
  const char *rest = comma + 1;
  if (says(proviso, "by 5 or more")) {
    effect->worse_conditions |= conditions_in(reading->draft, rest);
    effect->is_partial |= !effect->worse_conditions && !says(rest, "petrified");
  } else if (says(proviso, "damage or more")) {
    effect->gullet = skm_srd_number_after(proviso, "takes ");
    effect->gullet_dc = skm_srd_number_after(rest, "dc ");
  } else if (says(proviso, "critical hit") && says(rest, "three times")) {
    effect->triples_on_critical = true;
  } else if (says(proviso, " moved ") && says(proviso, "straight toward")) {
    effect->charge = rest;
  } else if (says(proviso, "hit points or fewer")) {
    effect->only_up_to_hp = skm_srd_number_after(proviso, " has ");
    return rest;
  } else if (says(proviso, "is successful") && says(rest, "half")) {
    effect->halves = true;
  } else if (skm_srd_says_any(proviso, aftermaths) && !says(proviso, "moves at least")) {
    effect->grants_immunity |= says(rest, "is immune to");
  } else if (skm_srd_says_any(proviso, harmless_conditions) &&
             !skm_srd_says_any(proviso, " moved |advantage")) {
    reading->current->swallows_only_held |= says(proviso, "grappled by");
    return rest;
  } else {
    effect->is_partial = true;
  }
  return NULL;
}

/* The text before a saving throw belongs to the hit, and the text after it to the failure. */
static bool read_around_save(EffectReading *reading, const char *text) {
  MonsterEffect *effect = &reading->effect;
  SavingThrow save = {0};
  const char *end = NULL;
  const char *start = effect->save.dc ? NULL : find_save(text, &save, &end);
  if (!start)
    return read_consequence(reading, text);
  if (effect->is_attack || effect->needs == NEEDS_HELD)
    read_consequence(reading, skm_srd_slice(reading->draft, text, start));
  if (starts(end, " at the start of each")) {
    reading->current->ongoing_save = save;
  } else {
    effect->save = save;
    reading->current = &effect->failure;
  }
  return read_consequence(reading, end) || !says(end, " or ") || says(end, "(target's choice)") ||
         skm_srd_says_any(end, long_afflictions);
}

static void read_sentence(EffectReading *reading, const char *sentence) {
  MonsterEffect *effect = &reading->effect;
  if (reading->is_past_fight) {
    if (starts(sentence, "the cursed target can't regain"))
      reading->current->conditions |= 1U << UNHEALABLE;
    return;
  }
  if (skm_srd_starts_any(sentence, "on a success|success:|a target that succeeds|failure or success:")) {
    effect->halves |= says(sentence, "half");
    effect->grants_immunity |= says(sentence, "is immune to");
    return;
  }
  if (says(sentence, "to 0 hit points") && says(sentence, " stable")) {
    effect->spares = reading->is_past_fight = true;
    return;
  }
  if (skm_srd_starts_any(sentence, "every 24|whenever the poisoned"))
    reading->is_past_fight = true;
  bool is_second_failure = starts(sentence, "second failure") && !says(sentence, "petrified");
  if (is_second_failure) {
    effect->failure.next_conditions = conditions_in(reading->draft, sentence);
    effect->is_partial |= !effect->failure.next_conditions || !effect->failure.is_repeated;
  }
  const char *text = reading->is_past_fight || is_second_failure ? NULL : read_proviso(reading, sentence);
  if (!text)
    return;
  if (skm_srd_starts_any(text, "failure: |first failure: |second failure: "))
    text = after(text, "failure: ");
  bool is_understood = read_around_save(reading, text) || skm_srd_says_any(text, of_no_bearing);
  reading->is_past_fight = skm_srd_says_any(text, long_afflictions);
  effect->is_partial |= !reading->is_past_fight && (!is_understood || holds_a_rule(reading->draft, text));
}

/* The whole */

/* Gives what a hit does, or NULL if the action is no attack. */
static const char *read_attack_line(Draft *draft, const char *prose, MonsterEffect *effect) {
  const char *bonus = says(prose, " attack roll:") ? after(prose, " attack roll:") : after(prose, " attack:");
  const char *hit = after(bonus, "hit: ");
  if (!hit || !skm_srd_read_bonus(bonus, &effect->attack_bonus))
    return NULL;
  const char *line = skm_srd_slice(draft, prose, hit);
  effect->is_attack = true;
  effect->is_ranged = !says(line, "melee");
  effect->is_partial = says(line, "advantage");
  read_requirement(line, effect);
  const char *rest = hit;
  const char *first = skm_srd_take_sentence(draft, &rest);
  if (skm_srd_says_any(first, "half of its hit points or fewer|is bloodied") && says(first, " or "))
    effect->harms_when_bloodied = skm_srd_read_harms(after(first, " or "));
  return hit;
}

/* Passes over the sentences that only set the scene, and gives the first that does something. */
static const char *read_scene(Draft *draft, const char *prose, MonsterEffect *effect) {
  const char *rest = prose;
  while (*rest && !draft->failed) {
    const char *start = rest;
    const char *sentence = skm_srd_take_sentence(draft, &rest);
    SavingThrow save;
    const char *end = NULL;
    bool has_save = find_save(sentence, &save, &end) != NULL;
    effect->borrows_attack =
        start == prose && says(sentence, "makes one ") && says(sentence, " attack against");
    if (has_save || effect->borrows_attack || skm_srd_says_any(sentence, " takes | swallows |can't regain")) {
      read_opening(skm_say(draft, "%s%s", skm_srd_slice(draft, prose, start),
                           has_save ? skm_srd_slice(draft, sentence, end) : sentence),
                   effect);
      return effect->borrows_attack ? rest : has_save || effect->needs || effect->targets ? start : "";
    }
  }
  return "";
}

static bool needs_the_unmodelled(const char *prose) {
  return skm_srd_starts_any(prose, "while underwater|while on the ethereal") ||
         skm_srd_says_any(
             prose, "that has 0 hit points|object it can see|that enters the|at random|is thrown up to");
}

MonsterEffect skm_srd_read_prose(Draft *draft, const char *prose) {
  EffectReading reading = {.draft = draft,
                           .effect = {.hit.drained_type = SKM_NONE, .failure.drained_type = SKM_NONE}};
  MonsterEffect *effect = &reading.effect;
  reading.current = &effect->hit;
  const char *rest = read_attack_line(draft, prose, effect);
  if (!rest && says(prose, "regains ") && !says(prose, "dc ") &&
      skm_srd_read_amount(after(prose, "regains "), &effect->healing)) {
    effect->heals_self = !says(prose, "touches");
    return *effect;
  }
  if (!rest)
    rest = needs_the_unmodelled(prose) ? "" : read_scene(draft, prose, effect);
  effect->is_partial |= !*rest;
  while (*rest && !draft->failed)
    read_sentence(&reading, skm_srd_take_sentence(draft, &rest));
  effect->is_magical = skm_srd_says_any(prose, "this magic|magically|magical ");
  if (!skm_srd_brings_something(&effect->failure))
    effect->save.dc = 0;
  return *effect;
}
