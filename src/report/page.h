/* The pieces of a report's page. */
#ifndef SKM_REPORT_PAGE_H
#define SKM_REPORT_PAGE_H

#include "analysis/study.h"
#include "report/charts.h"
#include "report/plot.h"

/* An element that holds users' text. `start` is its opening tag's insides, such as `p class="note"`. */
void skm_put_element(Document *document, const char *start, const char *text);

/* All of a page up to the start of its `main` element. */
void skm_page_open(Document *document, const char *title, const char *note);

/* Opens a section, with a sentence under its heading. */
void skm_section_open(Document *document, const char *id, const char *heading, const char *note);

/* Closes it, with its chart's numbers folded away. */
void skm_section_close(Document *document, Table numbers);

/* Room that lasts as a phrase does; NULL, and the document fails, if memory is refused. */
void *skm_page_room(Document *document, size_t count, size_t item_size);

/* Whole sections. */
void skm_put_hp_section(Document *document, const FightStudy *study);
void skm_put_plot_section(const Plot *plot);

typedef struct PageContents {
  const FightStudy *study;
  SkillGap gap;
  Plot plot; /* it has no plan if nothing was varied */
  SampleStory story;
  uint64_t seed;
} PageContents;

void skm_put_page(Document *document, const PageContents *page);

#endif
