/* flags: -fsanitize=undefined -Wformat-overflow=2 */
/* 50 + 50 needs 4 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_total(int home, int away)
{
  char text[3];
  if (home < 0 || away < 0 || home > 50 || away > 50)
    return;
  sprintf(text, "%d", home + away); /* warn: format-overflow */
  emit(text);
}
