/* What each kind of event and its fields are called, in JSON and in a record's checks. */
#ifndef SKM_PLAY_EVENTS_H
#define SKM_PLAY_EVENTS_H

#include <skirmish/state.h>

/* A field that the kind does not fill has no name. */
typedef struct EventShape {
  const char *name;
  const char *subject, *amount, *value, *text;
  skm_kind subject_kind;
  bool checked; /* a change to the fight that format-1 records check; a new kind must not be */
} EventShape;

const EventShape *skm_event_shape(skm_event_kind kind);

/* The name of the action, status, stat or element that an event is about; NULL if there is none. */
const char *skm_event_subject_name(const skm_fight *fight, const skm_event *event);

#endif
