/* flags: -Wformat-overflow=2 */
/* The helper's test comes before it adds four characters. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct file { char name[64]; };
void emit(const char *text);

static int add_suffix(char *name)
{
  if (strlen(name) > 8)
    abort();
  strcat(name, ".txt");
  return 0;
}

void show(struct file *f)
{
  char line[11];
  if (add_suffix(f->name) == 0)
    sprintf(line, "<%s>", f->name); /* warn: format-overflow */
  emit(line);
}
