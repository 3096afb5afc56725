/* flags: -Wformat-overflow=2 */
/* require_channel lets negative numbers through. */
#include <stdio.h>
#include <stdlib.h>

void emit(const char *text);

static void require_channel(int channel)
{
  if (channel > 14) {
    fputs("bad channel\n", stderr);
    exit(2);
  }
}

void show_channel(int channel)
{
  char text[5];
  require_channel(channel);
  sprintf(text, "ch%d", channel); /* warn: format-overflow */
  emit(text);
}
