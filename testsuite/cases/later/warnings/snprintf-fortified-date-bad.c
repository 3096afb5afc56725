/* flags: -D_FORTIFY_SOURCE=2 -Wno-cpp -Wformat-truncation=1 */
/* day = 100 needs 7 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
struct date { int day, month; };
void show_date(const struct date *when)
{
  char text[6];
  if (when->month < 1 || when->month > 12 || when->day < 1 || when->day > 131)
    return;
  snprintf(text, sizeof text, "%02d/%02d", when->day, when->month); /* warn: format-truncation */
  emit(text);
}
