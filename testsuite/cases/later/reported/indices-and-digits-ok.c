/* flags: -Wall */
/* Safe: an array or a count of digits bounds each number. */
#include <stdio.h>
#include <stdlib.h>

void put(const char *text);
struct board { int count; struct { int speed; char name[6]; } ports[8]; int flags; };
extern int levels[10];

void name_ports(struct board *b)
{
  for (int k = 0; k < b->count; k++)
    snprintf(b->ports[k].name, sizeof b->ports[k].name, "eth%d", k + 1);
}

void show_levels(int count)
{
  char name[4];
  for (int k = 0; k < count; k++) {
    sprintf(name, "L%d", k);
    if (k & 1)
      put(name);
    levels[k] = 0;
  }
}

static int count_digits(unsigned long value)
{
  int digits = 0;
  do
    digits++;
  while (value /= 10);
  return digits;
}

void by_loop(unsigned short value)
{
  char text[4];
  if (count_digits(value) + 1 > (int)sizeof text)
    return;
  sprintf(text, "%u", value);
  put(text);
}

static unsigned width_of(int value)
{
  static const int powers[] = {10, 100, 1000, 10000, 100000};
  unsigned width = 1;
  while (width <= 5 && value >= powers[width - 1])
    width++;
  return width;
}

void by_table(int value)
{
  char text[5];
  if (value < 0)
    return;
  unsigned width = width_of(value);
  if (width >= 4)
    abort();
  snprintf(text, width + 2, "%d%%", value);
  put(text);
}

void on_heap(unsigned short value)
{
  int size = count_digits(value) + 2;
  char *text = malloc(size);
  if (text)
    snprintf(text, size, "#%u", value);
  put(text);
}

struct line { int is_up; char name[8]; };
static struct line lines[6];

void by_pointer(int count)
{
  for (int k = 0; k < count; k++) {
    struct line *l = lines + k;
    l->is_up = 1;
    snprintf(l->name, sizeof l->name, "ttyS%d", k);
  }
}

static int hex_digits(unsigned value)
{
  return value < 16 ? 1 : 1 + hex_digits(value >> 4);
}

static int printed_length(unsigned value)
{
  return snprintf(NULL, 0, "%u", value);
}

void by_other_helpers(unsigned short value)
{
  char text[3];
  if (hex_digits(value) <= 2)
    sprintf(text, "%x", value);
  if (printed_length(value) <= 2)
    sprintf(text, "%u", value);
  put(text);
}
