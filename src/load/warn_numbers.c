/* Warnings about numbers that are valid, but can hardly mean what their writer meant. */
#include "load/parts.h"

#include "base/format_limits.h"
#include "base/number.h"
#include "script/arithmetic.h"
#include <stdio.h>
#include <string.h>

/* The plain number that a formula is, itself or by way of params; else NULL. */
static const Node *plain_number(const Model *model, const Node *node) {
  for (int links = 0; node && node->kind == NODE_PARAM && links < MOST_NESTING; links++)
    node = model->params[node->index];
  return node && node->kind == NODE_NUMBER ? node : NULL;
}

static skm_digits as_typed(const Node *number) {
  skm_digits digits = skm_number_text(number->is_percentage ? number->number * 100 : number->number, 10);
  size_t size = strlen(digits.text);
  if (number->is_percentage)
    memcpy(digits.text + size, "%", 2);
  return digits;
}

/* Whether it is typed as `1.200`, which is twelve hundred in much of the world. */
static bool has_thousands_point(const Node *number) {
  const char *text = number->written ? number->written->text : NULL;
  size_t whole = text ? strspn(text, "0123456789") : 0;
  return whole >= 1 && whole <= 3 && text[0] != '0' && text[whole] == '.' &&
         strspn(text + whole + 1, "0123456789") == 3 && !text[whole + 4];
}

static bool warn_of_thousands(Reader *reader, Place place, const Node *number) {
  char hint[100];
  (void)snprintf(hint, sizeof hint, "If the point marks thousands, write `%s`.",
                 skm_number_text(number->number * 1000, 10).text);
  return skm_warn(reader, place, hint, "`%s` is read as %s", number->written->text, as_typed(number).text);
}

/* `whole` is what a percentage is most likely a share of, or NULL. */
static bool warn_of_amount(Reader *reader, const Node *formula, const char *key, const char *whole) {
  const Node *number = plain_number(reader->model, formula);
  if (number && has_thousands_point(number))
    return warn_of_thousands(reader, formula->place, number);
  if (!number || number->number <= 0 || (number->number >= 1 && !number->is_percentage))
    return true;
  char hint[200] = "Write a whole number, or a formula such as `chance(50%)`.";
  if (whole)
    (void)snprintf(hint, sizeof hint, "For a share of something, say of what: `%s * %.100s`.",
                   as_typed(number).text, whole);
  return skm_warn(reader, formula->place, hint, "`%s` takes a whole number, so %s is rounded down to %s", key,
                  as_typed(number).text, skm_number_text(round_down(number->number), 10).text);
}

/* Above 2 it is an error. `hit: 120%` is meant, but `crit: 150%` is a multiplier. */
static bool warn_of_chance(Reader *reader, const Node *formula, const char *key) {
  const Node *number = plain_number(reader->model, formula);
  bool is_crit = strcmp(key, "crit") == 0;
  if (!number || number->number <= 1 || number->number > 2 || (number->is_percentage && !is_crit))
    return true;
  char hint[200];
  skm_digits typed = as_typed(number);
  if (is_crit)
    (void)snprintf(
        hint, sizeof hint,
        "For the size of a critical hit, write `crit_multiplier: %s`, beside a chance such as `crit: 10%%`.",
        typed.text);
  else
    (void)snprintf(hint, sizeof hint, "Did you mean `%s%%`?", typed.text);
  return skm_warn(reader, formula->place, hint, "`%s` is a chance, so %s means always", key, typed.text);
}

static bool warn_of_formula(Reader *reader, const KeyInfo *key, const Node *formula, const char *whole) {
  if (key->quantity == QUANTITY_CHANCE)
    return warn_of_chance(reader, formula, key->name);
  return key->quantity != QUANTITY_WHOLE || warn_of_amount(reader, formula, key->name, whole);
}

static bool warn_of_entry(Reader *reader, const KeyInfo *key, const Entry *entry) {
  char whole[100] = "";
  if (key->quantity == QUANTITY_WHOLE)
    (void)snprintf(
        whole, sizeof whole, "%s%.80s", entry->shared ? "shared." : "self.max_",
        reader->model->names[entry->shared ? SKM_KIND_SHARED : SKM_KIND_STAT].names[entry->index].key);
  return warn_of_formula(reader, key, entry->formula, whole);
}

