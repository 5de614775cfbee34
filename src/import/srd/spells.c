/* A monster's spells. Those that it casts with slots are the rule book's own actions. Any other is `like` the
 * book's, with its slot taken out. */
#include "base/lists.h"
#include "import/srd/monster.h"

#include "base/number.h"
#include <math.h>

enum { HIGHEST_LEVEL = 9, WITH_SLOTS = -1, AT_WILL = 0, LONGEST_SPELL_NAME = 40 };

/* For before or after a fight, or about movement, light and hiding, which need a map. */
static const char of_no_bearing[] =
    "alter self|animal |animate dead|arcane eye|arcane lock|augury|calm "
    "emotions|clairvoyance|commune|comprehend|"
    "control water|control weather|create food|create or destroy|creation|dancing "
    "lights|darkness|darkvision|daylight|detect |"
    "dimension door|disguise self|dispel evil|divination|dream|druidcraft|elementalism|etherealness|feather "
    "fall|find |fly|fog cloud|"
    "freedom of movement|gaseous form|geas|gentle repose|goodberry|greater restoration|guidance|gust of "
    "wind|hallow|heroes' feast|identify|"
    "invisibility|jump|knock|legend lore|levitate|light|locate |longstrider|mage hand|major "
    "image|mending|message|"
    "mind blank|minor illusion|misty step|modify memory|move earth|nondetection|pass without|passwall|plane "
    "shift|prestidigitation|"
    "project image|protection from poison|purify|raise dead|remove "
    "curse|resistance|resurrection|revivify|scrying|see invis|seeming|sending|"
    "shapechange|silent image|spare the dying|speak with|spider climb|stone "
    "shape|teleport|thaumaturgy|tongues|true seeing|"
    "unseen servant|water breathing|water walk|wind walk|word of recall|zone of truth";

static const BookSpell *find_spell(const RuleBook *book, const char *name) {
  const char *owned = after(name, "'s "); /* as in Melf's Acid Arrow */
  for (const BookSpell *spell = book->spells; spell < END_OF(book->spells, book->spell_count); spell++) {
    size_t size = strlen(spell->name);
    if (!spell->belongs_to &&
        ((strncmp(name, spell->name, size) == 0 && (!name[size] || name[size] == '/')) ||
         (owned && strcmp(owned, spell->name) == 0)))
      return spell;
  }
  return NULL;
}

/* With `replacement` for the first call of that function. */
static const char *without_call(Draft *draft, const char *text, const char *function,
                                const char *replacement) {
  const char *start = text ? strstr(text, function) : NULL;
  const char *end = after(start, ")");
  return end ? skm_say(draft, "%s%s%s", skm_srd_slice(draft, text, start), replacement, end) : text;
}

static void write_innate_action(Monster *monster, MonsterMove *move, int level) {
  Draft *draft = monster->draft;
  const BookSpell *spell = move->spell;
  const char *casting = skm_say(draft, "cast_freely(%d)", level);
  const char *script =
      without_call(draft, spell->script, says(spell->script, "upcast(") ? "upcast(" : "cast(", casting);
  const char *cost = skm_join(draft, move->uses ? skm_say(draft, "%s: 1", move->uses) : NULL, ", ",
                              spell->cost ? skm_say(draft, "%s: 1", spell->cost) : NULL);
  move->legality = without_call(draft, spell->legality, "can_", "true");
  move->label = skm_srd_start_action(monster, spell->name);
  skm_srd_add_key(monster, "like", skm_scalar(draft, spell->name));
  skm_srd_add_key(monster, "if",
                  starts(move->legality, "true and ") ? after(move->legality, "true and ") : move->legality);
  skm_srd_add_key(monster, "cost", cost ? skm_say(draft, "{%s}", cost) : NULL);
  skm_srd_add_key(monster, "do", script);
}

static double worth_at(const BookSpell *spell, int level) {
  bool is_area = spell->script && skm_srd_says_any(spell->script, "_blast(|open_area(");
  return 8.0 * (level + 1) * (is_area ? 1.5 : 1);
}

