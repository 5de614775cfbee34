/* From a policy to its named parts, and back. One walk over the policy serves both ways. */
#include "learn/trained.h"

#include "base/checksum.h"
#include "script/arithmetic.h"
#include <math.h>

/* Numbers from a file are held within these, so that no sum of them overflows. */
static const double LARGEST_WEIGHT = 1e4, LARGEST_AMOUNT = 1e15;
enum { MOST_KNOTS = 64 };

typedef struct PartWalk {
  PartList *taken;       /* to be filled; or else NULL, and */
  const PartList *given; /* is read */
  const skm_fight *fight;
  Output key;
  bool out_of_memory;
  double weights, known_weights;
} PartWalk;

skm_trained *skm_trained_allocate(const skm_allocator *allocator, skm_error *error) {
  skm_trained *trained = skm_allocate(allocator, 1, sizeof *trained);
  if (trained)
    trained->list = (PartList){.arena = {.allocator = *allocator}, .name = "the trained player"};
  else
    skm_fail_memory(error);
  return trained;
}

void skm_trained_free(skm_trained *trained) {
  if (!trained)
    return;
  skm_allocator allocator = trained->list.arena.allocator;
  skm_definition_free(trained->anchor);
  VEC_FREE(&allocator, trained->list.parts);
  skm_arena_free(&trained->list.arena);
  skm_release(&allocator, trained);
}

uint64_t skm_trained_checksum(const skm_trained *trained) {
  const PartList *list = &trained->list;
  uint64_t sum = EMPTY_CHECKSUM;
  for (size_t i = 0; i < list->parts.count; i++) {
    sum = checksum_text(sum, list->keys.names[i].key);
    for (uint32_t j = 0; j < list->parts.items[i].count; j++)
      sum = checksum_number(sum, as_float(list->parts.items[i].numbers[j]));
  }
  return sum;
}

void skm_put_key_name(Output *key, const char *name) {
  skm_put(key, " ");
  skm_put_json_string(key, name);
}

bool skm_parts_add(PartList *list, const char *key, PolicyPart part) {
  if (skm_names_find(&list->keys, key) != SKM_NONE)
    return true;
  const char *kept = skm_arena_text(&list->arena, key, strlen(key));
  return kept && VEC_RESERVE(&list->arena.allocator, list->parts, list->parts.count + 1) &&
         skm_names_add(&list->keys, &list->arena, (Name){kept, kept}) != SKM_NONE &&
         VEC_PUSH(&list->arena.allocator, list->parts, part);
}

static void start_key(PartWalk *walk, const char *word) {
  walk->key.bytes.count = 0;
  skm_put(&walk->key, word);
}

/* Anything out of range, such as nobody or a pass, has an empty name. */
static void put_name(PartWalk *walk, skm_kind kind, int index) {
  const NameTable *names =
      kind == SKM_KIND_FIGHTER ? &walk->fight->fighter_names : &walk->fight->model->names[kind];
  skm_put_key_name(&walk->key, (uint32_t)index < names->count ? names->names[index].key : "");
}

static void start_cell_key(PartWalk *walk, const char *word, Cell cell) {
  const CellInfo *info = &walk->fight->cells[cell];
  const CellFeature *feature = skm_cell_feature(info);
  start_key(walk, word);
  skm_put_key_name(&walk->key, feature->word);
  if (info->fighter != SKM_NONE)
    put_name(walk, SKM_KIND_FIGHTER, info->fighter);
  if (feature->subject_kind != SKM_NONE)
    put_name(walk, (skm_kind)feature->subject_kind, info->subject);
}

static const char *side_word(skm_side side) {
  return side == SKM_HEROES ? "heroes" : "monsters";
}

static void start_action_key(PartWalk *walk, const char *word, const Fighter *fighter, int slot) {
  start_key(walk, word);
  skm_put_key_name(&walk->key, side_word(fighter->about.side));
  skm_put_key_name(&walk->key, walk->fight->model->names[SKM_KIND_FIGHTER].names[fighter->definition].key);
  put_name(walk, SKM_KIND_ACTION,
           slot < fighter->about.action_count ? fighter->about.actions[slot] : SKM_NONE);
}

/* The given part with the key in hand, if it has that many numbers; else NULL. */
static const double *find_part(PartWalk *walk, uint32_t count) {
  walk->out_of_memory |= walk->key.status != SKM_OK;
  int index = walk->out_of_memory ? SKM_NONE : skm_names_find(&walk->given->keys, walk->key.bytes.items);
  return index != SKM_NONE && walk->given->parts.items[index].count == count
             ? walk->given->parts.items[index].numbers
             : NULL;
}

