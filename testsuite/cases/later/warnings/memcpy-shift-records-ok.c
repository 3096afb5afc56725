/* flags: -Wrestrict */
/* Safe: one record is copied at a time. */
#include <string.h>

struct sample { long time; double value; };
struct series { int count; struct sample last[8]; };

void push(struct series *s, struct sample fresh)
{
  for (int i = 0; i < 7; i++)
    memcpy(&s->last[i], &s->last[i + 1], sizeof fresh);
  s->last[7] = fresh;
}
