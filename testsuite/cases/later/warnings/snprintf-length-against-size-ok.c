/* flags: -Wformat-truncation=2 */
/* Safe: the test leaves room for the suffix. */
#include <stdio.h>
#include <string.h>

struct job { char name[64]; };

int log_name(char *out, size_t size, const struct job *job)
{
  if (size > 64 || strlen(job->name) + 4 >= size)
    return -1;
  snprintf(out, size, "%s.log", job->name);
  return 0;
}
