#include "analysis/breakpoints.h"

#include "script/arithmetic.h"

bool skm_breakpoints_start(Breakpoints *breakpoints, const Job *job, Arena *arena, skm_error *error) {
  uint32_t axis = 0;
  while (axis + 1 < job->axis_count && job->axes[axis].count == 1)
    axis++;
  *breakpoints = (Breakpoints){.job = job, .recent_count = skm_job_stride(job, axis)};
  breakpoints->recent = ARENA_NEW(arena, Reading, (size_t)breakpoints->recent_count);
  return breakpoints->recent || skm_fail_memory(error);
}

static void offer(Breakpoint *steepest, Breakpoint candidate) {
  for (int rank = 0; rank < BREAKPOINTS_PER_AXIS; rank++) {
    if (candidate.slope > steepest[rank].slope * (1 + TOLERANCE)) {
      Breakpoint displaced = steepest[rank];
      steepest[rank] = candidate;
      candidate = displaced;
    }
  }
}

void skm_breakpoints_add(Breakpoints *breakpoints, const Point *point) {
  const Job *job = breakpoints->job;
  Reading here = {point->figures[job->figure], skm_point_noise(point, job->figure)};
  for (uint32_t axis = 0; axis < job->axis_count; axis++) {
    uint64_t position = skm_job_position(job, point->index, axis);
    if (position == 0)
      continue;
    Reading before =
        breakpoints->recent[(point->index - skm_job_stride(job, axis)) % breakpoints->recent_count];
    double gap =
        fabs(skm_axis_number(&job->axes[axis], position) - skm_axis_number(&job->axes[axis], position - 1));
    double change = here.value - before.value;
    if (gap > 0 && fabs(change) > here.noise + before.noise + TOLERANCE)
      offer(breakpoints->steepest[axis], (Breakpoint){point->index, change, fabs(change) / gap});
  }
  breakpoints->recent[point->index % breakpoints->recent_count] = here;
}

bool skm_is_breakpoint(const Breakpoints *breakpoints, uint64_t point) {
  for (uint32_t axis = 0; axis < breakpoints->job->axis_count; axis++)
    for (int rank = 0; rank < BREAKPOINTS_PER_AXIS; rank++)
      if (breakpoints->steepest[axis][rank].slope > 0 && breakpoints->steepest[axis][rank].point == point)
        return true;
  return false;
}
