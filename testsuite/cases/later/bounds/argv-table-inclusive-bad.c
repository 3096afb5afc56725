/* flags: -Wall */
/* The last round reads entry 5 of 5. */
#include <string.h>

static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};

int unit_rank(const char *word)
{
  for (size_t i = 0; i <= sizeof units / sizeof *units; i++)
    if (strcmp(units[i], word) == 0) /* warn: bounds */
      return i;
  return -1;
}
