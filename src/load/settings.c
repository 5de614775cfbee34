/* Lists the formulas that edit_formula.c can replace, each with its place. */
#include <skirmish/editor.h>

#include "base/number.h"
#include "base/output.h"
#include "base/unicode.h"
#include "load/parts.h"
#include <stdio.h>
#include <string.h>

typedef struct SettingWalk {
  const Model *model;
  Arena scratch;
  const char *wanted; /* the key of the one name to pass, or NULL */
  skm_setting_fn receive;
  void *context;
  bool found;
  Output name;
  /* Of the definition that is being walked: */
  const char *section, *owner;
} SettingWalk;

static bool is_from_a_file(const Model *model, const Source *source) {
  for (uint32_t i = 0; i < model->source_count; i++)
    if (model->sources[i] == source)
      return true;
  return false;
}

static void describe(const Model *model, const Node *formula, skm_setting *setting) {
  bool is_negated = formula->kind == NODE_NEGATE;
  const Node *number = is_negated ? formula->kids[0] : formula;
  setting->is_number = number->kind == NODE_NUMBER;
  if (setting->is_number)
    setting->number = is_negated ? -number->number : number->number;
  const Written *written = formula->written;
  Place place = written && written->place.source ? written->place : formula->place;
  if (!is_from_a_file(model, place.source))
    return;
  setting->file = place.source->name;
  setting->line = (int)place.line;
  setting->column = (int)place.column;
  if (written && written->size) {
    setting->offset = written->offset;
    setting->size = written->size;
  }
}

/* The name is `PREFIX.KEY.ENTRY`, without the parts that are NULL. */
static void pass(SettingWalk *walk, const char *prefix, const char *key, const char *entry,
                 const Node *formula, bool inherited) {
  if (!formula)
    return;
  walk->name.bytes.count = 0;
  skm_put_format(&walk->name, "%s%s%s%s%s", prefix ? prefix : "", prefix ? "." : "", key, entry ? "." : "",
                 entry ? entry : "");
  const char *name = walk->name.bytes.items;
  if (walk->name.status != SKM_OK || (walk->wanted && (walk->found || !skm_name_has_key(name, walk->wanted))))
    return;
  skm_setting setting = {
      name,      walk->section, walk->owner, name + (prefix ? strlen(prefix) + 1 : 0), .inherited = inherited,
      .file = ""};
  describe(walk->model, formula, &setting);
  skm_digits digits = skm_exact_text(setting.number);
  setting.formula = formula->written && formula->written->text ? formula->written->text
                    : setting.is_number                        ? digits.text
                                                               : "";
  walk->found = true;
  walk->receive(walk->context, &setting);
}

static bool has_formula(const Entries *entries, const Node *formula) {
  for (uint32_t i = 0; i < entries->count; i++)
    if (entries->items[i].formula == formula)
      return true;
  return false;
}

static bool pass_fighter(SettingWalk *walk, uint32_t index) {
  const Model *model = walk->model;
  Arena arena = {.allocator = walk->scratch.allocator};
  FighterDef merged;
  bool ok = skm_model_fighter(model, index, &arena, &merged);
  walk->owner = model->names[SKM_KIND_FIGHTER].names[index].text;
  for (uint32_t i = 0; ok && i < merged.stats.count; i++) {
    const Entry *stat = &merged.stats.items[i];
    pass(walk, walk->owner, model->names[SKM_KIND_STAT].names[stat->index].text, NULL, stat->formula,
         !has_formula(&model->fighters[index]->stats, stat->formula));
  }
  skm_arena_free(&arena);
  return ok;
}

