#include "load/parts.h"

bool skm_check_clock(const Reader *reader, const StatusDef *status, Place place) {
  if (status->turns || !(status->source_clock || status->ends_at_start))
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, place, "`%s` needs `turns`, which this status lacks",
           status->source_clock ? "clock: source" : "ends: at_start");
  return skm_hint(
      reader->error,
      "For \"until the start of your next turn\", write `{turns: 1, clock: source, ends: at_start}`.");
}

static bool read_status(Reader *reader, const Listing *listing, StatusDef *status) {
  Fields fields;
  status->place = place_of(listing->key);
  return skm_read_listing(reader, listing, OWNER_STATUS, &fields) &&
         skm_check_not_both(fields.at[STATUS_TURNS], fields.at[STATUS_ROUNDS], reader->error) &&
         skm_read_keys(reader, OWNER_STATUS, &fields, 0, status) &&
         skm_check_clock(reader, status, status->place) &&
         skm_read_hooks(reader, OWNER_STATUS, &fields, status->hooks);
}

bool skm_read_statuses(Reader *reader, const Section *section) {
  const StatusDef **statuses = KEEP_NEW(reader, const StatusDef *, section->names.count);
  reader->model->statuses = statuses;
  for (uint32_t i = 0; statuses && i < section->names.count; i++) {
    StatusDef *status = KEEP_NEW(reader, StatusDef, 1);
    statuses[i] = status;
    if (!status || !read_status(reader, &section->listings.items[i], status))
      return false;
  }
  return statuses != NULL;
}
