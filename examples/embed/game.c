/* A tiny game on libskirmish: you against a lich that plays perfectly. Type a move's number, or press Enter
 * to let the solver pick for you. docs/embedding.md walks through it. */
#include <skirmish/advice.h>
#include <skirmish/story.h>
#include <stdio.h>
#include <stdlib.h>

/* Neither fighter has tactics, so the solver plays both as well as they can be played. */
static const char rules[] = "actions:\n"
                            "  strike: {hit: 85%, damage: d6 + self.atk}\n"
                            "  tonic: {target: self, cost: {tonics: 1}, heal: 14}\n"
                            "  drain: {hit: 75%, damage: d4 + 2, lifesteal: 50%}\n"
                            "  doom: {cooldown: 2, hit: 60%, damage: 2d6 + 2}\n"
                            "fighters:\n"
                            "  ranger: {stats: {hp: 26, atk: 1, tonics: 1}, actions: [strike, tonic]}\n"
                            "  lich: {stats: {hp: 32}, actions: [drain, doom]}\n"
                            "heroes: [ranger]\n"
                            "monsters: [lich]\n";

enum { STEPS_A_FRAME = 100000 };
static const double SWORD_BONUS = 2;

static bool write_file(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}

static void check(skm_status status, const skm_error *error) {
  if (status == SKM_OK)
    return;
  skm_error_write(error, &(skm_writer){write_file, stderr});
  exit(EXIT_FAILURE);
}

static bool show_line(void *context, const skm_line *line) {
  (void)context;
  return printf("%*s%s\n", 2 * line->depth, "", line->text) >= 0;
}

static skm_fight *compile_rules(void) {
  skm_error error;
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  check(skm_definition_load("lich.yaml", rules, sizeof rules - 1, NULL, &definition, &error), &error);
  check(skm_definition_declare_stat(definition, "atk", &error), &error); /* equipment changes it */
  check(skm_fight_compile(definition, &fight, &error), &error);
  skm_definition_free(definition);
  return fight;
}

/* The number of the best move, worked out a slice at a time so that the screen would never freeze. */
static int think(skm_solver *solver, const skm_state *state) {
  skm_error error;
  check(skm_solver_ask(solver, state, &error), &error);
  for (bool done = false; !done;) /* a real game draws a frame in each pass */
    check(skm_solver_work(solver, STEPS_A_FRAME, &done, &error), &error);
  return skm_solver_best(solver);
}

static int ask_player(skm_solver *solver, const skm_state *state) {
  int best = think(solver, state);
  int count = skm_state_choice_count(state);
  for (int i = 0; i < count; i++)
    printf("  %d) %s wins %s\n", i + 1,
           skm_fight_name(skm_state_fight(state), SKM_KIND_ACTION, skm_state_choice(state, i).action),
           skm_chance_text(skm_solver_choice_win(solver, i), 1).text);
  char typed[80];
  long number = fflush(stdout) == 0 && fgets(typed, sizeof typed, stdin) ? strtol(typed, NULL, 10) : 0;
  return number >= 1 && number <= count ? (int)number - 1 : best;
}

int main(int argc, char **argv) {
  skm_error error;
  skm_fight *fight = compile_rules();
  skm_state *state = NULL;
  skm_solver *solver = NULL;
  check(skm_state_start(fight, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, &state, &error), &error);
  check(skm_solver_create(fight, NULL, &solver, &error), &error);

  int ranger = skm_fight_find(fight, SKM_KIND_FIGHTER, "ranger");
  int atk = skm_fight_find(fight, SKM_KIND_STAT, "atk");
  check(skm_state_set_stat(state, ranger, atk, skm_state_stat(state, ranger, atk) + SWORD_BONUS, &error),
        &error);

  while (skm_state_outcome(state) == SKM_OPEN) {
    int chooser = skm_state_chooser(state);
    if (chooser == SKM_NONE) {
      check(skm_state_advance(state, &error), &error);
    } else {
      int move = chooser == ranger ? ask_player(solver, state) : think(solver, state);
      check(skm_state_apply(state, skm_state_choice(state, move), &error), &error);
    }
    check(skm_story_tell(state, NULL, show_line, NULL, &error), &error);
  }

  skm_solver_free(solver);
  skm_state_free(state);
  skm_fight_free(fight);
  return EXIT_SUCCESS;
}
