/* Plans an audit of fight files. */
#include "analysis/audit/audit.h"

static void judge_actions(AuditStore *store, const skm_fight *fight, const skm_fighter *hero) {
  for (int slot = 0; slot < hero->action_count && hero->action_count > 1; slot++) {
    const char *action = skm_fight_name(fight, SKM_KIND_ACTION, hero->actions[slot]);
    size_t known = 0;
    while (known < store->judged_count && (strcmp(store->judged[known].hero, hero->definition) != 0 ||
                                           strcmp(store->judged[known].action, action) != 0))
      known++;
    if (known == store->judged_count && known < MOST_JUDGED_ACTIONS)
      store->judged[store->judged_count++] = (JudgedAction){.hero = skm_audit_line(store, hero->definition),
                                                            .action = skm_audit_line(store, action)};
  }
}

/* What only a compiled fight tells. One that fails as it stands may yet work with other values. */
static bool read_compiled(AuditStore *store, AuditFight *entry, skm_error *error) {
  skm_fight *fight = NULL;
  if (skm_fight_compile(entry->definition, &fight, error) != SKM_OK)
    return is_local_failure(error);
  ResultLabels labels = {0};
  bool ok = skm_labels_add_caveats(&labels, &store->plan.arena, fight, error);
  const char **caveats = AUDIT_NEW(store, const char *, labels.subject.caveat_count);
  for (size_t i = 0; caveats && i < labels.subject.caveat_count; i++)
    caveats[entry->row.caveat_count++] = skm_audit_line(store, labels.subject.caveats[i]);
  entry->row.caveats = caveats;
  for (int i = 0; skm_fight_fighter(fight, i) && skm_fight_fighter(fight, i)->side == SKM_HEROES; i++)
    judge_actions(store, fight, skm_fight_fighter(fight, i));
  skm_fight_free(fight);
  return ok;
}

static bool add_file(AuditStore *store, const char *name, skm_open_fn open, void *context, skm_error *error) {
  AuditFight *entry = &store->fights[store->result.fight_count];
  if (open(context, name, &entry->definition, error) != SKM_OK) {
    entry->definition = NULL;
    if (!is_local_failure(error))
      return false;
    entry->fault = skm_arena_copy(&store->plan.arena, error, 1, sizeof *error);
    entry->row.name = skm_audit_line(store, name);
    store->result.fight_count++;
    return entry->fault || skm_fail_memory(error);
  }
  if (model_of(entry->definition)->wave_count == 0) {
    skm_definition_free(entry->definition);
    entry->definition = NULL;
    return true;
  }
  store->result.fight_count++;
  entry->row.name = skm_audit_line(store, skm_title_of(entry->definition));
  return read_compiled(store, entry, error);
}

static bool plan_files(AuditStore *store, const char *const *names, size_t count, skm_open_fn open,
                       void *context, skm_error *error) {
  store->result.title = "Audit";
  store->fights = AUDIT_NEW(store, AuditFight, count);
  store->judged = AUDIT_NEW(store, JudgedAction, MOST_JUDGED_ACTIONS);
  if (store->out_of_memory)
    return skm_fail_memory(error);
  for (size_t i = 0; i < count; i++)
    if (!add_file(store, names[i], open, context, error))
      return false;
  if (store->result.fight_count == 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE,
                    "there is no fight to audit: no file has `monsters` or `waves`");
  return skm_audit_seal(store, error);
}

skm_status skm_audit_create(const char *const *names, size_t count, skm_open_fn open, void *open_context,
                            const skm_audit_options *options, skm_audit **audit, skm_error *error) {
  skm_error failure;
  AuditStore *store = skm_audit_start(options, &failure);
  bool ok = store && plan_files(store, names, count, open, open_context, &failure);
  if (!ok)
    skm_audit_free((skm_audit *)store);
  *audit = ok ? &store->result : NULL;
  return skm_finish(ok, &failure, error);
}