/* Room for a new part with the key in hand; NULL if memory is refused. */
static double *add_part(PartWalk *walk, uint32_t count) {
  double *numbers = walk->key.status == SKM_OK ? ARENA_NEW(&walk->taken->arena, double, count) : NULL;
  walk->out_of_memory |=
      !numbers || !skm_parts_add(walk->taken, walk->key.bytes.items, (PolicyPart){numbers, count});
  return walk->out_of_memory ? NULL : numbers;
}

static double within(double value, double least, double most) {
  return larger(least, smaller(value, most));
}

/* Each copies to or from the part with the key in hand, and says whether it could. */
static bool visit_numbers(PartWalk *walk, double *numbers, uint32_t count) {
  double *to = walk->taken ? add_part(walk, count) : numbers;
  const double *from = walk->taken ? numbers : find_part(walk, count);
  for (uint32_t i = 0; to && from && i < count; i++)
    to[i] = within(from[i], -LARGEST_AMOUNT, LARGEST_AMOUNT);
  return to && from;
}

static bool visit_weights(PartWalk *walk, float *weights, uint32_t count) {
  double *to = walk->taken ? add_part(walk, count) : NULL;
  const double *from = walk->taken ? NULL : find_part(walk, count);
  for (uint32_t i = 0; to && i < count; i++)
    to[i] = weights[i];
  for (uint32_t i = 0; from && i < count; i++)
    weights[i] = (float)within(from[i], -LARGEST_WEIGHT, LARGEST_WEIGHT);
  walk->weights += count;
  walk->known_weights += from ? count : 0;
  return to || from;
}

static void visit_ranges(PartWalk *walk, CellRange *ranges) {
  for (Cell cell = 0; cell < walk->fight->state_size; cell++) {
    if (!skm_cell_feature(&walk->fight->cells[cell]))
      continue;
    double numbers[] = {ranges[cell].low, ranges[cell].high, ranges[cell].knots};
    start_cell_key(walk, "range", cell);
    if (visit_numbers(walk, numbers, COUNT_OF(numbers)) && walk->given)
      ranges[cell] = (CellRange){numbers[0], numbers[1], (uint32_t)within(numbers[2], 2, MOST_KNOTS)};
  }
}

static void visit_settings(PartWalk *walk, LearnedPolicy *policy) {
  double settings[] = {policy->patience, policy->goal_scale, policy->by_priority[SKM_HEROES],
                       policy->by_priority[SKM_MONSTERS], policy->success};
  start_key(walk, "settings");
  if (visit_numbers(walk, settings, COUNT_OF(settings)) && walk->given) {
    policy->patience = (uint32_t)within(settings[0], 1, INT32_MAX);
    policy->goal_scale = settings[1];
    policy->by_priority[SKM_HEROES] = settings[2] != 0;
    policy->by_priority[SKM_MONSTERS] = settings[3] != 0;
    policy->success = settings[4];
  }
  for (uint32_t i = 0; i < policy->features.status_count; i++) {
    SeenStatus *status = &policy->features.statuses[i];
    double place = status->place;
    start_key(walk, "status");
    put_name(walk, SKM_KIND_STATUS, (int)status->status);
    if (visit_numbers(walk, &place, 1) && walk->given)
      status->place = (uint32_t)within(place, 0, STATUS_PLACES - 1);
  }
}

static void visit_inputs(PartWalk *walk, const Features *features, const Network *network) {
  uint32_t fighters = walk->fight->fighter_count;
  start_key(walk, "overall");
  visit_weights(walk, network->weights, INPUT_CHOOSER * HIDDEN);
  for (uint32_t input = 0; input < 2 * fighters; input++) {
    start_key(walk, input < fighters ? "chooser" : "to_act");
    put_name(walk, SKM_KIND_FIGHTER, (int)(input < fighters ? input : input - fighters));
    visit_weights(walk, network->weights + (size_t)(INPUT_CHOOSER + input) * HIDDEN, HIDDEN);
  }
  for (uint32_t i = 0; i < features->window_count; i++) {
    Window window = features->windows[i];
    start_key(walk, "window");
    skm_put_key_name(&walk->key,
                     window.kind == WINDOW_NONE ? "" : skm_window_name(walk->fight->model, window));
    visit_weights(walk, network->weights + (size_t)(first_window_input(features) + i) * HIDDEN, HIDDEN);
  }
  for (uint32_t i = 0; i < features->encoder_count; i++) {
    const CellEncoder *encoder = &features->encoders[i];
    start_cell_key(walk, "input", encoder->cell);
    visit_weights(walk, network->weights + (size_t)encoder->first_input * HIDDEN,
                  encoder->input_count * HIDDEN);
  }
  start_key(walk, "value");
  visit_weights(walk, network->weights + network->layout.value, HIDDEN);
}

