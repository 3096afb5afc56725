/* flags: -Wformat-overflow=2 */
/* Safe: three bits and a name of at most five letters. */
#include <stdio.h>

enum colour { RED, GREEN, BLUE };
struct pixel { unsigned depth : 3; enum colour colour; };
void emit(const char *text);

static const char *colour_name(enum colour c)
{
  switch (c) {
  case RED: return "red";
  case GREEN: return "green";
  case BLUE: return "blue";
  }
  return "?";
}

void show(struct pixel p)
{
  char text[8];
  sprintf(text, "%s/%u", colour_name(p.colour), p.depth);
  emit(text);
}
