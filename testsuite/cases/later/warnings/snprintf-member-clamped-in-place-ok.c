/* flags: -Wformat-truncation=2 */
/* Safe: the member is clamped before it is printed. */
#include <stdio.h>

struct mixer { int volume; int muted; char label[9]; };

void set_volume(struct mixer *m, int delta)
{
  m->volume += delta;
  if (m->volume > 100)
    m->volume = 100;
  else if (m->volume < 0)
    m->volume = 0;
  m->muted = m->volume == 0;
  snprintf(m->label, sizeof m->label, "vol %d%%", m->volume);
}
