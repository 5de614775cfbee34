#include "analysis/labels.h"

#include "analysis/figures.h"
#include "base/output.h"
#include <string.h>

bool skm_labels_of(const skm_fight *fight, Arena *arena, ResultLabels *labels, skm_error *error) {
  skm_fighter *fighters = ARENA_NEW(arena, skm_fighter, fight->fighter_count);
  if (!fighters)
    return skm_fail_memory(error);
  for (uint32_t i = 0; i < fight->fighter_count; i++)
    fighters[i] = fight->fighters[i].about;
  *labels = (ResultLabels){.subject = {.title = skm_fight_title(fight), .goal = skm_fight_goal(fight)},
                           .fighters = fighters,
                           .wave_total = skm_fight_wave_total(fight),
                           .fighter_count = (int)fight->fighter_count,
                           .measures = fight->model->names[SKM_KIND_MEASURE],
                           .actions = &fight->model->names[SKM_KIND_ACTION],
                           .commits_at_round_start = fight->model->commits_at_round_start};
  return skm_labels_name_figures(labels, arena, error) && skm_labels_add_caveats(labels, arena, fight, error);
}

bool skm_labels_name_figures(ResultLabels *labels, Arena *arena, skm_error *error) {
  skm_subject *subject = &labels->subject;
  labels->means = labels->measures;
  if (subject->goal) {
    /* A measure called `goal` hides it, so then it gets a key that no name has. */
    Name goal = {"goal", skm_names_find(&labels->measures, "goal") == SKM_NONE ? "goal" : " "};
    labels->means = (NameTable){0};
    for (uint32_t i = 0; i <= labels->measures.count; i++)
      if (skm_names_add(&labels->means, arena,
                        i < labels->measures.count ? labels->measures.names[i] : goal) == SKM_NONE)
        return skm_fail_memory(error);
  }
  size_t count = SKM_FIGURE_FIRST_MEASURE + labels->means.count;
  const char **names = ARENA_NEW(arena, const char *, count);
  if (!names)
    return skm_fail_memory(error);
  for (size_t figure = 0; figure < count; figure++)
    names[figure] = skm_figure_name(&labels->means, (int)figure);
  subject->figures = names;
  subject->figure_count = count;
  subject->main_figure = subject->goal ? (int)count - 1 : SKM_FIGURE_WIN;
  return true;
}

bool skm_labels_read_figures(ResultLabels *labels, Arena *arena, const skm_definition *definition,
                             skm_error *error) {
  labels->measures = model_of(definition)->names[SKM_KIND_MEASURE];
  labels->subject.goal = model_of(definition)->goal ? model_of(definition)->goal_text : NULL;
  return skm_labels_name_figures(labels, arena, error);
}

bool skm_labels_add_caveat(ResultLabels *labels, Arena *arena, const char *text, skm_error *error) {
  if (skm_names_find(&labels->caveats, text) != SKM_NONE)
    return true;
  size_t count = labels->subject.caveat_count;
  const char **texts = (const char **)labels->subject.caveats;
  if ((count & (count - 1)) == 0) { /* the list doubles whenever it is full */
    const char **grown = ARENA_NEW(arena, const char *, 2 * count + 1);
    for (size_t i = 0; grown && i < count; i++)
      grown[i] = texts[i];
    texts = grown;
  }
  const char *copy = skm_arena_text(arena, text, strlen(text));
  if (!texts || !copy || skm_names_add(&labels->caveats, arena, (Name){copy, copy}) == SKM_NONE)
    return skm_fail_memory(error);
  texts[labels->subject.caveat_count++] = copy;
  labels->subject.caveats = texts;
  return true;
}

bool skm_labels_add_caveats(ResultLabels *labels, Arena *arena, const skm_fight *fight, skm_error *error) {
  for (int index = 0; index < skm_fight_caveat_count(fight); index++) {
    const char *about = NULL;
    const char *text = skm_fight_caveat(fight, index, &about);
    Output line = {.allocator = arena->allocator};
    skm_put(&line, "");
    skm_put_format(&line, "%s%s%s", about ? about : "", about ? ": " : "", text);
    bool ok = skm_output_flush(&line, error) && skm_labels_add_caveat(labels, arena, line.bytes.items, error);
    skm_output_free(&line);
    if (!ok)
      return false;
  }
  return true;
}

const char *skm_title_of(const skm_definition *definition) {
  const Model *model = model_of(definition);
  return model->title && *model->title ? model->title : model->sources[0]->name;
}
