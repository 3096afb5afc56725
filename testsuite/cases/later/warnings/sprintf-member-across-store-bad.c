/* flags: -Wformat-overflow=2 */
/* The counter is doubled after its test. */
#include <stdio.h>

struct meter { unsigned count; char text[4]; };

void flush(struct meter *m, double *total)
{
  if (m->count > 999)
    return;
  *total = m->count *= 2;
  sprintf(m->text, "%u", m->count); /* warn: format-overflow */
}
