/* A strategy's findings, as text and as JSON. */
#include "analysis/strategy/findings.h"
#include "base/lists.h"
#include "report/caveats.h"
#include "report/table.h"
#include "report/wording.h"
#include <float.h>
#include <math.h>
#include <skirmish/story.h>
#include <string.h>

enum { GAP_BAR = 30, MOST_OPENINGS_SHOWN = 10 };

static const char *const PLAY_NAMES[] = {
    [SKM_TACTICS_WRITTEN] = "written", [SKM_TACTICS_RANDOM] = "random", [SKM_TACTICS_BEST] = "best"};

static const char *action_of(const skm_strategy *strategy, int action) {
  return skm_fight_name(strategy->fight, SKM_KIND_ACTION, action);
}

static const char *fighter_of(const skm_strategy *strategy, int fighter) {
  return skm_fight_name(strategy->fight, SKM_KIND_FIGHTER, fighter);
}

static skm_digits win_text(const skm_odds *odds) {
  return skm_likelihood_text(odds->win, 1 - odds->win, skm_certainty_of(odds), 1);
}

/* The solver gives exactly 0 or 1 only for what is sure, unless it cut the fight off. */
static skm_digits move_win_text(const skm_strategy *strategy, double win) {
  skm_certainty certainty = {.settled = strategy->odds[SKM_TACTICS_BEST]->method == SKM_METHOD_EXACT};
  return isnan(win) ? (skm_digits){""} : skm_likelihood_text(win, 1 - win, certainty, 1);
}

static skm_digits points_text(double chance) {
  if (chance > 0 && chance < 0.00005)
    return (skm_digits){"<0.01"};
  return skm_fixed_text(100 * chance, fabs(chance) < 0.001 ? 2 : 1);
}

static bool has_goal(const skm_strategy *strategy) {
  return skm_fight_goal(strategy->fight) != NULL;
}

/* A difference in the goal, or else in points. */
static skm_digits loss_text(const skm_strategy *strategy, double loss) {
  return has_goal(strategy) ? skm_mean_text(loss) : points_text(loss);
}

static const char *move_phrase(Document *document, const skm_strategy *strategy,
                               const skm_strategy_move *move) {
  const char *action = action_of(strategy, move->choice.action);
  const char *target = fighter_of(strategy, move->choice.target);
  if (!action)
    return target ? skm_phrase(document, "bring in %s", target) : "no reaction";
  if (!target || move->choice.target == move->fighter || strategy->fight->fighter_count == 2)
    return action;
  return skm_phrase(document, "%s on %s", action, target);
}

static bool is_mixed(const skm_strategy_move *move) {
  return move->mix >= 0.0005 && move->mix < 0.9995;
}

static const char *mix_phrase(Document *document, const skm_strategy_move *move) {
  return is_mixed(move) ? skm_phrase(document, "%s of the time", skm_chance_text(move->mix, 1).text) : "";
}

/* The titles of a table whose column `goal_column` is there only in a fight with a goal. */
static void put_titles(Table *table, const skm_strategy *strategy, const char *const *titles,
                       size_t goal_column) {
  const char *kept[8];
  for (size_t column = 0; column < strlen(table->alignment); column++)
    kept[column] = titles[column + (column >= goal_column && !has_goal(strategy))];
  skm_table_heading(table, kept);
}

static void add_goal_cell(Table *table, const skm_strategy *strategy, double goal) {
  if (has_goal(strategy))
    skm_table_cell(table, isnan(goal) ? "" : skm_mean_text(goal).text);
}

static void put_heading(Document *document, const char *heading) {
  skm_put(&document->out, "\n");
  skm_put_line(document, TINT_BOLD, heading);
}

static void add_gap_row(Table *table, const skm_strategy *strategy, const char *name, const skm_odds *odds,
                        double full_bar) {
  if (!odds)
    return;
  Document *document = table->document;
  skm_table_cell(table, name);
  const char *method = skm_method_name(odds->method);
  if (skm_is_wide(odds) && !has_goal(strategy))
    method = skm_phrase(document, "%s, %s", method, skm_bounds_phrase(document, odds));
  else if (odds->method != SKM_METHOD_EXACT)
    method = skm_phrase(
        document, "%s, ±%s", method,
        loss_text(strategy, has_goal(strategy) ? odds->goal_error : fmax(odds->error, 0.0001)).text);
  skm_table_cell(table, win_text(odds).text);
  add_goal_cell(table, strategy, odds->goal);
  skm_table_tinted(table, TINT_FAINT, method);
  skm_table_tinted(table, TINT_WIN, skm_bar(document, goal_or_win(odds) / full_bar, GAP_BAR));
}

