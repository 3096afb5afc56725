/* flags: -Wformat-overflow=2 */
/* Safe: the tested ticket is the one printed. */
#include <stdio.h>

void emit(const char *text);

unsigned tickets;

static unsigned next_ticket(void)
{
  return ++tickets;
}

void show(void)
{
  char text[3];
  unsigned ticket = next_ticket();
  if (ticket > 99)
    return;
  sprintf(text, "%u", ticket);
  emit(text);
}
