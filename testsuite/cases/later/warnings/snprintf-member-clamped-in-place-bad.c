/* flags: -Wformat-truncation=2 */
/* Only the upper end is clamped. */
#include <stdio.h>

struct mixer { int volume; int muted; char label[9]; };

void set_volume(struct mixer *m, int delta)
{
  m->volume += delta;
  if (m->volume > 100)
    m->volume = 100;
  m->muted = m->volume == 0;
  snprintf(m->label, sizeof m->label, "vol %d%%", m->volume); /* warn: format-truncation */
}