/* Says whether the action was known. A class of targets goes by its first fighter. */
static bool visit_action(PartWalk *walk, LearnedPolicy *policy, const Fighter *fighter, int slot,
                         uint32_t row) {
  const Features *features = &policy->features;
  const WeightLayout *layout = &policy->network.layout;
  float *weights = policy->network.weights;
  double priority[] = {policy->priorities[row].rank, policy->priorities[row].aim};
  start_action_key(walk, "priority", fighter, slot);
  if (visit_numbers(walk, priority, COUNT_OF(priority)) && walk->given)
    policy->priorities[row] = (ActionPriority){(uint32_t)within(priority[0], 0, INT32_MAX),
                                               (PriorityAim)within(priority[1], 0, PRIORITY_AIMS - 1)};
  start_action_key(walk, "action", fighter, slot);
  bool known = visit_weights(walk, weights + layout->actions + (size_t)row * HIDDEN, HIDDEN);
  start_action_key(walk, "aim", fighter, slot);
  visit_weights(walk, weights + layout->aims + (size_t)row * TARGET_FEATURES, TARGET_FEATURES);
  size_t next_class = 0;
  for (uint32_t target = 0; target < walk->fight->fighter_count; target++) {
    if (features->target_classes[target] != next_class)
      continue;
    start_action_key(walk, "target", fighter, slot);
    put_name(walk, SKM_KIND_FIGHTER, (int)target);
    visit_weights(walk,
                  weights + layout->targets + ((size_t)row * features->class_count + next_class++) * HIDDEN,
                  HIDDEN);
  }
  return known;
}

/* With `error`, fails at the first action that is not known. */
static bool visit_policy(PartWalk *walk, LearnedPolicy *policy, skm_error *error) {
  const skm_fight *fight = walk->fight;
  visit_settings(walk, policy);
  visit_inputs(walk, &policy->features, &policy->network);
  uint32_t row = 0;
  for (uint32_t number = 0; number < fight->fighter_count; number++) {
    const Fighter *fighter = &fight->fighters[number];
    if (policy->features.first_rows[number] != row)
      continue;
    for (int slot = 0; slot <= fighter->about.action_count; slot++) {
      if (visit_action(walk, policy, fighter, slot, row++) || !error || walk->out_of_memory ||
          slot == fighter->about.action_count)
        continue;
      skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s has not learnt how `%s` uses `%s` for the %s",
               walk->given->name, fighter->about.definition,
               skm_fight_name(fight, SKM_KIND_ACTION, fighter->about.actions[slot]),
               side_word(fighter->about.side));
      return skm_hint(error, "train a player on this fight, with the same fighters playing perfectly");
    }
  }
  return true;
}

static bool end_walk(PartWalk *walk, bool ok, skm_error *error) {
  skm_output_free(&walk->key);
  return walk->out_of_memory ? skm_fail_memory(error) : ok;
}

bool skm_parts_take(PartList *list, const LearnedPolicy *policy, skm_error *error) {
  PartWalk walk = {
      .taken = list, .fight = policy->features.fight, .key = {.allocator = list->arena.allocator}};
  LearnedPolicy unchanged = *policy;
  visit_ranges(&walk, policy->features.ranges);
  return end_walk(&walk, visit_policy(&walk, &unchanged, NULL), error);
}

bool skm_parts_give_ranges(const PartList *list, const skm_fight *fight, CellRange *ranges,
                           skm_error *error) {
  PartWalk walk = {.given = list, .fight = fight, .key = {.allocator = fight->arena.allocator}};
  visit_ranges(&walk, ranges);
  return end_walk(&walk, true, error);
}

bool skm_parts_give_weights(const PartList *list, LearnedPolicy *policy, bool strict, double *known,
                            skm_error *error) {
  PartWalk walk = {
      .given = list, .fight = policy->features.fight, .key = {.allocator = policy->arena.allocator}};
  bool ok = visit_policy(&walk, policy, strict ? error : NULL);
  *known = walk.known_weights / walk.weights;
  return end_walk(&walk, ok, error);
}

bool skm_trained_set_effort(skm_trained *trained, int effort, skm_error *error) {
  double *number = ARENA_NEW(&trained->list.arena, double, 1);
  if (number)
    *number = effort;
  return (number && skm_parts_add(&trained->list, "effort", (PolicyPart){number, 1})) ||
         skm_fail_memory(error);
}

int skm_trained_effort(const skm_trained *trained, int otherwise) {
  /* Another thread may be filling a warm start's list. */
  int index = trained && !trained->anchor ? skm_names_find(&trained->list.keys, "effort") : SKM_NONE;
  if (index == SKM_NONE || trained->list.parts.items[index].count != 1)
    return otherwise;
  return (int)within(trained->list.parts.items[index].numbers[0], 1, MOST_EFFORT);
}
