#include "import/rpgmaker/maps.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_NAME = 40, COMMAND_PARTY = 129, COMMAND_BATTLE = 301 };

typedef struct AtlasReader {
  const RmGame *project;
  Atlas atlas;
  Location **end, *here;
} AtlasReader;

static void enter(AtlasReader *reader, const char *name, int id) {
  reader->here = DRAFT_NEW(reader->project->draft, Location, 1);
  if (!reader->here)
    return;
  *reader->here = (Location){.name = name, .id = id};
  *reader->end = reader->here;
  reader->end = &reader->here->next;
}

/* NULL if the troop has nobody in it. */
static Sighting *sight(AtlasReader *reader, int troop) {
  if (!reader->here || !skm_rm_has_members(reader->project, troop))
    return NULL;
  Sighting **place = &reader->here->sightings;
  while (*place && (*place)->troop != troop)
    place = &(*place)->next;
  if (!*place && (*place = DRAFT_NEW(reader->project->draft, Sighting, 1)))
    (*place)->troop = troop;
  return *place;
}

static int parameter(Field command, int index) {
  return (int)skm_loose_number(skm_item(skm_optional_list(command, "parameters"), index));
}

static void read_joining(AtlasReader *reader, Field command) {
  Atlas *atlas = &reader->atlas;
  int actor = parameter(command, 0);
  if (!reader->here || parameter(command, 1) != 0 ||
      !skm_field_given(skm_rm_entry(reader->project, ACTORS, actor)) || atlas->joins[actor])
    return;
  atlas->joins[actor] = reader->here->name;
  atlas->joiners[atlas->joiner_count++] = actor;
}

/* `counted` is the troop that this event has last been counted for, since its pages often repeat a battle. */
static void read_commands(AtlasReader *reader, Field list, int *counted) {
  enum { NAMED, BY_VARIABLE };
  FOR_ITEMS (command, list) {
    int code = (int)skm_loose_number(skm_member(command, "code"));
    if (code == COMMAND_PARTY)
      read_joining(reader, command);
    if (code != COMMAND_BATTLE)
      continue;
    reader->atlas.has_computed_troops |= parameter(command, 0) == BY_VARIABLE;
    Sighting *sighting = parameter(command, 0) == NAMED ? sight(reader, parameter(command, 1)) : NULL;
    if (!sighting)
      continue;
    sighting->events += *counted != sighting->troop;
    sighting->can_flee |= parameter(command, 2) != 0;
    sighting->can_lose |= parameter(command, 3) != 0;
    *counted = sighting->troop;
  }
}

static void read_map_file(AtlasReader *reader, Field map) {
  reader->here->steps = (int)fmax(0, skm_loose_number(skm_member(map, "encounterStep")));
  FOR_ITEMS (encounter, skm_optional_list(map, "encounterList")) {
    double weight = skm_loose_number(skm_member(encounter, "weight"));
    Sighting *sighting =
        weight > 0 ? sight(reader, (int)skm_loose_number(skm_member(encounter, "troopId"))) : NULL;
    if (sighting) {
      sighting->weight += weight;
      reader->here->total_weight += weight;
    }
  }
  FOR_ITEMS (event, skm_optional_list(map, "events")) {
    int counted = 0;
    if (skm_field_given(event))
      FOR_ITEMS (page, skm_optional_list(event, "pages"))
        read_commands(reader, skm_optional_list(page, "list"), &counted);
  }
}

/* A map that is missing or damaged is only counted, since the battles can be audited without it. */
static void read_map(AtlasReader *reader, int id, const char *name) {
  Draft *draft = reader->project->draft, scratch;
  name = skm_one_line(draft, name, LONGEST_NAME);
  enter(reader, *name ? name : skm_say(draft, "Map %d", id), id);
  if (!reader->here)
    return;
  skm_draft_start_beside(&scratch, draft);
  Field map = skm_field_open(&scratch, skm_say(&scratch, "%sMap%03d.json", reader->project->data_folder, id));
  read_map_file(reader, map);
  skm_field_close(map);
  reader->atlas.has_maps |= !scratch.failed;
  if (scratch.failed && scratch.error.status != SKM_NO_MEMORY) {
    reader->atlas.unread_maps++;
    scratch.failed = false;
  }
  skm_draft_end_beside(&scratch, draft);
}

typedef struct MapInfo {
  double order;
  int id;
  const char *name;
} MapInfo;

static int by_order(const void *left, const void *right) {
  const MapInfo *first = left, *second = right;
  return first->order != second->order ? (first->order < second->order ? -1 : 1) : first->id - second->id;
}

static void read_maps(AtlasReader *reader) {
  Draft *draft = reader->project->draft;
  const char *path = skm_say(draft, "%sMapInfos.json", reader->project->data_folder);
  if (!skm_file_exists(draft, path))
    return;
  Field list = skm_field_open(draft, path);
  MapInfo *infos = DRAFT_NEW(draft, MapInfo, (size_t)skm_item_count_within(list, LARGEST_ID + 1));
  size_t count = 0;
  FOR_ITEMS (info, list)
    if (skm_field_given(info))
      infos[count++] = (MapInfo){skm_loose_number(skm_member(info, "order")), info.index,
                                 skm_optional_string(info, "name")};
  if (count > 0)
    qsort(infos, count, sizeof *infos, by_order);
  for (size_t i = 0; i < count; i++)
    read_map(reader, infos[i].id, infos[i].name);
  skm_field_close(list);
}

Atlas skm_rm_read_atlas(const RmGame *project) {
  Draft *draft = project->draft;
  size_t actors = (size_t)skm_rm_size(project, ACTORS);
  AtlasReader reader = {
      .project = project,
      .atlas = {.joins = DRAFT_NEW(draft, const char *, actors), .joiners = DRAFT_NEW(draft, int, actors)}};
  reader.end = &reader.atlas.locations;
  read_maps(&reader);
  FOR_ITEMS (event, project->tables[COMMON_EVENTS]) {
    int counted = 0;
    if (!skm_field_given(event) || !reader.atlas.has_maps)
      continue;
    enter(&reader, skm_say(draft, "common event %d", event.index), 0);
    read_commands(&reader, skm_optional_list(event, "list"), &counted);
  }
  return reader.atlas;
}
