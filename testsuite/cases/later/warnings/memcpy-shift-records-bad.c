/* flags: -Wrestrict */
/* Seven records move by one place. */
#include <string.h>

struct sample { long time; double value; };
struct series { int count; struct sample last[8]; };

void push(struct series *s, struct sample fresh)
{
  memcpy(&s->last[0], &s->last[1], 7 * sizeof fresh); /* warn: restrict */
  s->last[7] = fresh;
}
