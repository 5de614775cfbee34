/* A line is the points that differ only on one axis. The breakpoints of an axis are its steepest steps, but
 * for those within noise, no steeper than their line, on a line that is as good as straight, or amid steps
 * just like them. */
#include "analysis/breakpoints.h"

#include "script/arithmetic.h"

/* A line is straight unless some step is this much steeper than the whole. */
static const double BENT = 1.05;

typedef struct SweepLine {
  const skm_axis *axis;
  const Reading *readings;
  uint64_t first, stride;
} SweepLine;

typedef struct SweepStep {
  uint64_t point; /* at which it ends */
  double change, gap;
  double slope, noise; /* for each unit of the axis; NaN where the step has no length or no figure */
} SweepStep;

/* The step that ends at `position`. Past either end of the line, its slope is NaN. */
static SweepStep step_to(SweepLine line, uint64_t position) {
  if (position == 0 || position >= line.axis->count)
    return (SweepStep){.gap = NAN, .slope = NAN};
  uint64_t point = line.first + position * line.stride;
  Reading here = line.readings[point];
  Reading before = line.readings[point - line.stride];
  double gap = fabs(skm_axis_number(line.axis, position) - skm_axis_number(line.axis, position - 1));
  gap = gap > 0 ? gap : NAN;
  double change = here.value - before.value;
  return (SweepStep){point, change, gap, fabs(change) / gap, (here.noise + before.noise + TOLERANCE) / gap};
}

/* The slope from one end to the other; NaN if the line is straight. */
static double overall_slope(SweepLine line) {
  double rise = 0;
  double run = 0;
  double steepest = 0;
  for (uint64_t position = 1; position < line.axis->count; position++) {
    SweepStep step = step_to(line, position);
    if (isnan(step.slope))
      continue;
    rise += step.change;
    run += step.gap;
    steepest = fmax(steepest, step.slope - step.noise);
  }
  return steepest * run > BENT * fabs(rise) ? fabs(rise) / run : NAN;
}

static bool differs(SweepStep step, SweepStep beside) {
  return fabs(step.change / step.gap - beside.change / beside.gap) > 1e-6 * step.slope;
}

/* Of two that are equally steep, the earlier point ranks first. */
static void offer(SweepStep *steepest, SweepStep candidate) {
  for (int rank = 0; rank < BREAKPOINTS_PER_AXIS; rank++) {
    bool tied = fabs(candidate.slope - steepest[rank].slope) <= TOLERANCE * candidate.slope;
    if (tied ? candidate.point < steepest[rank].point : candidate.slope > steepest[rank].slope) {
      SweepStep displaced = steepest[rank];
      steepest[rank] = candidate;
      candidate = displaced;
    }
  }
}

static void offer_line(SweepStep *steepest, SweepLine line) {
  double overall = overall_slope(line);
  for (uint64_t position = 1; position < line.axis->count; position++) {
    SweepStep step = step_to(line, position);
    if (step.slope > fmax(step.noise, overall) && !isnan(overall) &&
        (differs(step, step_to(line, position - 1)) || differs(step, step_to(line, position + 1))))
      offer(steepest, step);
  }
}

void skm_breakpoints_find(Breakpoints *breakpoints, const WorkPlan *plan, const Reading *readings) {
  breakpoints->count = 0;
  for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
    SweepStep steepest[BREAKPOINTS_PER_AXIS] = {{0}};
    SweepLine line = {&plan->axes[axis], readings, 0, skm_plan_stride(plan, axis)};
    for (; line.first < plan->count; line.first++)
      if (line.first / line.stride % line.axis->count == 0)
        offer_line(steepest, line);
    for (int rank = 0; rank < BREAKPOINTS_PER_AXIS && steepest[rank].slope > 0; rank++)
      breakpoints->items[breakpoints->count++] =
          (skm_breakpoint){axis, steepest[rank].point, steepest[rank].change};
  }
}

bool skm_is_breakpoint(const Breakpoints *breakpoints, uint64_t point) {
  for (size_t i = 0; i < breakpoints->count; i++)
    if (breakpoints->items[i].point == point)
      return true;
  return false;
}
