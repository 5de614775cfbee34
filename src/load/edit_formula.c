/* Replacing one formula of a definition, as `--set` does. */
#include "load/edit.h"

#include "base/format_limits.h"
#include "base/number.h"
#include <math.h>
#include <string.h>

#define COPY_OF(reader, Type, items, count)                                                                  \
  ((Type *)skm_copy_items((reader), (items), (count), 0, sizeof(Type)))

static int find(const Reader *reader, skm_kind kind, Name name) {
  return skm_names_find(&reader->model->names[kind], name.key);
}

/* `OWNER.PART = FORMULA`. The name stands in for a place in messages. */
typedef struct Change {
  Name whole, owner, part;
  ScriptText text;
} Change;

static bool set_listed(Reader *reader, const Change *change, skm_kind kind, uint32_t index) {
  Model *model = reader->model;
  const Node *const **list = kind == SKM_KIND_PARAM ? &model->params : &model->shared;
  const Node **nodes = COPY_OF(reader, const Node *, *list, model->names[kind].count);
  *list = nodes;
  Scope scope = {kind == SKM_KIND_PARAM ? "a param" : "a shared stat", OVER_PARAMS};
  return nodes && skm_read_text(reader, change->text, scope, &nodes[index]);
}

static bool check_has_start(const Reader *reader, uint32_t stat) {
  if ((int)stat != reader->model->delay_stat)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "on a timeline `delay` always starts at 0");
  return skm_hint(reader->error, "Assign to it in the fighter's `on_start`.");
}

static bool set_stat(Reader *reader, const Change *change, uint32_t index) {
  Model *model = reader->model;
  const FighterDef **fighters =
      COPY_OF(reader, const FighterDef *, model->fighters, model->names[SKM_KIND_FIGHTER].count);
  FighterDef *fighter = COPY_OF(reader, FighterDef, model->fighters[index], 1);
  Entry entry = {.place = change->text.place};
  if (!fighters || !fighter)
    return false;
  fighters[index] = fighter;
  model->fighters = fighters;
  return skm_use_stat(&reader->vocabulary, change->part, NOWHERE, &entry.index) &&
         skm_check_changeable(&reader->vocabulary, entry.index, NOWHERE) &&
         check_has_start(reader, entry.index) &&
         skm_read_text(reader, change->text, (Scope){"a stat", OVER_OWN_STATS}, &entry.formula) &&
         skm_put_entry(reader, &fighter->stats, entry);
}

/* The number of the owner's key that the change names, which must hold one formula; else SKM_NONE. */
static int find_formula_key(const Reader *reader, const Change *change, Owner owner) {
  const OwnerInfo *info = &skm_owner_info[owner];
  Name names[MOST_KEYS];
  NameTable known = {.names = names};
  for (int key = 0; key < info->count; key++) {
    const char *name = info->keys[key].name;
    if (info->keys[key].form != KEY_FORMULA)
      continue;
    if (strcmp(change->part.key, name) == 0)
      return key;
    names[known.count++] = (Name){name, name};
  }
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "`%s` has no formula `%s` to set", change->owner.text,
           change->part.text);
  skm_hint_names(reader->error, &known, change->part.key);
  return SKM_NONE;
}

/* The scope of one of the action's formulas, with what its window adds. */
static Scope scope_in(const ActionDef *action, Scope scope) {
  return (Scope){scope.label, skm_widen_scope(scope.allowed, skm_window_scope(action->when))};
}

static ActionDef *editable_action(Reader *reader, uint32_t index) {
  Model *model = reader->model;
  const ActionDef **actions =
      COPY_OF(reader, const ActionDef *, model->actions, model->names[SKM_KIND_ACTION].count);
  ActionDef *action = COPY_OF(reader, ActionDef, model->actions[index], 1);
  if (!actions || !action)
    return NULL;
  actions[index] = action;
  model->actions = actions;
  return action;
}

static bool set_action_row(Reader *reader, const Change *change, uint32_t index) {
  int row = find_formula_key(reader, change, OWNER_ACTION);
  ActionDef *action = row == SKM_NONE ? NULL : editable_action(reader, index);
  if (!action)
    return false;
  if (action->faulty_row == (ActionRow)row)
    action->fault = NULL;
  if (row == ROW_IF)
    action->condition_text = change->text.text;
  if (row == ROW_ONLY)
    action->only_text = change->text.text;
  Scope scope = scope_in(action, (Scope){"this formula", skm_owner_info[OWNER_ACTION].keys[row].scope});
  return skm_read_text(reader, change->text, scope, &action->rows[row]) && skm_check_actions(reader);
}

