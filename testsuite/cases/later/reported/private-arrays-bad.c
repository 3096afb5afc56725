/* flags: -Wall */
/* Some write, or some pointer that gets away, can make each string too long. */
#include <stdio.h>
#include <string.h>

void put(const char *text);
void fill(char *text);

static char owners[4][32], handed[32], initial[32] = "a rather long name", by_bytes[32], kept[32];
static char rows[4][32];
char *pointer_to_kept = kept;

void set(int k, const char *given)
{
  snprintf(owners[k], sizeof owners[0], "%s", given);
  fill(handed);
  strcpy(initial, "short");
  by_bytes[k & 15] = 'x';
  strcpy(kept, "short");
  strcpy(rows[0], "short");
  strcpy(rows[3], "much too long");
}

void show(int k)
{
  char field[10];
  sprintf(field, "%s.", owners[k]); /* warn: format-overflow */
  sprintf(field, "%s.", handed); /* warn: format-overflow */
  sprintf(field, "%s.", initial); /* warn: format-overflow */
  sprintf(field, "%s.", by_bytes); /* warn: format-overflow */
  sprintf(field, "%s.", kept); /* warn: format-overflow */
  sprintf(field, "%s.", rows[k]); /* warn: format-overflow */
  put(field);
}
