/* What an import leaves out, ranked by how far it can move the odds. */
#include "import/rpgmaker/game.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_TAG = 30, MOST_TAGS_APART = 5, MOST_NAMED = 12 };

struct RankedCaveat {
  Severity severity;
  const char *owner; /* a heading's title, or NULL */
  const char *text;
  RankedCaveat *next;
};

struct NoteTag {
  const char *name, *first_owner;
  bool is_on_items_only;
  NoteTag *next;
};

static void add_caveat(RmGame *game, Severity severity, const char *owner, const char *what) {
  const char *text = skm_join(game->draft, owner, ": ", what);
  RankedCaveat *caveat = skm_add_name(game->draft, &game->said, (Name){text, text})
                             ? DRAFT_NEW(game->draft, RankedCaveat, 1)
                             : NULL;
  if (!caveat)
    return;
  *caveat = (RankedCaveat){severity, owner, text, NULL};
  *game->caveats_end = caveat;
  game->caveats_end = &caveat->next;
}

void skm_rm_caveat(RmGame *game, Severity severity, const char *owner, const char *format, ...) {
  Text what = {0};
  va_list arguments;
  va_start(arguments, format);
  skm_vadd(game->draft, &what, format, arguments);
  va_end(arguments);
  add_caveat(game, severity, owner, text_of(what));
}

Severity skm_rm_skill_severity(const Skill *skill) {
  if (skill->by_enemies || skill->is_attack || skill->is_scripted)
    return SEVERITY_DECISIVE;
  return skill->is_item ? SEVERITY_SLIGHT : SEVERITY_POSSIBLE;
}

static void count_tag(RmGame *game, const char *name, const char *owner, bool is_item) {
  Draft *draft = game->draft;
  if (skm_rm_is_cosmetic(draft, name))
    return;
  NoteTag **place = &game->tags;
  while (*place && strcmp((*place)->name, name) != 0)
    place = &(*place)->next;
  if (!*place && (*place = DRAFT_NEW(draft, NoteTag, 1)))
    **place = (NoteTag){.name = name, .first_owner = owner, .is_on_items_only = true};
  if (*place)
    (*place)->is_on_items_only &= is_item;
}

/* Plugins read tags such as <Steal: 5> from an entry's note. Without a plugin, a tag does nothing. */
void skm_rm_note_tags(RmGame *game, const char *owner, const char *note, bool is_item) {
  if (game->plugins.are_known && !game->plugins.of_battles.size && !game->plugins.others.size)
    return;
  for (const char *at = strchr(note, '<'); at; at = strchr(at + 1, '<')) {
    size_t size = strcspn(at + 1, "<>:\n");
    if (size > 0 && !strchr("/ =", at[1]) && (at[1 + size] == '>' || at[1 + size] == ':'))
      count_tag(game, skm_one_line(game->draft, skm_say(game->draft, "%.*s", (int)size, at + 1), LONGEST_TAG),
                owner, is_item);
  }
}

/* The first few of `lines`, and how many more there are. */
static const char *some_of(Draft *draft, Text lines) {
  Text text = {0};
  int count = 0;
  FOR_LINES (line, text_of(lines))
    if (count++ < MOST_NAMED)
      skm_add_item(draft, &text, ", ", skm_line_at(draft, line));
  return count > MOST_NAMED ? skm_say(draft, "%s and %d more", text_of(text), count - MOST_NAMED)
                            : text_of(text);
}

void skm_rm_finish_caveats(RmGame *game) {
  Draft *draft = game->draft;
  if (game->plugins.of_battles.size)
    skm_rm_caveat(game, SEVERITY_LIKELY, NULL, "plugins that seem to change battles: %s",
                  some_of(draft, game->plugins.of_battles));
  Text rest = {0};
  int count = 0;
  FOR_EACH (const NoteTag, tag, game->tags) {
    if (tag->is_on_items_only || count++ >= MOST_TAGS_APART)
      skm_add_item(draft, &rest, "\n", skm_say(draft, "<%s>", tag->name));
    else
      skm_rm_caveat(game, SEVERITY_POSSIBLE, NULL, "the note tag <%s>, on %s", tag->name, tag->first_owner);
  }
  if (rest.size)
    skm_rm_caveat(game, count > MOST_TAGS_APART ? SEVERITY_POSSIBLE : SEVERITY_SLIGHT, NULL,
                  "%snote tags: %s", count ? "other " : "", some_of(draft, rest));
  if (game->plugins.others.size)
    skm_rm_caveat(game, SEVERITY_SLIGHT, NULL, "%splugins: %s", game->plugins.of_battles.size ? "other " : "",
                  some_of(draft, game->plugins.others));
}

Text skm_rm_caveats(const RmGame *game, Severity worst, Severity mildest) {
  Text lines = {0};
  for (int severity = (int)worst; severity <= (int)mildest; severity++)
    FOR_EACH (const RankedCaveat, caveat, game->caveats)
      if ((int)caveat->severity == severity)
        skm_add_item(game->draft, &lines, "\n", caveat->text);
  return lines;
}

Text skm_rm_caveats_of(const RmGame *game, const char *owner) {
  Text lines = {0};
  FOR_EACH (const RankedCaveat, caveat, game->caveats) {
    bool is_owned = owner && caveat->owner ? strcmp(caveat->owner, owner) == 0 : owner == caveat->owner;
    if (is_owned && caveat->severity != SEVERITY_NONE)
      skm_add_item(game->draft, &lines, "\n", caveat->text);
  }
  return lines;
}

void skm_rm_add_caveats(const RmGame *game, Text *text, int depth, Text lines) {
  Draft *draft = game->draft;
  if (lines.size)
    skm_add(draft, text, "%*scaveats:\n", 2 * depth, "");
  FOR_LINES (line, text_of(lines))
    skm_add(draft, text, "%*s  - %s\n", 2 * depth, "", skm_scalar(draft, skm_line_at(draft, line)));
}

void skm_rm_add_own_caveats(const RmGame *game, Text *text, Heading heading) {
  if (game->is_database)
    skm_rm_add_caveats(game, text, 2, skm_rm_caveats_of(game, heading.title));
}
