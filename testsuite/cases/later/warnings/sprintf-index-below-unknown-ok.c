/* flags: -Wformat-overflow=1 */
/* Safe: a count that nothing bounds gives its index no bound either, and level 1 takes that to be small. */
#include <stdio.h>

void emit(const char *text);

void number_windows(unsigned count)
{
  for (unsigned i = 0; i < count; i++) {
    char text[10];
    sprintf(text, "%u", i);
    emit(text);
  }
}
