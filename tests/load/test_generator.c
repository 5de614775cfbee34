/* The generated fights use all of the format, by the loader's own tables. */
#include "load/parts.h"
#include "script/built_ins.h"
#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <string.h>

enum { SEEDS = 20 * MECHANIC_COUNT, MOST_BUILTINS = 64 };

typedef struct Coverage {
  bool keys[OWNER_COUNT][MOST_KEYS], targets[TARGET_COUNT], builtins[MOST_BUILTINS];
  Traits variables;
} Coverage;

static void note_keys(Coverage *seen, const Value *map, Owner owner);

static void note_each_item(Coverage *seen, const Value *list, Owner owner) {
  uint32_t count = 0;
  const Value *items = list ? items_of(list, &count) : NULL;
  for (uint32_t i = 0; i < count; i++)
    note_keys(seen, &items[i], owner);
}

static void note_each_value(Coverage *seen, const Value *map, Owner owner) {
  for (uint32_t i = 0; i < map->count; i++)
    note_keys(seen, value_of(key_at(map, i)), owner);
}

static void note_keys(Coverage *seen, const Value *map, Owner owner) {
  Fields fields;
  skm_error error;
  if (map->kind != VALUE_MAP)
    return;
  assert_true(skm_read_fields(map, owner, &fields, &error));
  for (int key = 0; key < MOST_KEYS; key++)
    seen->keys[owner][key] |= fields.at[key] != NULL;
  if (owner == OWNER_FILE) {
    note_each_value(seen, fields.at[TOP_FIGHTERS], OWNER_FIGHTER);
    note_each_value(seen, fields.at[TOP_STATUSES], OWNER_STATUS);
    note_each_value(seen, fields.at[TOP_ACTIONS], OWNER_ACTION);
    note_each_item(seen, fields.at[TOP_WAVES], OWNER_WAVE);
    note_each_item(seen, fields.at[TOP_ACTIVE], OWNER_ACTIVE);
  } else if (owner == OWNER_FIGHTER) {
    note_each_item(seen, fields.at[FIGHTER_TACTICS], OWNER_RULE);
  } else if (owner == OWNER_WAVE) {
    note_each_item(seen, fields.at[WAVE_ONE_OF], OWNER_OPTION);
  }
}

static void note_trees(Coverage *seen, const Node *const *nodes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!nodes[i])
      continue;
    seen->variables |= nodes[i]->traits;
    if (nodes[i]->kind == NODE_BUILTIN)
      seen->builtins[nodes[i]->index] = true;
    note_trees(seen, (const Node *const *)nodes[i]->kids, nodes[i]->kid_count);
  }
}

static void note_model(Coverage *seen, const Model *model) {
  for (uint32_t i = 0; i < model->names[SKM_KIND_ACTION].count; i++) {
    seen->targets[skm_model_action(model, i).target] = true;
    note_trees(seen, model->actions[i]->rows, ROW_COUNT);
  }
  for (uint32_t i = 0; i < model->names[SKM_KIND_STATUS].count; i++) {
    note_trees(seen, model->statuses[i]->hooks, HOOK_COUNT);
    for (uint32_t j = 0; j < model->statuses[i]->modify.count; j++)
      note_trees(seen, &model->statuses[i]->modify.items[j].formula, 1);
  }
  for (uint32_t i = 0; i < model->names[SKM_KIND_FIGHTER].count; i++) {
    note_trees(seen, model->fighters[i]->hooks, HOOK_COUNT);
    for (uint32_t j = 0; j < model->fighters[i]->tactics.rule_count; j++)
      note_trees(seen, &model->fighters[i]->tactics.rules[j].condition, 1);
  }
  for (uint32_t i = 0; i < model->function_names.count; i++)
    note_trees(seen, &model->functions[i].body, 1);
  note_trees(seen, (const Node *[]){model->goal, model->order, model->waves[0].after}, 3);
}

static void note_fight(Coverage *seen, FightRecipe recipe) {
  Output text = generate_text_from(recipe);
  skm_error error;
  skm_definition *definition = NULL;
  playing_require(
      skm_definition_load("generated", text.bytes.items, text.bytes.count, NULL, &definition, &error),
      &error);
  note_model(seen, &definition->layer->model);
  Arena arena = {.allocator = skm_allocator_or_default(NULL)};
  Value root;
  assert_true(skm_read_yaml(&(Documents){.arena = &arena, .error = &error},
                            definition->layer->model.sources[0], &root));
  note_keys(seen, &root, OWNER_FILE);
  skm_arena_free(&arena);
  skm_definition_free(definition);
  skm_output_free(&text);
}

static bool bears_on_the_rules(Owner owner, int key) {
  if (owner == OWNER_FILE)
    return key != TOP_SKIRMISH && key != TOP_TITLE && key != TOP_INCLUDE && key != TOP_WARNINGS &&
           key != TOP_EXPECT && key != TOP_SCHEMA;
  return owner != OWNER_CASE && owner != OWNER_INCLUDE;
}

static int report_unused(bool used, const char *kind, const char *name) {
  if (!used)
    print_error("no generated fight uses `%s` (%s)\n", name, kind);
  return !used;
}

static void all_of_the_format_is_used(void **state) {
  (void)state;
  Coverage seen = {0};
  assert_true(skm_builtin_count <= MOST_BUILTINS);
  for (uint64_t seed = 0; seed < SEEDS; seed++)
    note_fight(&seen, generate_recipe(seed, NOBODY_CHOOSES));
  int unused = 0;
  for (int owner = 0; owner < OWNER_COUNT; owner++)
    for (int key = 0; key < MOST_KEYS; key++)
      if (skm_key_name((Owner)owner, key) && bears_on_the_rules((Owner)owner, key))
        unused +=
            report_unused(seen.keys[owner][key], skm_owner_info[owner].name, skm_key_name((Owner)owner, key));
  for (int target = TARGET_NOT_GIVEN + 1; target < TARGET_COUNT; target++)
    unused += report_unused(seen.targets[target], "a target", skm_target_words[target]);
  for (size_t builtin = 0; builtin < skm_builtin_count; builtin++)
    unused += report_unused(seen.builtins[builtin], "a function", skm_builtin_info[builtin].key);
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    unused += report_unused((seen.variables & TRAIT_READS(variable)) != 0, "a variable",
                            skm_context_info[variable].key);
  assert_int_equal(unused, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(all_of_the_format_is_used)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
