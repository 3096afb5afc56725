/* flags: -Wformat-overflow=2 */
/* Safe: is_port admits 1..65535. */
#include <stdbool.h>
#include <stdio.h>

int resolve(const char *host, const char *service);

static bool is_port(long number)
{
  return number > 0 && number <= 65535;
}

int connect_to(const char *host, long port)
{
  char service[6];
  if (!is_port(port))
    return -1;
  sprintf(service, "%ld", port);
  return resolve(host, service);
}
