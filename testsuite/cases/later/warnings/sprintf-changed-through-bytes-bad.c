/* flags: -Wformat-overflow=2 */
/* The helper overwrites the record after its test. */
#include <stdio.h>
#include <string.h>

struct header { unsigned kind, length; };
void emit(const char *text);

static void load(void *to, const void *from, size_t size)
{
  memcpy(to, from, size);
}

void show(struct header *h, const void *wire)
{
  char text[3];
  struct header next;
  if (h->kind > 99)
    return;
  load(h, wire, sizeof next);
  sprintf(text, "%u", h->kind); /* warn: format-overflow */
  emit(text);
}
