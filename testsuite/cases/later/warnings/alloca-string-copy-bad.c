/* flags: -Walloca-larger-than=256 */
/* The separator and the nul are not counted in the test. */
#include <alloca.h>
#include <string.h>

void use(char *area);

void join(const char *a, const char *b)
{
  if (strlen(a) + strlen(b) > 256)
    return;
  use(alloca(strlen(a) + 1 + strlen(b) + 1)); /* warn: alloca-larger-than */
}
