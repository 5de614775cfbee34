#include "analysis/labels.h"

bool skm_labels_of(const skm_fight *fight, Arena *arena, ResultLabels *labels, skm_error *error) {
  skm_fighter *fighters = ARENA_NEW(arena, skm_fighter, fight->fighter_count);
  if (!fighters)
    return skm_fail_memory(error);
  for (uint32_t i = 0; i < fight->fighter_count; i++)
    fighters[i] = fight->fighters[i].about;
  *labels = (ResultLabels){.title = skm_fight_title(fight),
                           .fighters = fighters,
                           .fighter_count = (int)fight->fighter_count,
                           .measures = fight->model->names[SKM_KIND_MEASURE],
                           .actions = &fight->model->names[SKM_KIND_ACTION],
                           .commits_at_round_start = fight->model->commits_at_round_start};
  return true;
}

const char *skm_title_of(const skm_definition *definition) {
  const Model *model = model_of(definition);
  return model->title && *model->title ? model->title : model->sources[0]->name;
}
