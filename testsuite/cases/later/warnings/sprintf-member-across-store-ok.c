/* flags: -Wformat-overflow=2 */
/* Safe: a store of a double leaves the counter alone. */
#include <stdio.h>

struct meter { unsigned count; char text[4]; };

void flush(struct meter *m, double *total)
{
  if (m->count > 999)
    return;
  *total = 0;
  sprintf(m->text, "%u", m->count);
}
