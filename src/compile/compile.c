/* The compiler's passes, from a definition to a fight. */
#include "compile/compile.h"

#include "compile/roster.h"
#include "compile/turns.h"
#include "script/built_ins.h"

static uint32_t count_of(const Compiler *c, skm_kind kind) {
  return c->model->names[kind].count;
}

static void make_tables(Compiler *c) {
  skm_fight *fight = c->fight;
  fight->params = FIGHT_NEW(c, double, count_of(c, SKM_KIND_PARAM));
  fight->stats = FIGHT_NEW(c, StatColumn *, count_of(c, SKM_KIND_STAT));
  fight->shared = FIGHT_NEW(c, StatColumn *, count_of(c, SKM_KIND_SHARED));
  fight->statuses = FIGHT_NEW(c, StatusColumn *, count_of(c, SKM_KIND_STATUS));
  c->params = SCRATCH_NEW(c, ParamProgress, count_of(c, SKM_KIND_PARAM));
  c->actions = SCRATCH_NEW(c, const ActionDef *, count_of(c, SKM_KIND_ACTION));
  c->weaknesses = SCRATCH_NEW(c, Lookup, count_of(c, SKM_KIND_ELEMENT));
  c->immunities = SCRATCH_NEW(c, Lookup, count_of(c, SKM_KIND_STATUS));
  c->tagged = SCRATCH_NEW(c, Lookup, c->model->tags.count);
  c->modified = SCRATCH_NEW(c, bool, count_of(c, SKM_KIND_STAT));
  for (uint32_t status = 0; status < count_of(c, SKM_KIND_STATUS) && !c->failed; status++) {
    Entries modify = c->model->statuses[status]->modify;
    for (uint32_t i = 0; i < modify.count; i++)
      c->modified[modify.items[i].index] = true;
  }
}

static void begin_pass(Compiler *c) {
  skm_fight *fight = c->fight;
  CodeDraft *draft = &c->draft;
  c->pass++;
  c->learned = c->complained = false;
  c->rounds[FIGHT_ROUNDS] = c->rounds[WAVE_ROUNDS] = (RoundUse){0, 1};
  draft->lines.count = draft->label_used.count = draft->state.count = 0;
  draft->constants.count = draft->constant_buckets.count = draft->lone_constants = 0;
  c->registers = draft->register_count = FIXED_REGISTERS;
  c->stops.count = 0;
  fight->goal = skm_label(c);
  fight->roll = skm_label(c);
  fight->planning = skm_label(c);
  c->start_clocks = skm_label(c);
  c->end_clocks = skm_label(c);
  c->reactions = skm_labels(c, (uint32_t)c->reactors.count);
  c->moves = skm_labels(c, fight->fighter_count);
  fight->measures = skm_labels(c, count_of(c, SKM_KIND_MEASURE));
  for (Hook hook = 0; hook < HOOK_COUNT; hook++)
    c->routines[hook] = skm_labels(c, fight->fighter_count);
  skm_lay_out_state(c);
}

static void write_measures(Compiler *c) {
  CodeScope scope = skm_scope_without_dice(c, nobody(c));
  for (uint32_t measure = 0; measure < count_of(c, SKM_KIND_MEASURE); measure++) {
    c->registers = FIXED_REGISTERS;
    skm_place_entry(c, c->fight->measures + measure);
    EMIT(c, OP_ANSWER, .b = skm_operand(c, skm_formula(c, &scope, c->model->measures[measure])));
  }
}

static void write_goal(Compiler *c) {
  const Node *node = c->model->goal;
  CodeScope scope = skm_scope_without_dice(c, nobody(c));
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->fight->goal);
  if (!node) {
    EMIT(c, OP_ANSWER, .b = skm_won(c).cell);
    return;
  }
  Label negative = skm_label(c);
  Expr goal = skm_hold(c, skm_formula(c, &scope, node));
  skm_jump_on_comparison(c, OP_LESS, goal, known(0), true, negative);
  EMIT(c, OP_ANSWER, .b = skm_operand(c, skm_binary(c, OP_MAX, goal, known(0), NULL)));
  skm_place(c, negative);
  EMIT_AT(c, &node->place, NULL, OP_FAIL, .variant = FAILURE_GOAL, .b = skm_operand(c, goal),
          .c = skm_constant(c, 0));
}

static void write_roll(Compiler *c) {
  CodeScope scope = skm_scope(c, fighter_value(0));
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->fight->roll);
  scope.again = skm_register(c);
  /* A roll has no fighters, so a given name such as `b` means its number. */
  for (uint32_t param = 0; param < count_of(c, SKM_KIND_PARAM); param++) {
    int variable = skm_find_context(c->model->names[SKM_KIND_PARAM].names[param].key);
    if (variable != SKM_NONE)
      scope.context[variable] = known(c->fight->params[param]);
  }
  EMIT(c, OP_ANSWER, .b = skm_operand(c, skm_formula(c, &scope, c->roll)));
}