static void pass_entries(SettingWalk *walk, const KeyInfo *key, const Entries *entries, bool inherited) {
  char shared_key[32];
  (void)snprintf(shared_key, sizeof shared_key, "%s.shared", key->name);
  for (const Entry *entry = entries->items; entries->count && entry < entries->items + entries->count;
       entry++) {
    skm_kind kind = key->list->resolve == skm_resolve_status ? SKM_KIND_STATUS
                    : entry->shared                          ? SKM_KIND_SHARED
                                                             : SKM_KIND_STAT;
    pass(walk, walk->owner, entry->shared ? shared_key : key->name,
         walk->model->names[kind].names[entry->index].text, entry->formula, inherited);
  }
}

/* Where a fighter shares the name, a key that is also a stat names the stat. */
static bool is_hidden_by_stat(const Model *model, Name owner, const KeyInfo *key) {
  return skm_names_find(&model->names[SKM_KIND_FIGHTER], owner.key) != SKM_NONE &&
         skm_names_find(&model->names[SKM_KIND_STAT], key->name) != SKM_NONE;
}

static void pass_keys(SettingWalk *walk, Owner owner, Name name, void *own, void *merged) {
  const OwnerInfo *info = &skm_owner_info[owner];
  walk->owner = name.text;
  for (const KeyInfo *key = info->keys; key < info->keys + info->count; key++)
    if (key->form == KEY_FORMULA && !is_hidden_by_stat(walk->model, name, key))
      pass(walk, name.text, key->name, NULL, *formula_of(key, merged), !*formula_of(key, own));
    else if (key->form == KEY_LIST && owner == OWNER_ACTION)
      pass_entries(walk, key, list_of(key, merged), !list_of(key, own)->given);
}

static bool pass_all(SettingWalk *walk) {
  const Model *model = walk->model;
  const NameTable *names = model->names;
  walk->owner = "";
  walk->section = "params";
  for (uint32_t i = 0; i < names[SKM_KIND_PARAM].count; i++)
    pass(walk, NULL, names[SKM_KIND_PARAM].names[i].text, NULL, model->params[i], false);
  walk->section = "shared";
  for (uint32_t i = 0; i < names[SKM_KIND_SHARED].count; i++)
    pass(walk, "shared", names[SKM_KIND_SHARED].names[i].text, NULL, model->shared[i], false);
  walk->section = "fighters";
  for (uint32_t i = 0; i < names[SKM_KIND_FIGHTER].count; i++)
    if (!pass_fighter(walk, i))
      return false;
  walk->section = "statuses";
  for (uint32_t i = 0; i < names[SKM_KIND_STATUS].count; i++) {
    StatusDef status = *model->statuses[i];
    pass_keys(walk, OWNER_STATUS, names[SKM_KIND_STATUS].names[i], &status, &status);
  }
  walk->section = "actions";
  for (uint32_t i = 0; i < names[SKM_KIND_ACTION].count; i++) {
    ActionDef own = *model->actions[i];
    ActionDef merged = skm_model_action(model, i);
    pass_keys(walk, OWNER_ACTION, names[SKM_KIND_ACTION].names[i], &own, &merged);
  }
  walk->owner = "";
  walk->section = "goal";
  if (skm_names_find(&names[SKM_KIND_PARAM], "goal") == SKM_NONE)
    pass(walk, NULL, "goal", NULL, model->goal, false);
  return walk->name.status == SKM_OK;
}

skm_status skm_definition_settings(const skm_definition *definition, const char *name, skm_setting_fn receive,
                                   void *context, skm_error *error) {
  skm_error failure;
  skm_allocator allocator = definition->layer->arena.allocator;
  SettingWalk walk = {&definition->layer->model,
                      {.allocator = allocator},
                      .receive = receive,
                      .context = context,
                      .name = {.allocator = allocator}};
  walk.wanted = name ? skm_name_key(&walk.scratch, name, strlen(name)) : NULL;
  bool ok = ((!name || walk.wanted) && pass_all(&walk)) || skm_fail_memory(&failure);
  if (ok && name && !walk.found)
    ok = skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "the file gives no formula for `%s`", name);
  skm_output_free(&walk.name);
  skm_arena_free(&walk.scratch);
  return skm_finish(ok, &failure, error);
}