/* `ACTION.cost.STAT`, `ACTION.gain.STAT` or `ACTION.inflict.STATUS`; the others in that list stay. */
static bool set_action_entry(Reader *reader, const Change *change, uint32_t index, const KeyInfo *key,
                             Name name) {
  ActionDef merged = skm_model_action(reader->model, index);
  ActionDef *action = editable_action(reader, index);
  const ListForm *form = key->list;
  Entry entry = {0};
  if (!action || !form->resolve(reader, name, &entry) ||
      !skm_read_text(reader, change->text, scope_in(action, form->scope), &entry.formula))
    return false;
  entry.place = change->text.place;
  *list_of(key, action) = *list_of(key, &merged);
  return skm_put_entry(reader, list_of(key, action), entry) && skm_check_actions(reader);
}

/* The action's key of that name, if it is a list whose entries have formulas; else NULL. */
static const KeyInfo *find_list_key(const char *text) {
  int number = skm_find_key(OWNER_ACTION, text);
  const KeyInfo *key = number == SKM_NONE ? NULL : &skm_owner_info[OWNER_ACTION].keys[number];
  return key && key->form == KEY_LIST && key->list->shape != NAMES ? key : NULL;
}

static bool set_in_action(Reader *reader, const Change *change, uint32_t index) {
  const char *dot = strchr(change->part.text, '.');
  Name list = {0};
  Name name = {0};
  if (dot && (!skm_keep_name(reader, change->part.text, (size_t)(dot - change->part.text), &list) ||
              !skm_keep_name(reader, dot + 1, strlen(dot + 1), &name)))
    return false;
  const KeyInfo *key = dot ? find_list_key(list.text) : NULL;
  if (key)
    return set_action_entry(reader, change, index, key, name);
  key = find_list_key(change->part.text);
  if (!key)
    return set_action_row(reader, change, index);
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "`%s` is a list, not one formula", change->whole.text);
  return skm_hint(reader->error, "Name an entry of it, as in `%s.%s`.", change->whole.text,
                  key->list->resolve == skm_resolve_status ? "poison" : "mana");
}

static bool set_status_row(Reader *reader, const Change *change, uint32_t index) {
  Model *model = reader->model;
  int key = find_formula_key(reader, change, OWNER_STATUS);
  if (key == SKM_NONE)
    return false;
  const StatusDef **statuses =
      COPY_OF(reader, const StatusDef *, model->statuses, model->names[SKM_KIND_STATUS].count);
  StatusDef *status = COPY_OF(reader, StatusDef, model->statuses[index], 1);
  if (!statuses || !status)
    return false;
  statuses[index] = status;
  model->statuses = statuses;
  if (key == STATUS_TURNS || key == STATUS_ROUNDS)
    status->turns = status->rounds = NULL;
  const KeyInfo *info = &skm_owner_info[OWNER_STATUS].keys[key];
  return skm_read_text(reader, change->text, (Scope){"this formula", info->scope},
                       formula_of(info, status)) &&
         skm_check_clock(reader, status, NOWHERE);
}

static bool is_shared(const Reader *reader, const Change *change) {
  return strcmp(change->owner.key, "shared") == 0 &&
         (find(reader, SKM_KIND_FIGHTER, change->owner) == SKM_NONE ||
          find(reader, SKM_KIND_SHARED, change->part) != SKM_NONE);
}

static bool is_owner(const Reader *reader, const Change *change) {
  return is_shared(reader, change) || find(reader, SKM_KIND_FIGHTER, change->owner) != SKM_NONE ||
         find(reader, SKM_KIND_ACTION, change->owner) != SKM_NONE ||
         find(reader, SKM_KIND_STATUS, change->owner) != SKM_NONE;
}

/* A fighter, an action and a status may share a name; then the part tells which is meant. */
static bool set_part(Reader *reader, const Change *change) {
  uint32_t index = 0;
  if (is_shared(reader, change))
    return skm_look_up(reader->vocabulary.shared, "shared stat", change->part, NOWHERE, &index,
                       reader->error) &&
           set_listed(reader, change, SKM_KIND_SHARED, index);
  int fighter = find(reader, SKM_KIND_FIGHTER, change->owner);
  int action = find(reader, SKM_KIND_ACTION, change->owner);
  int status = find(reader, SKM_KIND_STATUS, change->owner);
  bool is_stat = find(reader, SKM_KIND_STAT, change->part) != SKM_NONE ||
                 skm_stat_under_maximum(reader->vocabulary.stats, change->part.key) != SKM_NONE;
  if (fighter != SKM_NONE && (is_stat || (action == SKM_NONE && status == SKM_NONE)))
    return set_stat(reader, change, (uint32_t)fighter);
  if (status != SKM_NONE && (action == SKM_NONE || skm_find_key(OWNER_STATUS, change->part.text) != SKM_NONE))
    return set_status_row(reader, change, (uint32_t)status);
  return set_in_action(reader, change, (uint32_t)action);
}

