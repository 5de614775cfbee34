/* Prints the heroes' chance in the fight file that it is given. */
#include <skirmish/odds.h>
#include <stdio.h>

int main(int count, char **words) {
  skm_error error = {.message = "name one fight file"};
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  skm_odds *odds = NULL;
  bool ok = count == 2 && skm_definition_load_file(words[1], NULL, &definition, &error) == SKM_OK &&
            skm_fight_compile(definition, &fight, &error) == SKM_OK &&
            skm_odds_compute(fight, NULL, &odds, &error) == SKM_OK;
  puts(ok ? skm_chance_text(odds->win, 2).text : error.message);
  skm_odds_free(odds);
  skm_fight_free(fight);
  skm_definition_free(definition);
  return !ok;
}
