/* Text for people, measured as the library's own messages are. Any number of threads may call these. */
#ifndef SKIRMISH_TEXT_H
#define SKIRMISH_TEXT_H

#include <skirmish/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How many bytes at the start of `text` go on a line of `columns` terminal columns: as many whole words as
 * fit, up to the end of the text or a line feed, without the spaces after the last. 0 if the first word does
 * not fit, unless `split` is set: then as much of it as fits, and at least one character. */
SKM_API size_t skm_text_fit(const char *text, int columns, bool split);

/* The edit distance: how many characters must be added, dropped, changed, or swapped with the next, to turn
 * one text into the other. Anything above `most` is given as `most + 1`. */
SKM_API int skm_text_distance(const char *text, const char *other, int most);

#ifdef __cplusplus
}
#endif
#endif
