/* Likely mistakes that are not errors: here, keys that do nothing, or not what they seem to. */
#include "load/parts.h"

static bool says_again(const Node *script) {
  return script && (script->traits & TRAIT_AGAIN);
}

static bool warn_of_action(Reader *reader, uint32_t index) {
  const char *name = reader->model->names[SKM_KIND_ACTION].names[index].text;
  const Node *const *own = reader->model->actions[index]->rows;
  ActionDef action = skm_model_action(reader->model, index);
  const Node *const *rows = action.rows;
  const Node *own_amount = own[ROW_HEAL] ? own[ROW_HEAL] : own[ROW_DAMAGE];
  if (own_amount && rows[ROW_HEAL] && rows[ROW_DAMAGE] &&
      !skm_warn(reader, own_amount->place, "To heal the user, write `lifesteal`, or `do: heal(self, 5)`.",
                "`%s` both damages and heals its target", name))
    return false;
  bool can_miss = rows[ROW_HIT] && !(rows[ROW_HIT]->kind == NODE_NUMBER && rows[ROW_HIT]->number >= 1);
  const Node *own_row = own[ROW_DO] ? own[ROW_DO] : own[ROW_HIT];
  if (own_row && can_miss && says_again(rows[ROW_DO]) && !says_again(rows[ROW_ON_MISS]) &&
      !skm_warn(reader, own_row->place, "To act again either way, move `again` to `after`.",
                "`%s` can miss, and then the `again` in its `do` is not reached", name))
    return false;
  return !own[ROW_PRIORITY] || reader->model->commits_at_round_start || !reader->model->heroes.given ||
         skm_warn(reader, own[ROW_PRIORITY]->place,
                  "Add `choose: at_round_start`, and read `priority` in `order`.",
                  "the `priority` of `%s` changes nothing, since fighters choose on their turn", name);
}

static bool reads_target_health(const Node *node) {
  bool of_target =
      node->kid_count > 0 && node->kids[0]->kind == NODE_CONTEXT && node->kids[0]->index == CONTEXT_TARGET;
  if (of_target && (node->kind == NODE_STAT ? node->index == STAT_HP
                                            : node->kind == NODE_BUILTIN && node->index == BUILTIN_HAS))
    return true;
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (reads_target_health(node->kids[i]))
      return true;
  return false;
}

/* "Heal the party if anyone is hurt" is meant as it stands. */
static bool warn_of_filter(Reader *reader, uint32_t index) {
  const ActionDef *own = reader->model->actions[index];
  ActionDef action = skm_model_action(reader->model, index);
  const Node *condition = action.rows[ROW_IF];
  if (skm_has_single_target(action.target) || !condition ||
      !(condition->traits & TRAIT_READS(CONTEXT_TARGET)) || action.rows[ROW_ONLY] ||
      (!own->rows[ROW_IF] && own->target == TARGET_NOT_GIVEN))
    return true;
  if (action.target == TARGET_ALL_ALLIES && !action.rows[ROW_DAMAGE] && reads_target_health(condition))
    return true;
  return skm_warn(reader, own->rows[ROW_IF] ? condition->place : own->place,
                  "To hit just those that meet it, write `only` in place of `if`. If one is meant to be "
                  "enough, write `if: count(GROUP, CONDITION) > 0`, with `it` for the target.",
                  "`%s` can hit all of its group once this `if` holds for one of them",
                  reader->model->names[SKM_KIND_ACTION].names[index].text);
}

/* Keys that need another to have any effect */

static bool has_bench(const Model *model) {
  return model->active[SKM_HEROES] || model->active[SKM_MONSTERS];
}

/* Why a hook or its window never comes, with advice; else NULL. */
static const char *advice_if_never_run(const Model *model, Hook hook) {
  if (hook == HOOK_ON_LEAVE && !has_bench(model))
    return "Give the sides a bench, as with `active: 1`.";
  if (hook == HOOK_ON_WAVE_END && model->wave_count == 1 && !model->waves[0].times)
    return "It runs between two `waves`. For the end of the fight, write `measures`.";
  return NULL;
}

static bool warn_of_idle_hooks(Reader *reader, const Node *const *hooks) {
  for (int hook = 0; hook < HOOK_COUNT; hook++) {
    const char *advice = hooks[hook] ? advice_if_never_run(reader->model, (Hook)hook) : NULL;
    if (advice && !skm_warn(reader, hooks[hook]->place, advice, "`%s` never runs in this fight",
                            skm_hook_name((Hook)hook)))
      return false;
  }
  return true;
}

static bool warn_of_idle_action(Reader *reader, uint32_t index, bool is_card) {
  const Model *model = reader->model;
  const char *name = model->names[SKM_KIND_ACTION].names[index].text;
  ActionDef action = skm_model_action(model, index);
  const char *advice =
      action.when.kind == WINDOW_HOOK ? advice_if_never_run(model, (Hook)action.when.index) : NULL;
  if (advice)
    return skm_warn(reader, action.place, advice, "`%s` is never used, since `%s` never comes in this fight",
                    name, skm_window_name(model, action.when));
  if (action.target == TARGET_BENCHED_ALLY && !has_bench(model))
    return skm_warn(reader, action.place, "Give the sides a bench, as with `active: 1`.",
                    "`%s` aims at a `benched_ally`, but everyone fights", name);
  return is_card || !model->actions[index]->rows[ROW_EXHAUST] ||
         skm_warn(reader, action.rows[ROW_EXHAUST]->place,
                  "Put it in a `deck`. For an action that is used once, give it a `cost` in a stat that "
                  "starts at 1.",
                  "`exhaust` changes nothing, since `%s` is no card", name);
}

