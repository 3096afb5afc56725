/* flags: -Wformat-overflow=1 */
/* The name is printed exactly when it is null. */
#include <stdio.h>

const char *lookup(int key);

void show(int key)
{
  const char *name = NULL;
  int found = 0;
  if (key > 0) {
    name = "positive";
    found = 1;
  }
  if (!found)
    printf("key %d is %s\n", key, name); /* warn: format-overflow */
}