static bool refuse_unknown_param(const Reader *reader, Name name) {
  const NameTable *params = reader->vocabulary.params;
  skm_error *error = reader->error;
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "unknown param `%s`", name.text);
  if (find(reader, SKM_KIND_SHARED, name) != SKM_NONE)
    return skm_hint(error, "Did you mean `shared.%s`?", name.text);
  if (find(reader, SKM_KIND_STAT, name) != SKM_NONE)
    return skm_hint(error, "Say whose stat it is, as in `FIGHTER.%s`.", name.text);
  if (params->count == 0)
    return skm_hint(error, "The file has no `params`. A stat is set as `FIGHTER.STAT`.");
  return skm_hint_names(error, params, name.key);
}

static bool refuse_unknown_owner(const Reader *reader, Name owner) {
  const NameTable *names = reader->model->names;
  int definition = SKM_NONE;
  if (!skm_find_fighter(&reader->vocabulary, owner.key, &definition))
    return false;
  if (definition != SKM_NONE) {
    skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "`%s` is one of several, and has no stats of its own",
             owner.text);
    return skm_hint(reader->error, "Set those of `%s`, or define another fighter that is `like` it.",
                    names[SKM_KIND_FIGHTER].names[definition].text);
  }
  Nearest nearest = {.key = owner.key};
  for (int kind = SKM_KIND_FIGHTER; kind <= SKM_KIND_STATUS; kind++)
    skm_nearest_offer_all(&nearest, &names[kind]);
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "unknown fighter, action or status `%s`", owner.text);
  return nearest.best ? skm_hint(reader->error, "Did you mean `%s`?", nearest.best)
                      : skm_hint_names(reader->error, &names[SKM_KIND_FIGHTER], owner.key);
}

static bool replace_goal(Reader *reader, const char *formula) {
  ScriptText text = {formula, strlen(formula), .place = {.path = "goal"}};
  reader->model->goal_text = formula;
  return skm_read_text(reader, text, (Scope){"the goal", AT_THE_END}, &reader->model->goal);
}

static bool set_goal(Reader *reader, const Edit *edit) {
  return replace_goal(reader, edit->words[0]);
}

skm_status skm_definition_set_goal(skm_definition *definition, const char *formula, skm_error *error) {
  return skm_apply_edit(definition, set_goal, (Edit){.kind = EDIT_GOAL, .words = &formula, .word_count = 1},
                        error);
}

static bool set_formula(Reader *reader, const Edit *edit) {
  const char *name = edit->words[0];
  Change change = {.text = {edit->words[1], strlen(edit->words[1]), .place = {.path = name}}};
  if (!skm_keep_name(reader, name, strlen(name), &change.whole))
    return false;
  int param = find(reader, SKM_KIND_PARAM, change.whole);
  if (param != SKM_NONE)
    return set_listed(reader, &change, SKM_KIND_PARAM, (uint32_t)param);
  if (strcmp(change.whole.key, "goal") == 0)
    return replace_goal(reader, edit->words[1]);
  /* A name may hold dots of its own, so the longest owner that exists is taken. */
  for (size_t at = strlen(name), tries = 0; at-- > 0 && tries < MOST_NESTING;) {
    if (name[at] != '.')
      continue;
    if (!skm_keep_name(reader, name, at, &change.owner) ||
        !skm_keep_name(reader, name + at + 1, strlen(name + at + 1), &change.part))
      return false;
    if (is_owner(reader, &change))
      return set_part(reader, &change);
    tries++;
  }
  return change.owner.key ? refuse_unknown_owner(reader, change.owner)
                          : refuse_unknown_param(reader, change.whole);
}

skm_status skm_definition_set(skm_definition *definition, const char *name, const char *formula,
                              skm_error *error) {
  Edit edit = {.kind = EDIT_SET, .words = (const char *[]){name, formula}, .word_count = 2};
  return skm_apply_edit(definition, set_formula, edit, error);
}

skm_status skm_definition_set_number(skm_definition *definition, const char *name, double value,
                                     skm_error *error) {
  skm_error failure;
  if (isfinite(value))
    return skm_definition_set(definition, name, skm_exact_text(value).text, error);
  return skm_finish(skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "the value to set is not a finite number"),
                    &failure, error);
}
