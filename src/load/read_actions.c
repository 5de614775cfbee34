#include "load/parts.h"

#include "base/format_limits.h"
#include <stdio.h>
#include <string.h>

static const KeyInfo *action_key(int key) {
  return &skm_owner_info[OWNER_ACTION].keys[key];
}

static bool read_window(Reader *reader, const Value *field, Window *window) {
  Name name = {0};
  if (!field)
    return true;
  if (!skm_read_name(reader, field, &name))
    return field->kind == VALUE_LIST &&
           skm_hint(reader->error,
                    "A reaction has one window. For another, add an action that is `like` it.");
  if (strpbrk(name.text, ".<>=(")) {
    skm_fail_expected(field, "the name of a window, such as `on_attacked`", reader->error);
    return skm_hint(reader->error, "A condition goes under `if`.");
  }
  int hook = skm_find_hook(name.key);
  *window = (Window){hook == SKM_NONE ? WINDOW_OWN : WINDOW_HOOK, (uint32_t)hook};
  if (hook == SKM_NONE)
    return skm_use_window(&reader->vocabulary, name, place_of(field), USE_WINDOW_AWAITED, &window->index);
  if (skm_hook_info[hook].places & AS_WINDOW)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(field), "nobody can react to `%s`", name.text);
  return skm_hint(reader->error, hook == HOOK_ON_END
                                     ? "Open a window of your own there, as `offer(self, NAME)`."
                                     : "Only those who stand can react. To ward off a fall, use `when: "
                                       "before_damage` with `if: amount >= self.hp`.");
}

/* The `when` that an action has or inherits, which is needed before its formulas can be bound. A fault in
 * `like` is reported later. */
static const Value *find_when(Reader *reader, const Section *section, uint32_t index,
                              const Listing *listing) {
  for (int links = 0; links <= 2 * MOST_NESTING; links++) {
    const Value *when = skm_find_field(value_of(listing->key), "when");
    const Value *like = skm_find_field(value_of(listing->key), "like");
    Name name = {0};
    int parent = !when && like && skm_read_name(reader, like, &name)
                     ? skm_names_find(&section->names, name.key)
                     : SKM_NONE;
    if (parent == SKM_NONE)
      return when;
    listing =
        (uint32_t)parent == index && listing->replaced ? listing->replaced : &section->listings.items[parent];
    index = (uint32_t)parent;
  }
  return NULL;
}

/* A built-in that needs a stat which no fighter has is at fault only if it is used. */
static bool excuse(Reader *reader, const Listing *listing, ActionDef *action, ActionRow row) {
  if (!listing->built_in || reader->error->status != SKM_BAD_INPUT)
    return false;
  if (row < ROW_COUNT)
    action->rows[row] = NULL;
  action->faulty_row = row;
  action->fault =
      skm_keep_text(reader,
                    "the built-in action `%s` needs the stat `%s`, which no fighter has; add it to one, "
                    "or define your own `%s`",
                    listing->key->text, reader->vocabulary.missing_stat, listing->key->text);
  return action->fault != NULL;
}

static bool keep_as_typed(Reader *reader, const Value *field, const char **text) {
  return !field || (*text = skm_keep_text(reader, "%s", field->text));
}

static bool read_keys(Reader *reader, const Listing *listing, const Value *const *at, ActionDef *action) {
  int word = SKM_NONE;
  if (!skm_read_word(reader, at[ACTION_TARGET], action_key(ACTION_TARGET)->words, &word))
    return false;
  action->target = (Targeting)(TARGET_NOT_GIVEN + 1 + word);
  for (int key = 0; key < ACTION_KEY_COUNT; key++)
    if (!skm_read_key(reader, action_key(key), at[key], skm_window_scope(action->when), action) &&
        !excuse(reader, listing, action, key < ROW_COUNT ? (ActionRow)key : ROW_COUNT))
      return false;
  return keep_as_typed(reader, at[ROW_IF], &action->condition_text) &&
         keep_as_typed(reader, at[ROW_ONLY], &action->only_text);
}

static bool read_action(Reader *reader, const Section *section, uint32_t index, const Listing *listing,
                        int generation, ActionDef *action) {
  Fields fields;
  const Listing *base = NULL;
  *action = (ActionDef){.place = place_of(listing->key), .fault = listing->fault, .faulty_row = ROW_COUNT};
  if (!skm_read_listing(reader, listing, OWNER_ACTION, &fields) ||
      !skm_read_like(reader, fields.at[ACTION_LIKE], SKM_KIND_ACTION, index, listing, generation,
                     &action->like, &base) ||
      !read_window(reader, find_when(reader, section, index, listing), &action->when) ||
      !read_keys(reader, listing, fields.at, action))
    return false;
  if (action->like != SKM_NONE && !skm_note_use(&reader->vocabulary, USE_ACTION, (uint32_t)action->like,
                                                place_of(fields.at[ACTION_LIKE])))
    return false;
  ActionDef replaced;
  if (base && !read_action(reader, section, index, base, generation + 1, &replaced))
    return false;
  if (base)
    skm_action_inherit(action, &replaced);
  return true;
}

