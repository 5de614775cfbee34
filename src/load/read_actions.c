#include "load/parts.h"

#include <string.h>

/* In the order of Targeting. */
static const char *const target_words[] = {"enemy", "ally",        "other_ally", "fallen_ally",
                                           "self",  "all_enemies", "all_allies", "random_enemy"};

uint32_t skm_action_row_scope(ActionRow row) {
  if (row >= ROW_DO)
    return OVER_TARGET | AS_SCRIPT | TRAIT_AGAIN | TRAIT_READS(GIVEN_DEALT);
  if (row >= ROW_HITS)
    return OVER_TARGET | TRAIT_ROLLS;
  return row == ROW_PRIORITY ? OVER_SELF : OVER_TARGET;
}

bool skm_resolve_changed_stat(Reader *reader, Name name, Entry *entry) {
  static const char prefix[] = "shared.";
  const char *dot = strchr(name.text, '.');
  entry->shared = dot && strncmp(name.key, prefix, sizeof prefix - 1) == 0;
  if (entry->shared)
    return skm_look_up(reader->vocabulary.shared, "shared stat",
                       (Name){dot + 1, name.key + sizeof prefix - 1}, entry->place, &entry->index,
                       reader->error);
  if (dot && strncmp(name.key, "self.", strlen("self.")) == 0)
    name = (Name){dot + 1, name.key + strlen("self.")};
  return skm_use_stat(&reader->vocabulary, name, entry->place, &entry->index) &&
         skm_check_changeable(&reader->vocabulary, entry->index, entry->place);
}

static bool resolve_dealt(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_DEALT, &entry->index);
}

const ListForm *skm_action_list_form(int key) {
  static const char payment[] = "`stat: amount` pairs, such as `{mana: 5}`";
  static const ListForm forms[] = {
      {NAMES, resolve_dealt, {0}, "an element", 1},
      {PAIRS, skm_resolve_changed_stat, {"`cost`", OVER_TARGET}, payment, 0},
      {PAIRS, skm_resolve_changed_stat, {"`gain`", OVER_TARGET}, payment, 0},
      {NAMES_OR_PAIRS,
       skm_resolve_status,
       {"`inflict`", OVER_TARGET | TRAIT_ROLLS},
       "statuses, or `status: chance` pairs",
       0},
      {NAMES, skm_resolve_status, {0}, "a list of statuses", 0},
  };
  return &forms[key - ACTION_ELEMENT];
}

Entries *skm_action_list(ActionDef *action, int key) {
  Entries *lists[] = {&action->element, &action->cost, &action->gain, &action->inflict, &action->cure};
  return lists[key - ACTION_ELEMENT];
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

static bool read_keys(Reader *reader, const Listing *listing, const Value *const *at, ActionDef *action) {
  int target = SKM_NONE;
  if (!skm_read_word(reader, at[ACTION_TARGET], target_words, COUNT_OF(target_words), &target))
    return false;
  action->target = (Targeting)(TARGET_ENEMY + target);
  for (ActionRow row = ROW_IF; row < ROW_COUNT; row++)
    if (!skm_read_formula(reader, at[row], skm_action_row_scope(row), &action->rows[row]) &&
        !excuse(reader, listing, action, row))
      return false;
  if (at[ROW_IF] && !(action->condition_text = skm_keep_text(reader, "%s", at[ROW_IF]->text)))
    return false;
  for (int key = ACTION_ELEMENT; key < ACTION_KEY_COUNT; key++)
    if (!skm_read_entries(reader, at[key], skm_action_list_form(key), skm_action_list(action, key)) &&
        !excuse(reader, listing, action, ROW_COUNT))
      return false;
  return true;
}

static bool read_action(Reader *reader, uint32_t index, const Listing *listing, int generation,
                        ActionDef *action) {
  Fields fields;
  const Listing *base = NULL;
  *action = (ActionDef){.place = place_of(listing->key)};
  if (!skm_read_listing(reader, listing, OWNER_ACTION, &fields) ||
      !skm_read_like(reader, fields.at[ACTION_LIKE], SKM_KIND_ACTION, index, listing, generation,
                     &action->like, &base) ||
      !read_keys(reader, listing, fields.at, action))
    return false;
  if (action->like != SKM_NONE && !skm_note_use(&reader->vocabulary, USE_ACTION, (uint32_t)action->like,
                                                place_of(fields.at[ACTION_LIKE])))
    return false;
  ActionDef replaced;
  if (base && !read_action(reader, index, base, generation + 1, &replaced))
    return false;
  if (base)
    skm_action_inherit(action, &replaced);
  return true;
}

static const Node *find_target_read(const Node *node) {
  if (!node || !(node->traits & TRAIT_READS(GIVEN_TARGET)))
    return NULL;
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (node->kids[i]->traits & TRAIT_READS(GIVEN_TARGET))
      return find_target_read(node->kids[i]);
  return node;
}

static bool check_targetless(const Reader *reader, uint32_t index, Targeting target, int key,
                             const Node *node) {
  const Node *read = find_target_read(node);
  if (!read)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, read->place,
           "`%s` cannot read `target`, since `%s` has `target: %s`", skm_key_name(OWNER_ACTION, key),
           reader->model->names[SKM_KIND_ACTION].names[index].text, target_words[target - TARGET_ENEMY]);
  return skm_hint(reader->error,
                  "It is worked out once for all. What depends on the target belongs in `do`.");
}

bool skm_check_targets(const Reader *reader) {
  for (uint32_t i = 0; i < reader->model->names[SKM_KIND_ACTION].count; i++) {
    ActionDef action = skm_model_action(reader->model, i);
    Targeting target = action.target;
    if (target < TARGET_ALL_ENEMIES)
      continue;
    bool ok = check_targetless(reader, i, target, ROW_AFTER, action.rows[ROW_AFTER]) &&
              check_targetless(reader, i, target, ROW_COOLDOWN, action.rows[ROW_COOLDOWN]) &&
              (target != TARGET_RANDOM_ENEMY ||
               check_targetless(reader, i, target, ROW_HITS, action.rows[ROW_HITS]));
    for (uint32_t j = 0; ok && j < action.cost.count; j++)
      ok = check_targetless(reader, i, target, ACTION_COST, action.cost.items[j].formula);
    for (uint32_t j = 0; ok && j < action.gain.count; j++)
      ok = check_targetless(reader, i, target, ACTION_GAIN, action.gain.items[j].formula);
    if (!ok)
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
  for (uint32_t i = 0; i < section->names.count; i++) {
    ActionDef *action = KEEP_NEW(reader, ActionDef, 1);
    actions[i] = action;
    if (!action || !read_action(reader, i, &section->listings.items[i], 0, action))
      return false;
  }
  return skm_check_likes(reader, SKM_KIND_ACTION, section) && skm_check_targets(reader);
}
