#include "base/stream.h"

#include <string.h>

enum { READ_SIZE = 1 << 16, KEPT_FOR_EXCERPTS = 512 };

static bool is_continuation(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

static void drop_used(TextStream *stream) {
  if (stream->at <= 2 * KEPT_FOR_EXCERPTS)
    return;
  size_t dropped = stream->at - KEPT_FOR_EXCERPTS;
  while (dropped < stream->at && is_continuation(stream->window.items[dropped]))
    dropped++;
  skm_cursor_advance(&stream->start, stream->window.items, dropped);
  stream->window.count -= dropped;
  stream->at -= dropped;
  memmove(stream->window.items, stream->window.items + dropped, stream->window.count);
  stream->latest = stream->start;
  stream->latest_offset = 0;
}

/* Stores up to READ_SIZE bytes at `bytes + *size`. */
static bool read_some(TextStream *stream, char *bytes, size_t *size) {
  ptrdiff_t count = stream->memory_size < READ_SIZE ? (ptrdiff_t)stream->memory_size : READ_SIZE;
  if (stream->reader) {
    count = stream->reader->read(stream->reader->context, bytes + *size, READ_SIZE);
  } else if (count > 0) {
    memcpy(bytes + *size, stream->memory, (size_t)count);
    stream->memory += count;
    stream->memory_size -= (size_t)count;
  }
  if (count < 0 || count > READ_SIZE)
    return skm_fail(stream->error, SKM_IO_ERROR, (Place){.source = stream->source}, "it could not be read");
  *size += (size_t)count;
  stream->drained = count == 0;
  return true;
}

static void drop_raw(TextStream *stream, size_t size) {
  stream->raw.count -= size;
  memmove(stream->raw.items, stream->raw.items + size, stream->raw.count);
}

static bool start(TextStream *stream) {
  if (!VEC_RESERVE(&stream->allocator, stream->raw, READ_SIZE + ENCODING_CLUE_BYTES))
    return skm_fail_memory(stream->error);
  while (stream->raw.count < ENCODING_CLUE_BYTES && !stream->drained)
    if (!read_some(stream, stream->raw.items, &stream->raw.count))
      return false;
  size_t bom_size = 0;
  Source first = {stream->source->name, stream->raw.items, stream->raw.count};
  if (!skm_encoding_detect(&first, &stream->encoding, &bom_size, stream->error))
    return false;
  drop_raw(stream, bom_size);
  stream->started = true;
  return true;
}

static void convert_raw(TextStream *stream) {
  char *end = stream->window.items + stream->window.count;
  size_t used = stream->raw.count;
  size_t made = used;
  if (stream->encoding == UTF8)
    memcpy(end, stream->raw.items, used);
  else
    used = skm_utf16_convert(stream->raw.items, used, stream->encoding, end, &made);
  stream->window.count += made;
  drop_raw(stream, used);
}

static bool add_text(TextStream *stream) {
  size_t count = stream->window.count;
  for (convert_raw(stream); stream->window.count == count && !stream->drained; convert_raw(stream))
    if (!(stream->encoding == UTF8 ? read_some(stream, stream->window.items, &stream->window.count)
                                   : read_some(stream, stream->raw.items, &stream->raw.count)))
      return false;
  stream->ended = stream->drained;
  return true;
}

bool skm_stream_fill(TextStream *stream) {
  if (stream->window.count - stream->at > LONGEST_PIECE)
    return skm_stream_fail(stream, SKM_OVER_LIMIT, stream->at, "a row or word is over the limit of 1 MiB");
  if (!stream->started && !start(stream))
    return false;
  drop_used(stream);
  size_t room = 2 * (READ_SIZE + ENCODING_CLUE_BYTES) + STREAM_PADDING;
  if (!VEC_RESERVE(&stream->allocator, stream->window, stream->window.count + room))
    return skm_fail_memory(stream->error);
  bool added = add_text(stream);
  memset(stream->window.items + stream->window.count, 0, STREAM_PADDING);
  if (added && stream->ended && stream->raw.count > 0)
    return skm_stream_fail(stream, SKM_BAD_INPUT, stream->window.count,
                           "this UTF-16 text ends in half a character");
  return added;
}

Place skm_stream_place(TextStream *stream, size_t offset) {
  if (offset < stream->latest_offset) {
    stream->latest = stream->start;
    stream->latest_offset = 0;
  }
  skm_cursor_advance(&stream->latest, stream->window.items + stream->latest_offset,
                     offset - stream->latest_offset);
  stream->latest_offset = offset;
  return skm_cursor_place(&stream->latest, stream->source);
}

static bool ends_line(char byte) {
  return byte == '\n' || byte == '\r';
}

bool skm_stream_fail(TextStream *stream, skm_status status, size_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(stream->error, status, skm_stream_place(stream, offset), format, arguments);
  va_end(arguments);
  const char *text = stream->window.items;
  size_t first = offset;
  size_t end = offset;
  uint32_t column = 1;
  for (; first > 0 && !ends_line(text[first - 1]); first--)
    column += !is_continuation(text[first - 1]);
  while (end < stream->window.count && !ends_line(text[end]))
    end++;
  skm_error_quote(stream->error, text + first, end - first, column);
  return false;
}

void skm_stream_free(TextStream *stream) {
  VEC_FREE(&stream->allocator, stream->window);
  VEC_FREE(&stream->allocator, stream->raw);
}