static void put_skill_gap(Document *document, const skm_strategy *strategy) {
  const char *names[] = {"at random", "as written", "as distilled",
                         strategy->summary.estimated ? "by search" : "perfect"};
  const skm_odds *odds[] = {strategy->odds[SKM_TACTICS_RANDOM], strategy->odds[SKM_TACTICS_WRITTEN],
                            strategy->distilled_odds, strategy->odds[SKM_TACTICS_BEST]};
  double full_bar = has_goal(strategy) ? DBL_MIN : 1;
  for (size_t i = 0; i < COUNT_OF(odds); i++)
    full_bar = odds[i] ? fmax(full_bar, goal_or_win(odds[i])) : full_bar;
  put_heading(document, "Skill gap");
  Table table = {.document = document, .alignment = has_goal(strategy) ? "lrrlb" : "lrlb"};
  put_titles(&table, strategy, (const char *const[]){"play", "win", "goal", "", ""}, 2);
  for (size_t i = 0; i < COUNT_OF(odds); i++)
    add_gap_row(&table, strategy, names[i], odds[i], full_bar);
  skm_table_put_text(&table);
}

static void put_opening(Document *document, const skm_strategy *strategy) {
  const skm_strategy_move *moment = strategy->opening;
  if (strategy->opening_count == 0)
    return;
  put_heading(document, skm_phrase(document, "Opening moves of %s", fighter_of(strategy, moment->fighter)));
  if (strategy->summary.opening_share < 1)
    skm_put_paragraph(document, skm_phrase(document,
                                           "The commonest first choice (%s of fights): round %d, "
                                           "with the heroes at %s hp and the monsters at %s.",
                                           skm_share_text(strategy->summary.opening_share, 0).text,
                                           moment->round, skm_number_text(moment->heroes_hp, 15).text,
                                           skm_number_text(moment->monsters_hp, 15).text));
  Table table = {.document = document, .alignment = has_goal(strategy) ? "lrrrl" : "lrrl"};
  put_titles(&table, strategy,
             (const char *const[]){"move", "win", "goal", has_goal(strategy) ? "lost" : "points lost", ""},
             2);
  for (uint32_t i = 0; i < strategy->opening_count && i < MOST_OPENINGS_SHOWN; i++) {
    const skm_strategy_move *rated = &strategy->opening[i];
    double lost = fabs(has_goal(strategy) ? rated->goal - moment->goal : rated->win - moment->win);
    skm_table_cell(&table, move_phrase(document, strategy, rated));
    skm_table_cell(&table, move_win_text(strategy, rated->win).text);
    add_goal_cell(&table, strategy, rated->goal);
    skm_table_cell(&table, lost > 1e-9 * fmax(moment->goal, 1) ? loss_text(strategy, lost).text : "");
    skm_table_cell(&table, mix_phrase(document, rated));
  }
  skm_table_put_text(&table);
  if (strategy->opening_count > MOST_OPENINGS_SHOWN)
    skm_put_format(&document->out, "  and %u more, none of them better\n",
                   strategy->opening_count - MOST_OPENINGS_SHOWN);
}

static void put_line(Document *document, const skm_strategy *strategy) {
  static const char *const endings[] = {[SKM_OPEN] = "It is still going",
                                        [SKM_WIN] = "The heroes win",
                                        [SKM_LOSS] = "The heroes lose",
                                        [SKM_DRAW] = "It ends in a draw"};
  if (strategy->line_count == 0)
    return;
  put_heading(document, "A typical best line");
  Table table = {.document = document, .alignment = has_goal(strategy) ? "rrrllrrl" : "rrrllrl"};
  bool estimated = strategy->summary.estimated;
  put_titles(&table, strategy,
             (const char *const[]){"round", "hero hp", "monster hp", "fighter", "move",
                                   estimated ? "" : "win", estimated ? "" : "goal", ""},
             6);
  for (const skm_strategy_move *moment = strategy->line;
       moment < END_OF(strategy->line, strategy->line_count); moment++) {
    bool same_round = moment > strategy->line && moment[-1].round == moment->round;
    skm_table_cell(&table, same_round ? "" : skm_number_text(moment->round, 15).text);
    skm_table_cell(&table, skm_number_text(moment->heroes_hp, 15).text);
    skm_table_cell(&table, skm_number_text(moment->monsters_hp, 15).text);
    skm_table_cell(&table, fighter_of(strategy, moment->fighter));
    skm_table_cell(&table, move_phrase(document, strategy, moment));
    skm_table_cell(&table, move_win_text(strategy, moment->win).text);
    add_goal_cell(&table, strategy, moment->goal);
    skm_table_cell(&table, mix_phrase(document, moment));
  }
  skm_table_put_text(&table);
  skm_put_format(&document->out, "%s%s in round %d.\n",
                 strategy->summary.line_cut_short ? "  and so on\n" : "",
                 endings[strategy->summary.line_outcome], strategy->summary.line_rounds);
}