static bool check_targetless(const Reader *reader, uint32_t index, Targeting target, int key,
                             const Node *node) {
  const Node *read = skm_find_read(node, CONTEXT_TARGET);
  if (!read)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, read->place,
           "`%s` cannot read `target`, since `%s` has `target: %s`", skm_key_name(OWNER_ACTION, key),
           reader->model->names[SKM_KIND_ACTION].names[index].text, skm_target_words[target]);
  return skm_hint(reader->error,
                  "It is worked out once for all. What depends on the target belongs in `do`.");
}

static bool check_group_action(const Reader *reader, uint32_t index, const ActionDef *action) {
  Targeting target = action->target;
  bool ok = check_targetless(reader, index, target, ROW_AFTER, action->rows[ROW_AFTER]) &&
            check_targetless(reader, index, target, ROW_COOLDOWN, action->rows[ROW_COOLDOWN]) &&
            (target != TARGET_RANDOM_ENEMY ||
             check_targetless(reader, index, target, ROW_HITS, action->rows[ROW_HITS]));
  for (uint32_t i = 0; ok && i < action->cost.count; i++)
    ok = check_targetless(reader, index, target, ACTION_COST, action->cost.items[i].formula);
  for (uint32_t i = 0; ok && i < action->gain.count; i++)
    ok = check_targetless(reader, index, target, ACTION_GAIN, action->gain.items[i].formula);
  return ok;
}

static bool check_target_is_known(const Reader *reader, uint32_t index, const ActionDef *action) {
  bool is_attacker = action->target == TARGET_ATTACKER;
  if ((!is_attacker && action->target != TARGET_ACTOR) ||
      (skm_window_scope(action->when) & TRAIT_READS(is_attacker ? CONTEXT_ATTACKER : CONTEXT_ACTOR)))
    return true;
  const char *word = skm_target_words[action->target];
  skm_fail(reader->error, SKM_BAD_INPUT, action->place,
           "`%s` has `target: %s`, but no `when` that knows an %s",
           reader->model->names[SKM_KIND_ACTION].names[index].text, word, word);
  return skm_hint(
      reader->error,
      is_attacker
          ? "Write `when: on_attacked`, `before_damage` or `after_damage`."
          : "Write `when: on_any_action`, `on_any_turn`, `on_any_turn_end`, or a window that `offer` opens.");
}

/* An action may inherit formulas that were bound for another window. */
static bool check_inherited_formulas(Reader *reader, uint32_t index, ActionDef *action) {
  char label[128];
  (void)snprintf(label, sizeof label, "`%.40s`, with `when: %.40s`,",
                 reader->model->names[SKM_KIND_ACTION].names[index].text,
                 skm_window_name(reader->model, action->when));
  Traits context = skm_window_scope(action->when);
  for (int number = 0; number < ACTION_KEY_COUNT; number++) {
    const KeyInfo *key = action_key(number);
    const Node *formula = key->form == KEY_FORMULA ? *formula_of(key, action) : NULL;
    if (formula &&
        !skm_check_scope(&reader->binder, formula, (Scope){label, skm_widen_scope(key->scope, context)}))
      return false;
    for (uint32_t i = 0; key->form == KEY_LIST && i < list_of(key, action)->count; i++) {
      formula = list_of(key, action)->items[i].formula;
      if (formula && !skm_check_scope(&reader->binder, formula,
                                      (Scope){label, skm_widen_scope(key->list->scope.allowed, context)}))
        return false;
    }
  }
  return true;
}

bool skm_check_actions(Reader *reader) {
  for (uint32_t i = 0; i < reader->model->names[SKM_KIND_ACTION].count; i++) {
    ActionDef action = skm_model_action(reader->model, i);
    if (!check_target_is_known(reader, i, &action) ||
        (!skm_has_single_target(action.target) && !check_group_action(reader, i, &action)) ||
        (action.when.kind != WINDOW_NONE && !check_inherited_formulas(reader, i, &action)))
      return false;
  }
  return true;
}

bool skm_read_actions(Reader *reader, const Section *section) {
  const ActionDef **actions = KEEP_NEW(reader, const ActionDef *, section->names.count);
  if (!actions)
    return false;
  reader->model->actions = actions;
  reader->model->default_action = (uint32_t)skm_names_find(&section->names, "attack");
  reader->model->default_deck_action = (uint32_t)skm_names_find(&section->names, "wait");
  for (uint32_t i = 0; i < section->names.count; i++) {
    ActionDef *action = KEEP_NEW(reader, ActionDef, 1);
    actions[i] = action;
    if (!action || !read_action(reader, section, i, &section->listings.items[i], 0, action))
      return false;
  }
  return skm_check_likes(reader, SKM_KIND_ACTION, section) && skm_check_actions(reader);
}
