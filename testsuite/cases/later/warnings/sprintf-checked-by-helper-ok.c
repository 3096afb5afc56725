/* flags: -Wformat-overflow=2 */
/* Safe: require_channel returns only for 1..14. */
#include <stdio.h>
#include <stdlib.h>

void emit(const char *text);

static void require_channel(int channel)
{
  if (channel < 1 || channel > 14) {
    fputs("bad channel\n", stderr);
    exit(2);
  }
}

void show_channel(int channel)
{
  char text[5];
  require_channel(channel);
  sprintf(text, "ch%d", channel);
  emit(text);
}
