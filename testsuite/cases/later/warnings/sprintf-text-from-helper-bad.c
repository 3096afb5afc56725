/* flags: -Wformat-overflow=1 */
/* The helper may write six characters. */
#include <stdio.h>
#include <string.h>

void emit(const char *text);

static void name_key(char *out, unsigned char key)
{
  if (key == ' ')
    strcpy(out, "spaces");
  else
    sprintf(out, "0x%02x", key);
}

void show_key(unsigned char key)
{
  char name[256], line[8];
  name_key(name, key);
  sprintf(line, "<%s>", name); /* warn: format-overflow */
  emit(line);
}