static void add_spell(Monster *monster, const BookSpell *spell, const char *uses, bool has_slots, int level) {
  for (int i = 0; i < monster->spell_count; i++)
    if (monster->spells[i].spell == spell)
      return;
  if (monster->spell_count == MOST_SPELLS)
    return;
  MonsterMove *move = &monster->spells[monster->spell_count++];
  level = level > spell->level && level <= HIGHEST_LEVEL && spell->level > 0 ? level : spell->level;
  *move = (MonsterMove){.kind = FEATURE_ACTION,
                        .name = spell->name,
                        .spell = spell,
                        .legality = spell->legality,
                        .uses = spell->level > 0 ? uses : NULL,
                        .worth = worth_at(spell, level)};
  if (spell->level > 0 && !has_slots) {
    write_innate_action(monster, move, level);
  } else {
    move->label = skm_scalar(monster->draft, spell->name);
    skm_add_item(monster->draft, &monster->actions, "\n", move->label);
  }
  if (spell->level == 0)
    move->worth = 5.0 * (1 + (monster->caster_level >= 5) + (monster->caster_level >= 11) +
                         (monster->caster_level >= 17));
  const RuleBook *book = &monster->bestiary->book;
  for (const BookSpell *part = book->spells; part < END_OF(book->spells, book->spell_count); part++)
    if (part->belongs_to && strcmp(part->belongs_to, spell->name) == 0)
      add_spell(monster, part, uses, has_slots, level);
}

static void raise_armor_class(Monster *monster, int ac) {
  monster->block.ac = ac > monster->block.ac ? ac : monster->block.ac;
  skm_srd_set_stat(monster, "ac", monster->block.ac);
}

/* `entry` is such as "fireball (level 5 version)". `uses` is a number a day, AT_WILL or WITH_SLOTS. */
static void read_spell(Monster *monster, const char *entry, int uses) {
  Draft *draft = monster->draft;
  const char *name =
      skm_one_line(draft, skm_srd_slice(draft, entry, entry + strcspn(entry, "(.")), LONGEST_SPELL_NAME);
  const BookSpell *spell = find_spell(&monster->bestiary->book, name);
  if (strcmp(name, "mage armor") == 0 || strcmp(name, "barkskin") == 0) { /* cast beforehand */
    raise_armor_class(monster, name[0] == 'b' ? 16 : 13 + modifier_of(monster->block.scores[DEXTERITY]));
  } else if (spell) {
    const char *stat = uses > 0 && spell->level > 0
                           ? skm_srd_claim_stat(monster, skm_say(draft, "uses %s", name), uses)
                           : NULL;
    add_spell(monster, spell, stat, uses == WITH_SLOTS, skm_srd_number_after(entry, "level "));
  } else if (*name && (!skm_srd_starts_any(name, of_no_bearing) || starts(name, "lightning"))) {
    skm_srd_leave_out(monster, name, "", " (spell)");
  }
}

/* A line such as "3rd level (3 slots): fireball, fly" or "1/day each: sleep". Says whether it is one. */
static bool read_line(Monster *monster, const Feature *feature, const char *line) {
  const char *colon = strrchr(line, ':');
  const char *head = colon ? skm_srd_slice(monster->draft, line, colon) : "";
  int uses = says(head, "slot") ? WITH_SLOTS : skm_srd_number_before(head, "/");
  if (!colon || !colon[1] || (uses == AT_WILL && !skm_srd_says_any(head, "at will|cantrip")))
    return false;
  uses = uses == AT_WILL ? feature->uses : uses; /* as in "Innate Spellcasting (1/Day)" */
  if (uses == WITH_SLOTS) {
    /* A warlock's is "1st-5th level (3 5th-level slots)". */
    const char *count = after(head, "(");
    int level = count && says(count, "-level") ? skm_srd_number_after(count, " ")
                                               : skm_srd_number_at(head + strcspn(head, "123456789"));
    if (level >= 1 && level <= HIGHEST_LEVEL)
      skm_srd_set_stat(monster, skm_say(monster->draft, "slots_%d", level), skm_srd_number_at(count));
  }
  int depth = 0;
  for (const char *start = colon + 1, *at = start; at == start || at[-1]; at++) {
    depth += (*at == '(') - (*at == ')');
    if (!*at || (*at == ',' && depth <= 0)) {
      read_spell(monster, skm_srd_slice(monster->draft, start, at), uses);
      start = at + 1;
      if (!*at)
        break;
    }
  }
  return true;
}

