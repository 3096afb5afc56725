/* flags: -Wall */
/* Safe: a test, a clamp or the number of iterations keeps the position inside. */
#include <stdio.h>
#include <stdlib.h>

void put(const char *text);
static const struct { int bit; const char *name; } flags[] = {{1, "read"}, {2, "write"}, {0, NULL}};

void tested_in_condition(const int *values, int count)
{
  char text[64];
  size_t used = 0;
  for (int k = 0; k < count && used < sizeof text; k++)
    used += snprintf(text + used, sizeof text - used, "%d,", values[k]);
  put(text);
}

void result_tested(char *out, size_t left, char **words)
{
  for (; *words; words++) {
    int length = snprintf(out, left, "%s ", *words);
    if (length < 0 || (size_t)length >= left)
      return;
    out += length;
    left -= length;
  }
}

void signed_remainder(char *out, int left, char **words)
{
  while (*words && left > 0) {
    int length = snprintf(out, left, "%s ", *words++);
    out += length;
    left -= length;
  }
}

void clamped(char *out, size_t size, char **words)
{
  size_t used = 0;
  while (*words) {
    used += snprintf(out + used, size - used, "%s ", *words++);
    used = used < size ? used : size;
  }
}

void few_iterations(const unsigned char *bytes)
{
  char text[64];
  int used = 0;
  for (int k = 0; k < 16; k++)
    used += snprintf(text + used, sizeof text - used, "%u,", bytes[k]);
  put(text);
}

void from_table(int bits)
{
  char text[64];
  int used = 0;
  for (int k = 0; flags[k].name; k++)
    if (bits & flags[k].bit)
      used += snprintf(text + used, sizeof text - used, "%s ", flags[k].name);
  put(text);
}

void made_to_measure(const int *values, size_t count)
{
  size_t size = 12 * count + 1, used = 0;
  char *text = malloc(size);
  for (size_t k = 0; text && k < count; k++)
    used += snprintf(text + used, size - used, "%d,", values[k]);
  put(text);
}

void flushed(const int *values, int count)
{
  char text[128];
  int used = 0;
  for (int k = 0; k < count; k++) {
    used += snprintf(text + used, sizeof text - used, "%d,", values[k]);
    if (k % 8 == 7) {
      put(text);
      used = 0;
    }
  }
}