/* Lets a game read a stat as formulas do. That is no reason to think that the stat matters. */
static void write_reader(Compiler *c, uint32_t stat) {
  StatColumn *column = c->fight->stats[stat];
  column->modified = skm_may_be_modified(c, everyone(c), stat);
  if (!column->modified)
    return;
  if (column->row == NO_CELL)
    column->row = skm_constant_row(c, column->start);
  c->registers = FIXED_REGISTERS;
  column->reader = skm_label(c);
  skm_place_entry(c, column->reader);
  Expr who = fighter_in(REGISTER_TAG | REGISTER_FIRST_ARGUMENT, everyone(c));
  EMIT(c, OP_ANSWER, .b = skm_operand(c, skm_modify(c, who, stat, skm_load(c, column->row, who))));
}

static void write_pass(Compiler *c) {
  begin_pass(c);
  if (c->failed)
    return;
  skm_write_fight(c);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count && !c->failed; fighter++)
    skm_write_move_list(c, fighter, c->moves + fighter);
  if (c->failed)
    return;
  skm_write_hook_routines(c);
  skm_write_clock_routines(c);
  skm_write_reaction_routines(c);
  write_measures(c);
  write_goal(c);
  if (c->roll)
    write_roll(c);
  for (uint32_t stat = 0; stat < count_of(c, SKM_KIND_STAT) && !c->failed; stat++)
    if (c->modified[stat] && skm_stat_column(c, stat))
      write_reader(c, stat);
}

static void compile(Compiler *c) {
  make_tables(c);
  c->fight->action = NO_CELL;
  c->load_scope = skm_scope_without_dice(c, fighter_value(0));
  for (uint32_t param = 0; param < count_of(c, SKM_KIND_PARAM) && !c->failed; param++)
    skm_param(c, param, &c->model->params[param]->place);
  if (!c->failed)
    skm_make_roster(c);
  if (!c->failed)
    skm_work_out_stats(c);
  for (c->learned = true; c->learned && !c->failed;) {
    write_pass(c);
    if (!c->failed)
      skm_check_changing_stats(c);
  }
  if (c->complained)
    *skm_fatal(c) = c->complaint;
  if (!c->failed)
    skm_finish_layout(c);
  if (!c->failed)
    skm_gather_caveats(c);
  for (Purpose purpose = 0; purpose < PURPOSES && !c->failed; purpose++)
    skm_had_memory(c, skm_draft_link(&c->draft, purpose, &c->fight->arena, &c->fight->programs[purpose]));
}

static void free_compiler(Compiler *c) {
  VEC_FREE(&c->allocator, c->draft.lines);
  VEC_FREE(&c->allocator, c->draft.label_used);
  VEC_FREE(&c->allocator, c->draft.state);
  VEC_FREE(&c->allocator, c->draft.constants);
  VEC_FREE(&c->allocator, c->draft.constant_buckets);
  VEC_FREE(&c->allocator, c->statuses);
  VEC_FREE(&c->allocator, c->draft.frames);
  VEC_FREE(&c->allocator, c->draft.kept);
  VEC_FREE(&c->allocator, c->reactors);
  VEC_FREE(&c->allocator, c->pools);
  VEC_FREE(&c->allocator, c->stops);
  VEC_FREE(&c->allocator, c->locals);
  VEC_FREE(&c->allocator, c->arguments);
  skm_arena_free(&c->scratch);
}

skm_status skm_compile(const skm_definition *definition, const Node *roll, skm_fight **fight,
                       skm_error *error) {
  skm_error failure;
  skm_allocator allocator = definition->layer->arena.allocator;
  Arena arena = {.allocator = allocator};
  skm_fight *made = ARENA_NEW(&arena, skm_fight, 1);
  *fight = NULL;
  if (!made)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  made->arena = arena;
  made->layer = skm_layer_hold(definition->layer);
  made->model = &made->layer->model;
  Compiler c = {.fight = made,
                .model = made->model,
                .allocator = allocator,
                .scratch = {.allocator = allocator},
                .roll = roll,
                .error = &failure};
  compile(&c);
  free_compiler(&c);
  if (c.failed)
    skm_fight_free(made);
  else
    *fight = made;
  return skm_finish(!c.failed, &failure, error);
}

skm_status skm_fight_compile(const skm_definition *definition, skm_fight **fight, skm_error *error) {
  return skm_compile(definition, NULL, fight, error);
}
