/* flags: -Wall */
/* Safe: the helper admits two digits, and the name is taken to be empty. */
#include <stdio.h>

void emit(const char *text);

__attribute__((noinline)) static int is_small(unsigned char n)
{
  return n < 100;
}

void show(const char *name, unsigned char n)
{
  char text[4];
  if (!is_small(n))
    return;
  snprintf(text, sizeof text, "%s:%u", name, n);
  emit(text);
}
