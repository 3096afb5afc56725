/* flags: -Wformat-overflow=1 */
/* Safe: the helper writes at most five characters, whatever the array's size. */
#include <stdio.h>
#include <string.h>

void emit(const char *text);

static void name_key(char *out, unsigned char key)
{
  if (key == ' ')
    strcpy(out, "space");
  else
    sprintf(out, "0x%02x", key);
}

void show_key(unsigned char key)
{
  char name[256], line[8];
  name_key(name, key);
  sprintf(line, "<%s>", name);
  emit(line);
}