static const char *mistake_phrase(Document *document, const skm_strategy *strategy,
                                  const skm_strategy_mistake *mistake) {
  const char *played =
      mistake->played == SKM_NONE
          ? "passes"
          : skm_phrase(document, "%s %s%s", mistake->played == mistake->better ? "aims" : "uses",
                       action_of(strategy, mistake->played),
                       mistake->played == mistake->better ? " badly" : "");
  const char *start = *mistake->situation
                          ? skm_phrase(document, "%s %s when %s", mistake->who, played, mistake->situation)
                          : skm_phrase(document, "%s %s", mistake->who, played);
  return skm_phrase(document, "%s; %s is worth %s %smore.", start, mistake->advice,
                    loss_text(strategy, mistake->cost).text, has_goal(strategy) ? "" : "points ");
}

static void put_mistakes(Document *document, const skm_strategy *strategy) {
  if (!strategy->odds[SKM_TACTICS_WRITTEN])
    return;
  put_heading(document, "Costliest mistakes in the written tactics");
  if (strategy->mistake_count == 0)
    skm_put_paragraph(document, strategy->summary.mistakes_sought
                                    ? "No one kind of move stands out as costly."
                                    : "This fight is too long to look for them.");
  for (uint32_t i = 0; i < strategy->mistake_count; i++) {
    const skm_strategy_mistake *mistake = &strategy->mistakes[i];
    skm_put_paragraph(document, skm_phrase(document, "%u. %s At %s times a fight, that costs %s%s.", i + 1,
                                           mistake_phrase(document, strategy, mistake),
                                           skm_mean_text(mistake->times).text,
                                           loss_text(strategy, mistake->times * mistake->cost).text,
                                           has_goal(strategy) ? "" : " points"));
  }
}

static void put_verdicts(Document *document, const skm_strategy *strategy) {
  static const char *const remarks[][2] = {
      [SKM_SOMETIMES_BEST] = {"", ""},
      [SKM_NEVER_BEST] = {"never the best choice", "never picked over another"},
      [SKM_ALWAYS_BEST] = {"always the best choice when legal", "always picked when legal"},
      [SKM_NEVER_MATTERS] = {"never part of a choice that matters", "never one of two choices"}};
  put_heading(document, "Actions in best play");
  Table table = {.document = document, .alignment = "llrl"};
  skm_table_heading(&table, (const char *const[]){"fighter", "action", "uses a fight", ""});
  for (uint32_t i = 0; i < strategy->action_count; i++) {
    const skm_strategy_action *verdict = &strategy->actions[i];
    skm_table_cell(&table, i > 0 && verdict[-1].who == verdict->who ? "" : verdict->who);
    skm_table_cell(&table, action_of(strategy, verdict->action));
    skm_table_cell(&table, skm_fixed_text(verdict->uses, 2).text);
    bool is_rare = verdict->dominance == SKM_SOMETIMES_BEST && verdict->uses < 0.005;
    skm_table_tinted(&table, TINT_NOTICE,
                     is_rare ? "hardly ever needed"
                             : remarks[verdict->dominance][strategy->summary.estimated]);
  }
  skm_table_put_text(&table);
}

static void put_lists(Document *document, const skm_strategy *strategy) {
  if (strategy->list_count == 0)
    return;
  const skm_odds *odds = strategy->distilled_odds;
  put_heading(document, has_goal(strategy)
                            ? skm_phrase(document, "Distilled tactics, with which the goal averages %s",
                                         skm_mean_text(odds->goal).text)
                            : skm_phrase(document, "Distilled tactics, with which the heroes win %s",
                                         win_text(odds).text));
  for (const RuleList *list = strategy->lists; list < END_OF(strategy->lists, strategy->list_count); list++) {
    skm_put_line(document, TINT_FAINT, skm_phrase(document, "    # for %s", list->who));
    skm_put(&document->out, "    tactics:\n");
    for (const char *rule = list->yaml; *rule; rule = strchr(rule, '\n') + 1)
      skm_put_line(document, TINT_PLAIN, skm_phrase(document, "      %.*s", (int)strcspn(rule, "\n"), rule));
  }
}

