/* flags: -Wrestrict */
/* At least eight bytes move by two places. */
#include <string.h>

struct request { char path[256]; char clean[256]; };

void strip_dot(struct request *r)
{
  if (strlen(r->path) >= 10 && strncmp(r->path, "./", 2) == 0)
    strcpy(r->path, r->path + 2); /* warn: restrict */
}
