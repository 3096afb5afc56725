/* flags: -fsanitize=undefined -Wformat-overflow=2 */
/* Safe: the sum is at most 98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_total(int home, int away)
{
  char text[3];
  if (home < 0 || away < 0 || home > 49 || away > 49)
    return;
  sprintf(text, "%d", home + away);
  emit(text);
}