static void put_text(Document *document, const skm_strategy *strategy, const skm_subject *subject) {
  const skm_odds *best = strategy->odds[SKM_TACTICS_BEST];
  skm_put_line(document, TINT_BOLD, skm_fight_title(strategy->fight));
  bool is_side =
      strcmp(strategy->summary.who, "heroes") == 0 || strcmp(strategy->summary.who, "monsters") == 0;
  const char *who = skm_phrase(document, "%s%s", is_side ? "the " : "", strategy->summary.who);
  if (!strategy->summary.has_choices) {
    skm_put_paragraph(document, skm_phrase(document,
                                           "There is never a choice for %s to make, so skill plays no "
                                           "part. The chance of a win is %s.",
                                           who, win_text(best).text));
    skm_put_caveats_text(document, subject);
    return;
  }
  if (has_goal(strategy))
    skm_put_paragraph(document,
                      skm_phrase(document, "How %s should play, for the %s mean of the goal: %s", who,
                                 strategy->summary.side == SKM_HEROES ? "highest" : "lowest", subject->goal));
  else
    skm_put_paragraph(
        document, skm_phrase(document,
                             "How %s should play. A win is always the heroes'%s, and a point "
                             "is 1%% of the chance of one.",
                             who, strategy->summary.side == SKM_HEROES ? "" : " (so lower is better here)"));
  if (strategy->summary.estimated)
    skm_put_paragraph(
        document,
        skm_phrase(document, "%s search player stands in for perfect play, and the figures are estimates.",
                   best->note ? "The fight is too large to solve, so the" : "The"));
  if (skm_is_wide(best))
    skm_put_paragraph(document,
                      skm_phrase(document, "With perfect play the heroes win %s of fights. %s",
                                 skm_bounds_phrase(document, best), skm_wide_phrase(document, best)));
  else if (best->method == SKM_METHOD_BOUNDED && best->note)
    skm_put_paragraph(document, skm_note_phrase(document, best));
  put_skill_gap(document, strategy);
  skm_put_caveats_text(document, subject);
  put_opening(document, strategy);
  put_line(document, strategy);
  put_mistakes(document, strategy);
  put_verdicts(document, strategy);
  put_lists(document, strategy);
}

static void put_odds_json(Document *document, const char *key, const skm_odds *odds) {
  if (!odds) {
    skm_json_string(document, key, NULL);
    return;
  }
  skm_json_open(document, key, '{');
  skm_json_string(document, "method", skm_method_name(odds->method));
  skm_json_number(document, "win", odds->win);
  skm_json_number(document, "error", odds->error);
  if (!isnan(odds->goal)) {
    skm_json_open(document, "goal", '{');
    skm_json_number(document, "mean", odds->goal);
    skm_json_number(document, "error", odds->goal_error);
    skm_json_close(document, '}');
  }
  skm_json_close(document, '}');
}

static void put_choice_members(Document *document, const skm_strategy *strategy,
                               const skm_strategy_move *move) {
  skm_json_string(document, "action", action_of(strategy, move->choice.action));
  skm_json_string(document, "target", fighter_of(strategy, move->choice.target));
  skm_json_number(document, "win", move->win);
  if (has_goal(strategy))
    skm_json_number(document, "goal", move->goal);
  skm_json_number(document, "chance", move->mix);
}

static void put_moment_members(Document *document, const skm_strategy *strategy,
                               const skm_strategy_move *moment) {
  skm_json_number(document, "round", moment->round);
  skm_json_number(document, "heroes_hp", moment->heroes_hp);
  skm_json_number(document, "monsters_hp", moment->monsters_hp);
  skm_json_string(document, "fighter", fighter_of(strategy, moment->fighter));
}

static void open_line(Document *document, const char *key, char bracket) {
  skm_json_break(document);
  skm_json_open(document, key, bracket);
}

