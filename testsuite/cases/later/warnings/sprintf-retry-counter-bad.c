/* flags: -Wformat-overflow=2 */
/* The last attempt is number 100. */
#include <stdio.h>
#include <unistd.h>

int first_free_slot(void)
{
  char name[sizeof "core.99"];
  int attempt = 0;
  do {
    sprintf(name, "core.%d", attempt); /* warn: format-overflow */
    if (access(name, F_OK) != 0)
      return attempt;
  } while (++attempt <= 100);
  return -1;
}
