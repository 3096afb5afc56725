/* flags: -Wformat-overflow=2 */
/* Safe: the longest entry is "RTMIN(34)". */
#include <stdio.h>

void emit(const char *text);

static const struct { const char *name; int number; } signals[] = {
  { "HUP", 1 }, { "INT", 2 }, { "TERM", 15 }, { "RTMIN", 34 },
};

void list_signals(void)
{
  char text[10];
  for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
    sprintf(text, "%s(%d)", signals[i].name, signals[i].number);
    emit(text);
  }
}
