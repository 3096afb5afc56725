/* flags: -Wall */
/* A name of 16 letters passes the test, and needs 17 bytes. */
#include <string.h>

struct user { char name[16]; int id; };

int rename_user(struct user *user, const char *name)
{
  if (strlen(name) > sizeof user->name)
    return -1;
  strcpy(user->name, name); /* warn: bounds */
  return 0;
}
