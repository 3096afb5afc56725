/* flags: -Wformat-truncation=2 */
/* The test forgets the nul. */
#include <stdio.h>
#include <string.h>

struct job { char name[64]; };

int log_name(char *out, size_t size, const struct job *job)
{
  if (size > 64 || strlen(job->name) + 4 > size)
    return -1;
  snprintf(out, size, "%s.log", job->name); /* warn: format-truncation */
  return 0;
}