static void put_opening_json(Document *document, const skm_strategy *strategy) {
  skm_json_break(document);
  if (strategy->opening_count == 0) {
    skm_json_string(document, "opening", NULL);
    return;
  }
  skm_json_open(document, "opening", '{');
  put_moment_members(document, strategy, strategy->opening);
  skm_json_number(document, "share", strategy->summary.opening_share);
  skm_json_open(document, "moves", '[');
  for (const skm_strategy_move *rated = strategy->opening;
       rated < END_OF(strategy->opening, strategy->opening_count); rated++) {
    open_line(document, NULL, '{');
    put_choice_members(document, strategy, rated);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
  skm_json_close(document, '}');
}

static void put_line_json(Document *document, const skm_strategy *strategy) {
  skm_json_break(document);
  if (!strategy->summary.has_choices) {
    skm_json_string(document, "line", NULL);
    return;
  }
  skm_json_open(document, "line", '{');
  skm_json_string(document, "outcome", skm_outcome_name(strategy->summary.line_outcome));
  skm_json_number(document, "rounds", strategy->summary.line_rounds);
  skm_json_bool(document, "cut_short", strategy->summary.line_cut_short);
  skm_json_open(document, "moves", '[');
  for (const skm_strategy_move *moment = strategy->line;
       moment < END_OF(strategy->line, strategy->line_count); moment++) {
    open_line(document, NULL, '{');
    put_moment_members(document, strategy, moment);
    put_choice_members(document, strategy, moment);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
  skm_json_close(document, '}');
}

static void put_mistakes_json(Document *document, const skm_strategy *strategy) {
  skm_json_break(document);
  if (!strategy->summary.mistakes_sought) {
    skm_json_string(document, "mistakes", NULL);
    return;
  }
  skm_json_open(document, "mistakes", '[');
  for (const skm_strategy_mistake *mistake = strategy->mistakes;
       mistake < END_OF(strategy->mistakes, strategy->mistake_count); mistake++) {
    open_line(document, NULL, '{');
    skm_json_string(document, "fighter", mistake->who);
    skm_json_string(document, "if", *mistake->formula ? mistake->formula : NULL);
    skm_json_string(document, "played", action_of(strategy, mistake->played));
    skm_json_string(document, "better", action_of(strategy, mistake->better));
    skm_json_number(document, "times", mistake->times);
    skm_json_number(document, "cost_each", mistake->cost);
    skm_json_number(document, "cost", mistake->times * mistake->cost);
    skm_json_string(document, "text", mistake_phrase(document, strategy, mistake));
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
}

static void put_verdicts_json(Document *document, const skm_strategy *strategy) {
  static const char *const names[] = {[SKM_SOMETIMES_BEST] = "sometimes",
                                      [SKM_NEVER_BEST] = "never",
                                      [SKM_ALWAYS_BEST] = "always",
                                      [SKM_NEVER_MATTERS] = NULL};
  open_line(document, "actions", '[');
  for (uint32_t i = 0; i < strategy->action_count; i++) {
    const skm_strategy_action *verdict = &strategy->actions[i];
    open_line(document, NULL, '{');
    skm_json_string(document, "fighter", verdict->who);
    skm_json_string(document, "action", action_of(strategy, verdict->action));
    skm_json_number(document, "uses", verdict->uses);
    skm_json_string(document, "best", names[verdict->dominance]);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
}

static void put_json(Document *document, const skm_strategy *strategy, const skm_subject *subject) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "who", strategy->summary.who);
  skm_json_string(document, "side", strategy->summary.side == SKM_HEROES ? "heroes" : "monsters");
  skm_json_string(document, "method", skm_method_name(strategy->odds[SKM_TACTICS_BEST]->method));
  for (size_t play = 0; play < COUNT_OF(PLAY_NAMES); play++) {
    skm_json_break(document);
    put_odds_json(document, PLAY_NAMES[play], strategy->odds[play]);
  }
  skm_put_caveats_member(document, subject);
  put_opening_json(document, strategy);
  put_line_json(document, strategy);
  put_mistakes_json(document, strategy);
  put_verdicts_json(document, strategy);
  if (strategy->distilled_odds) {
    skm_json_break(document);
    put_odds_json(document, "distilled", strategy->distilled_odds);
    open_line(document, "tactics", '{');
    for (const RuleList *list = strategy->lists; list < END_OF(strategy->lists, strategy->list_count); list++)
      skm_json_string(document, list->who, list->yaml);
    skm_json_close(document, '}');
  }
  skm_json_close(document, '}');
  skm_put(&document->out, "\n");
}

skm_status skm_strategy_write(const skm_strategy *strategy, const skm_style *style, const skm_writer *writer,
                              skm_error *error) {
  Document document = skm_document_open(&strategy->arena.allocator, style, writer);
  skm_error failure;
  ResultLabels labels;
  bool ok = skm_labels_of(strategy->fight, &document.arena, &labels, &failure);
  if (ok && document.style.layout == SKM_LAYOUT_CSV)
    ok = skm_fail(&failure, SKM_BAD_INPUT, NOWHERE,
                  "a strategy is text or JSON; skm_strategy_write_policy gives CSV");
  else if (ok && document.style.layout == SKM_LAYOUT_JSON)
    put_json(&document, strategy, &labels.subject);
  else if (ok)
    put_text(&document, strategy, &labels.subject);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
