/* A fight file laid over its includes and the built-ins: for each key and each name, the value that stands.
 */
#ifndef SKM_LOAD_CATALOG_H
#define SKM_LOAD_CATALOG_H

#include "load/keys.h"
#include "load/reader.h"

/* `name: value` in a section. */
typedef struct Listing {
  const Value *key;
  const struct Listing *replaced; /* from an earlier file */
  uint32_t pass;                  /* tells apart each laying down of a file */
  bool built_in;
  const char *fault; /* of an action from a sheet: the error to give if the fight uses it */
} Listing;

typedef struct Section {
  NameTable names;
  VEC(Listing) listings;
} Section;

typedef VEC(Value) GatheredItems;

typedef struct Catalog {
  Section sections[SECTION_COUNT];
  GatheredItems caveats, hidden; /* the items of every file, since none may replace what another admits */
  Fields top;                    /* the other keys */
} Catalog;

/* Reads the file called `name`, from `text` unless that is NULL, and all that it includes. Sets the model's
 * sources. Only the names outlast the reader. */
bool skm_catalog_gather(Catalog *catalog, Reader *reader, const char *name, const char *text, size_t size,
                        const skm_load_options *options);

void skm_catalog_free(Catalog *catalog, const skm_allocator *allocator);

#endif
