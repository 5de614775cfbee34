#include "machine/cells.h"

#include "base/assert.h"
#include "machine/fight.h"
#include <stdio.h>
#include <string.h>

#define ORDER .description = "the order of turns", .ends_with_fight = true
#define PLAN .description = "{who}'s committed move", .ends_with_fight = true, .secret = true
#define UNDER_WAY .description = "the actions under way", .ends_with_fight = true

static const CellTraits traits[CELL_KINDS] = {
    [CELL_STAT] = {"{who}.{what}", SKM_KIND_STAT, .unbounded = true},
    [CELL_SHARED] = {"shared.{what}", SKM_KIND_SHARED, .unbounded = true},
    [CELL_STATUS] = {"{what} on {who}", .subject_kind = SKM_KIND_STATUS},
    [CELL_STACKS] = {"the stacks of {what} on {who}", SKM_KIND_STATUS, .unbounded = true},
    [CELL_SOURCE] = {"the source of {what} on {who}", .subject_kind = SKM_KIND_STATUS},
    [CELL_COOLDOWN] = {"{who}'s cooldown of {what}", SKM_KIND_ACTION, .ends_with_fight = true},
    [CELL_DRAW_PILE] = {"{what} in {who}'s draw pile", SKM_KIND_ACTION, .unbounded = true},
    [CELL_HAND] = {"{what} in {who}'s hand", SKM_KIND_ACTION, .unbounded = true},
    [CELL_DISCARD_PILE] = {"{what} in {who}'s discard pile", SKM_KIND_ACTION, .unbounded = true},
    [CELL_WAVE] = {.description = "the wave"},
    [CELL_ROUND] = {"round", .unbounded = true},
    [CELL_WAVE_ROUND] = {"wave_round", .unbounded = true},
    [CELL_TICKS] = {"the ticks left in the round", .ends_with_fight = true},
    [CELL_QUEUE] = {ORDER, .internal = true},
    [CELL_QUEUE_LENGTH] = {ORDER, .internal = true},
    [CELL_QUEUE_LEFT] = {ORDER, .internal = true},
    [CELL_LATE] = {"whether {who} began the round on the bench", .ends_with_fight = true},
    [CELL_PLAN] = {PLAN},
    [CELL_PLAN_TARGET] = {PLAN},
    [CELL_COMMIT_PASS] = {ORDER},
    [CELL_ACTION] = {"the action under way", .ends_with_fight = true},
    [CELL_RUNNING] = {UNDER_WAY, .internal = true},
    [CELL_WINDOW_OTHER] = {"who set the reaction off", .ends_with_fight = true},
    [CELL_WINDOW_AMOUNT] = {"the amount reacted to", .ends_with_fight = true, .fractional = true},
    [CELL_WINDOW_DETAIL] = {"what is reacted to", .ends_with_fight = true},
    [CELL_CALLS] = {UNDER_WAY, .fractional = true, .internal = true},
    [CELL_STANDS] = {"whether {who} stands", .derived = true},
    [CELL_STANDING] = {"how many stand", .derived = true},
    [CELL_ALIVE] = {"whether {who} is alive", .derived = true},
    [CELL_LIVING] = {"how many are alive", .derived = true},
    [CELL_STATUS_COUNT] = {"how many statuses {who} has", .derived = true},
};

const CellTraits *skm_cell_traits(CellKind kind) {
  ASSERT(kind < CELL_KINDS && traits[kind].description);
  return &traits[kind];
}

static bool is_stat(const CellInfo *info) {
  return info->kind == CELL_STAT || info->kind == CELL_SHARED;
}

static unsigned stat_uses(const skm_fight *fight, const CellInfo *info) {
  return skm_fight_column(fight, info->fighter, info->subject)
      ->uses[info->kind == CELL_STAT ? info->fighter : 0];
}

bool skm_cell_is_in_key(const skm_fight *fight, Cell cell) {
  const CellInfo *info = &fight->cells[cell];
  if (!info->varies || skm_cell_traits(info->kind)->derived)
    return false;
  if (info->kind == CELL_ROUND)
    return fight->round_wrap > 1;
  return !is_stat(info) || (stat_uses(fight, info) & STAT_READ);
}

bool skm_cell_is_fractional(const skm_fight *fight, Cell cell) {
  const CellInfo *info = &fight->cells[cell];
  if (!is_stat(info))
    return skm_cell_traits(info->kind)->fractional;
  return !info->varies || (stat_uses(fight, info) & STAT_CHANGES) != STAT_WRITTEN;
}

void skm_cell_describe(const skm_fight *fight, Cell cell, char *text, size_t capacity) {
  const CellInfo *info = &fight->cells[cell];
  const CellTraits *kind = skm_cell_traits(info->kind);
  size_t used = 0;
  for (const char *at = kind->description; *at && used + 1 < capacity; at++) {
    if (*at != '{') {
      text[used++] = *at;
      continue;
    }
    const char *name = strncmp(at, "{who}", strlen("{who}")) == 0
                           ? skm_fight_name(fight, SKM_KIND_FIGHTER, info->fighter)
                           : skm_fight_name(fight, (skm_kind)kind->subject_kind, info->subject);
    snprintf(text + used, capacity - used, "%s", name ? name : "nobody");
    used += strlen(text + used);
    at = strchr(at, '}');
  }
  text[used] = '\0';
}
