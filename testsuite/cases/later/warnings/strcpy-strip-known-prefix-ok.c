/* flags: -Wrestrict */
/* Safe: the rest of the line goes to another member. */
#include <string.h>

struct request { char path[256]; char clean[256]; };

void strip_dot(struct request *r)
{
  if (strlen(r->path) >= 10 && strncmp(r->path, "./", 2) == 0)
    strcpy(r->clean, r->path + 2);
}
