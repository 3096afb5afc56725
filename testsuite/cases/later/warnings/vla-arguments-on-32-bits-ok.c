/* flags: -Wvla-larger-than=256 -m32 */
/* Safe: 62 arguments and two more pointers take 256 bytes here. */
#include <stddef.h>

int launch(const char *const *arguments);

int run_with_shell(const char *const *words)
{
  int count = 0;
  while (words[count])
    if (++count > 62)
      return -1;
  const char *arguments[count + 2];
  arguments[0] = "sh";
  for (int i = 0; i <= count; i++)
    arguments[i + 1] = words[i];
  return launch(arguments);
}