/* "The mephit can innately cast sleep", "It casts Counterspell or Shield in response". */
static bool read_named_spells(Monster *monster, const Feature *feature, const char *prose) {
  Draft *draft = monster->draft;
  const char *names = says(prose, " casts ") ? after(prose, " casts ") : after(prose, " cast ");
  if (!names || skm_srd_says_any(prose, "hit: |saving throw") ||
      skm_srd_starts_any(names, "a |one |any |spells|no "))
    return false;
  names += starts(names, "the ") ? strlen("the ") : 0;
  if (starts(names, "spell"))
    return false;
  for (const char *at = names; *at && !draft->failed;) {
    const char *end = at;
    while (*end && !skm_srd_starts_any(end, ",|.| or | and | spell| in response| on itself| on it| at will| "
                                            "requiring| using| twice| without"))
      end++;
    read_spell(monster, skm_srd_slice(draft, at, end),
               feature->kind == FEATURE_LEGENDARY ? AT_WILL : feature->uses);
    bool goes_on = skm_srd_starts_any(end, " or | and |, or ") ||
                   (starts(end, ", ") && !skm_srd_starts_any(end, ", requiring|, using|, and "));
    at = !goes_on ? "" : starts(end, ", or ") ? end + strlen(", or ") : strchr(end + 1, ' ') + 1;
  }
  return true;
}

static void read_figures(Monster *monster, const char *prose) {
  int ability = SKM_NONE;
  for (int i = INTELLIGENCE; i <= CHARISMA; i++)
    ability = says(prose, skm_srd_abilities[i]) ? i : ability;
  int dc = skm_srd_number_after(prose, "dc ");
  int level =
      skm_srd_number_at(says(prose, "-level spellcaster") ? prose + strcspn(prose, "123456789") : NULL);
  if (ability != SKM_NONE)
    skm_srd_set_stat(monster, "spell_modifier", modifier_of(monster->block.scores[ability]));
  if (dc > 0) {
    int attack = skm_srd_number_before(prose, " to hit");
    skm_srd_set_stat(monster, "spell_dc", dc);
    skm_srd_set_stat(monster, "spell_attack", attack ? attack : dc - 8);
  }
  if (level > 0 || monster->caster_level == 0)
    monster->caster_level = level > 0 ? level : (int)fmin(20, fmax(1, monster->block.challenge));
  skm_srd_set_stat(monster, "caster_level", monster->caster_level);
}

/* The end of the line, or the space before the next "3/day" on it. */
static const char *end_of_list(const char *line) {
  const char *end = line + strcspn(line, "\n");
  for (const char *at = line + strcspn(line, ":\n"); at < end; at++)
    if (*at == ' ' && is_digit(at[1]) && skm_srd_starts_any(at + 2, "/day|/Day"))
      return at;
  return end;
}

bool skm_srd_read_spells(Monster *monster, const Feature *feature) {
  Draft *draft = monster->draft;
  const char *prose = skm_srd_lower(draft, feature->text);
  bool is_called_casting = says(skm_srd_lower(draft, feature->name), "spellcasting");
  if (!is_called_casting &&
      (!skm_srd_says_any(prose, " casts | cast ") || !skm_srd_says_any(prose, "spellcasting|innately")))
    return false;
  read_figures(monster, prose);
  bool has_list = false;
  for (const char *line = feature->text; *line && !draft->failed; line += *line != '\0') {
    const char *end = end_of_list(line);
    has_list |= read_line(monster, feature, skm_srd_lower(draft, skm_srd_slice(draft, line, end)));
    line = end;
  }
  if (!has_list && !read_named_spells(monster, feature, prose))
    return false;
  return true;
}

void skm_srd_write_spell_rules(Monster *monster, double routine, Text *rules) {
  Draft *draft = monster->draft;
  const RuleBook *book = &monster->bestiary->book;
  Text quick = {0};
  for (const BookSpell *spell = book->spells; spell < END_OF(book->spells, book->spell_count); spell++)
    for (const MonsterMove *move = monster->spells; move < END_OF(monster->spells, monster->spell_count);
         move++) {
      if (move->spell != spell)
        continue;
      /* A spell that beats the routine only from a higher slot waits for one. */
      int level = spell->level;
      bool can_upcast = move->legality == spell->legality && spell->script && says(spell->script, "upcast(");
      while (can_upcast && level < HIGHEST_LEVEL && worth_at(spell, level) < routine)
        level++;
      const char *condition = level > spell->level ? skm_say(draft, "self.top_slot >= %d", level) : NULL;
      if (spell->is_quick || spell->belongs_to || move->worth >= routine || condition)
        skm_add_item(draft, spell->is_quick ? &quick : rules, "\n",
                     skm_srd_rule(monster, move, NULL, spell->is_quick ? NULL : condition, NULL));
    }
  skm_add_item(draft, &quick, "\n", text_of(*rules));
  *rules = quick;
}
