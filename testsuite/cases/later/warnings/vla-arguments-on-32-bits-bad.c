/* flags: -Wvla-larger-than=256 -m32 */
/* 63 arguments and two more pointers take 260 bytes here. */
#include <stddef.h>

int launch(const char *const *arguments);

int run_with_shell(const char *const *words)
{
  int count = 0;
  while (words[count])
    if (++count > 63)
      return -1;
  const char *arguments[count + 2]; /* warn: vla-larger-than */
  arguments[0] = "sh";
  for (int i = 0; i <= count; i++)
    arguments[i + 1] = words[i];
  return launch(arguments);
}