/* A file without sides is there to be included, and the includer may have what these keys need. */
static bool warn_of_idle_keys(Reader *reader) {
  const Model *model = reader->model;
  if (!model->heroes.given)
    return true;
  uint32_t action_count = model->names[SKM_KIND_ACTION].count;
  bool *is_card = ARENA_NEW(&reader->scratch, bool, action_count);
  bool *is_listed = ARENA_NEW(&reader->scratch, bool, action_count);
  bool ok = (is_card && is_listed) || skm_fail_memory(reader->error);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_FIGHTER].count; i++) {
    const FighterDef *fighter = model->fighters[i];
    for (uint32_t j = 0; j < fighter->deck.count; j++)
      is_card[fighter->deck.items[j].index] = is_listed[fighter->deck.items[j].index] = true;
    for (uint32_t j = 0; j < fighter->actions.count; j++)
      is_listed[fighter->actions.items[j].index] = true;
    ok = warn_of_idle_hooks(reader, fighter->hooks) &&
         (fighter->deck.count == 0 || reader->binder.first_draw.source ||
          skm_add_warning(reader, fighter->deck.items[0].place, "nothing ever draws a card from this deck",
                          "Add `on_turn: draw(self, 5)` and `on_turn_end: discard(self)`."));
  }
  bool has_cards = false;
  for (uint32_t i = 0; ok && i < action_count; i++) {
    has_cards |= is_card[i];
    ok = !is_listed[i] || warn_of_idle_action(reader, i, is_card[i]);
  }
  return ok && (has_cards || !reader->binder.first_draw.source ||
                skm_add_warning(reader, reader->binder.first_draw, "there is no card to draw",
                                "Give the fighter a `deck`, such as `[strike x5]`."));
}

static bool warn_of_waves(Reader *reader) {
  for (uint32_t i = 0; i < reader->model->wave_count; i++) {
    const Node *read = skm_find_read(reader->model->waves[i].after, CONTEXT_SELF);
    if (read && read->kind != NODE_BUILTIN &&
        !skm_add_warning(reader, read->place, "`self` is `nobody` in a wave's `after`",
                         "Name a fighter, or write `for hero in heroes { ... }`."))
      return false;
  }
  return true;
}

/* Names that hide others */

static bool warn_of_hidden_built_ins(Reader *reader, const Catalog *catalog) {
  const Model *model = reader->model;
  bool hides_it = skm_names_find(&model->names[SKM_KIND_PARAM], "it") != SKM_NONE ||
                  skm_names_find(&model->names[SKM_KIND_FIGHTER], "it") != SKM_NONE;
  for (size_t i = 0; i < reader->binder.memberless.count; i++)
    if (!skm_add_warning(reader, reader->binder.memberless.items[i],
                         "this is the same for every member of the group",
                         hides_it ? "The file's own `it` hides the word for each member. Rename it."
                                  : "Each member is called `it`, as in `it.hp`."))
      return false;
  return model->delay_stat == SKM_NONE ||
         model->delay_stat == skm_names_find(&model->names[SKM_KIND_STAT], "delay") ||
         skm_add_warning(reader, place_of(key_of(catalog->top.at[TOP_TIMELINE])),
                         "the file's own stat `delay` hides the one that this timeline goes by",
                         "Take `delay` out of `stats`, or rename it. For a late start, write `on_start: "
                         "self.delay = 20`.");
}

static bool warn_of_hidden_fighter(Reader *reader, uint32_t index) {
  const Model *model = reader->model;
  Name name = model->names[SKM_KIND_FIGHTER].names[index];
  bool by_param = skm_names_find(&model->names[SKM_KIND_PARAM], name.key) != SKM_NONE;
  return !(by_param || skm_context_hides(name.key)) ||
         skm_warn(reader, model->fighters[index]->place,
                  "It still fights. Rename it if a formula is to name it.",
                  "the fighter `%s` is hidden in formulas by the %s of that name", name.text,
                  by_param ? "param" : "built-in word");
}

bool skm_find_warnings(Reader *reader, const Catalog *catalog) {
  Model *model = reader->model;
  bool ok = skm_warn_of_names(reader, catalog) && skm_warn_of_numbers(reader) && warn_of_idle_keys(reader) &&
            warn_of_waves(reader) && warn_of_hidden_built_ins(reader, catalog);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_ACTION].count; i++)
    ok = warn_of_action(reader, i) && warn_of_filter(reader, i);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_FIGHTER].count; i++)
    ok = warn_of_hidden_fighter(reader, i);
  for (size_t i = 0; ok && i < reader->binder.idle_statements.count; i++)
    ok = skm_add_warning(reader, reader->binder.idle_statements.items[i], "this statement changes nothing",
                         "To assign, write `=`, `+=` or `-=`.");
  if (!ok)
    return false;
  model->warnings =
      skm_arena_copy(reader->arena, reader->warnings.items, reader->warnings.count, sizeof(Warning));
  model->warning_count = (uint32_t)reader->warnings.count;
  return model->warnings || skm_fail_memory(reader->error);
}
