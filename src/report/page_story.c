/* A report's sample fight. */
#include "analysis/stepping.h"
#include "odds/player.h"
#include "report/page.h"
#include <skirmish/story.h>

enum { MOST_LINES = 1000, MOST_STEPS = 10000 };

typedef struct Teller {
  Document *document;
  int lines;
} Teller;

static bool put_story_line(void *context, const skm_line *line) {
  Teller *teller = context;
  Document *document = teller->document;
  if (++teller->lines > MOST_LINES)
    return true;
  skm_put_format(&document->out, "<li class=\"depth%d\">", line->depth);
  skm_put_html(&document->out, line->text);
  if (*line->why) {
    skm_put(&document->out, " ");
    skm_put_element(document, "small", line->why);
  }
  skm_put(&document->out, "</li>\n");
  return true;
}

static skm_player *make_player(const Version *version, const skm_odds_options *options, skm_error *error) {
  PolicySource *source = skm_policy_source_create(version->fight, NULL, options, error);
  if (!source)
    return NULL;
  skm_policy_source_borrow_policy(source, skm_version_source(version));
  return skm_player_adopt(source, error);
}

bool skm_put_story_section(Document *document, const Version *version, const skm_odds_options *options,
                           skm_error *error) {
  const skm_fight *fight = version->fight;
  const skm_story_options telling = {.size = sizeof telling, .tell_secrets = true};
  Teller teller = {.document = document};
  skm_player *player = NULL;
  skm_state *state = NULL;
  bool ok = (!skm_has_perfect_players(fight) || (player = make_player(version, options, error))) &&
            skm_state_start(fight, options->seed, &state, error) == SKM_OK;
  skm_section_open(document, "story", "A sample fight", "One of the ways that it can go, blow by blow.");
  skm_put(&document->out, "<div class=\"scroll\" tabindex=\"0\"><ol class=\"story\">\n");
  for (int step = 0;
       ok && step < MOST_STEPS && teller.lines <= MOST_LINES && skm_state_outcome(state) == SKM_OPEN; step++)
    ok = skm_take_step(state, player, error) &&
         skm_story_tell(state, &telling, put_story_line, &teller, error) == SKM_OK;
  if (ok && (teller.lines > MOST_LINES || skm_state_outcome(state) == SKM_OPEN))
    skm_put_element(document, "li class=\"depth0\"", "The rest is left out.");
  skm_put(&document->out, "</ol></div>\n</section>\n");
  skm_state_free(state);
  skm_player_free(player);
  return ok;
}