static bool warn_of_keys(Reader *reader, Owner owner, void *definition) {
  const OwnerInfo *info = &skm_owner_info[owner];
  for (int number = 0; number < info->count; number++) {
    const KeyInfo *key = &info->keys[number];
    bool changes_hp = owner == OWNER_ACTION && (number == ROW_DAMAGE || number == ROW_HEAL);
    if (key->form == KEY_FORMULA &&
        !warn_of_formula(reader, key, *formula_of(key, definition), changes_hp ? "target.max_hp" : NULL))
      return false;
    for (uint32_t i = 0; key->form == KEY_LIST && i < list_of(key, definition)->count; i++)
      if (!warn_of_entry(reader, key, &list_of(key, definition)->items[i]))
        return false;
  }
  return true;
}

static bool warn_of_action(Reader *reader, ActionDef action) {
  const Node *share = plain_number(reader->model, action.rows[ROW_LIFESTEAL]);
  return warn_of_keys(reader, OWNER_ACTION, &action) &&
         (!share || share->number <= 2 || share->is_percentage ||
          skm_warn(reader, action.rows[ROW_LIFESTEAL]->place, "Write a share with `%`, as in `50%`.",
                   "this heals %s times the hp that it takes", as_typed(share).text));
}

static bool warn_of_status(Reader *reader, StatusDef status) {
  for (uint32_t i = 0; i < status.modify.count; i++) {
    const Node *formula = status.modify.items[i].formula;
    if (formula->kind == NODE_NUMBER && formula->is_percentage && formula->number > 1 &&
        !skm_warn(reader, formula->place, "To multiply, write `value *` before it.",
                  "this replaces the stat with %s", skm_number_text(formula->number, 10).text))
      return false;
  }
  return warn_of_keys(reader, OWNER_STATUS, &status);
}

/* A stat such as `speed: 1.125` may well be meant, but not `gold: 1.500`. */
static bool warn_of_stat(Reader *reader, const Entry *stat) {
  const Node *number = plain_number(reader->model, stat->formula);
  if (stat->index == STAT_HP || stat->index == STAT_MAX_HP || stat->index == STAT_SHIELD)
    return warn_of_amount(reader, stat->formula, reader->model->names[SKM_KIND_STAT].names[stat->index].text,
                          stat->index == STAT_MAX_HP ? NULL : "self.max_hp");
  return !number || !has_thousands_point(number) ||
         strcmp(strchr(number->written->text, '.') + 2, "00") != 0 ||
         warn_of_thousands(reader, stat->formula->place, number);
}

static bool warn_of_fighter(Reader *reader, const FighterDef *fighter) {
  bool ok = true;
  for (uint32_t i = 0; ok && i < fighter->stats.count; i++)
    ok = warn_of_stat(reader, &fighter->stats.items[i]);
  for (uint32_t i = 0; ok && i < fighter->tactics.rule_count; i++)
    ok = warn_of_chance(reader, fighter->tactics.rules[i].chance, "chance");
  return ok;
}

bool skm_warn_of_numbers(Reader *reader) {
  const Model *model = reader->model;
  bool ok = true;
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_STATUS].count; i++)
    ok = warn_of_status(reader, *model->statuses[i]);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_ACTION].count; i++)
    ok = warn_of_action(reader, *model->actions[i]);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_FIGHTER].count; i++)
    ok = warn_of_fighter(reader, model->fighters[i]);
  for (size_t i = 0; ok && i < reader->binder.hp_changes.count; i++) {
    const Node *call = reader->binder.hp_changes.items[i];
    char whole[100];
    (void)snprintf(whole, sizeof whole, "%.80s.max_hp",
                   call->kids[0]->kid_count || !call->kids[0]->name.text ? "WHO" : call->kids[0]->name.text);
    ok = warn_of_amount(reader, call->kids[1], call->name.text, whole);
  }
  return ok;
}
