/* What the stages of training share: the task, and practice fights played one real choice at a time. */
#ifndef SKM_LEARN_COURSE_H
#define SKM_LEARN_COURSE_H

#include "learn/policy.h"

typedef struct Course {
  Arena arena; /* for whatever lasts no longer than the training */
  LearnedPolicy *policy;
  const skm_fight *fight;
  const bool *perfect;
  const Machine *origin;
  const skm_odds_options *options;
  uint64_t key;         /* of its dice, which no reported odds are sampled on */
  uint64_t budget;      /* of the lessons, in plain turns; the other stages take a share as much again */
  double usual_choices; /* in a fight played at random */
} Course;

typedef struct Practice {
  const Course *course;
  Machine machine;
  uint64_t policy_stream; /* a stream */
  uint64_t work;          /* so far */
  uint32_t favourite;     /* see skm_practice_wander */
  bool choosing;          /* a free fighter has two moves or more, which are listed; else the fight is over */
} Practice;

/* `number` keeps its dice apart from the others'. Free its machine either way. */
bool skm_practice_init(Practice *practice, const Course *course, uint64_t number, skm_error *error);

/* Each plays on to the next real choice. */
bool skm_practice_begin(Practice *practice, uint64_t key);
bool skm_practice_move(Practice *practice, uint32_t choice);

/* A random move. In half of all fights it keeps to one action while it can, and so gets to states that only
 * persistence reaches, such as a full charge. */
bool skm_practice_wander(Practice *practice);

/* The stages after the survey, in order. */
bool skm_find_habits(const Course *course, Practice *practice);
bool skm_hold_lessons(Course *course, skm_error *error);
bool skm_hold_exam(const Course *course, Practice *practice, Activations *activations);

#endif
