/* flags: -Wall */
/* Nothing keeps the position from passing the end. */
#include <stdio.h>

void put(const char *text);
struct item { struct item *next; const char *name; int is_shown; };
struct user { char name[100]; int id; };

int join(char *out, size_t size, const struct item *list)
{
  int used = 0;
  for (; list; list = list->next)
    if (list->is_shown)
      used += snprintf(out + used, size - used, "%s%s", used ? "," : "", list->name); /* warn: format-truncation */
  return used;
}

void by_pointer(char **words)
{
  char text[128], *at = text, *end = text + sizeof text;
  while (*words)
    at += snprintf(at, end - at, "%s ", *words++); /* warn: format-truncation */
  put(text);
}

void by_remainder(const long *values, unsigned count)
{
  char text[256], *at = text;
  size_t left = sizeof text;
  for (unsigned k = 0; k < count; k++) {
    int length = snprintf(at, left, "%ld ", values[k]); /* warn: format-truncation */
    if (length < 0)
      return;
    at += length;
    left -= length;
  }
  put(text);
}

void tested_too_late(const unsigned char *bytes)
{
  char text[32];
  unsigned used = 0;
  for (int k = 0; k < 16; k++)
    used += snprintf(text + used, sizeof text - used, "%02x ", bytes[k]); /* warn: format-truncation */
  if (used < sizeof text)
    put(text);
}

void without_loop(const struct user *u)
{
  char text[64];
  int used = snprintf(text, sizeof text, "%s: ", u->name);
  snprintf(text + used, sizeof text - used, "%d", u->id); /* warn: format-truncation */
  put(text);
}

void only_on_success(char *out, size_t size, const int *values, size_t count)
{
  size_t used = 0;
  for (size_t k = 0; k < count; k++) {
    int length = snprintf(out + used, size - used, "%d ", values[k]); /* warn: format-truncation */
    if (length > 0)
      used += length;
  }
}
