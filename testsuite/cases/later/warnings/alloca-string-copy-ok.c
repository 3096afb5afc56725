/* flags: -Walloca-larger-than=256 */
/* Safe: both lengths together were tested. */
#include <alloca.h>
#include <string.h>

void use(char *area);

void join(const char *a, const char *b)
{
  if (strlen(a) + strlen(b) > 254)
    return;
  use(alloca(strlen(a) + 1 + strlen(b) + 1));
}
