#include "base/names.h"
#include <skirmish/text.h>
#include <string.h>

/* The bytes of the character at the start of `text`; it takes `*width` columns. */
static size_t next_character(const char *text, int *width) {
  char character[5] = {text[0]};
  size_t size = 1;
  for (; size < 4 && ((unsigned char)text[size] & 0xC0) == 0x80; size++)
    character[size] = text[size];
  *width = skm_text_width(character);
  return size;
}

size_t skm_text_fit(const char *text, int columns, bool split) {
  size_t words = 0;
  size_t characters = 0;
  while (text[characters] && text[characters] != '\n') {
    int width = 0;
    size_t size = next_character(text + characters, &width);
    columns -= width;
    if (columns < 0 && (characters > 0 || !split))
      break;
    characters += size;
    if (text[characters - 1] != ' ' && strchr(" \n", text[characters]))
      words = characters;
  }
  return words > 0 || !split ? words : characters;
}

int skm_text_distance(const char *text, const char *other, int most) {
  return skm_name_distance(text, other, most);
}
