/* Walking a list by pointer. */
#ifndef SKM_BASE_LISTS_H
#define SKM_BASE_LISTS_H

/* One past the last item. An empty list may be NULL, and C forbids adding even 0 to that. */
#define END_OF(items, count) ((count) ? (items) + (count) : (items))

#endif
