/* flags: -Wformat-overflow=2 */
/* Safe: the reply is cut at what read returned, at most 15. */
#include <stdio.h>
#include <unistd.h>

void emit(const char *text);

void show_reply(int fd)
{
  char reply[128], line[23];
  ssize_t got = read(fd, reply, 15);
  if (got <= 0)
    return;
  reply[got] = '\0';
  sprintf(line, "reply: %s", reply);
  emit(line);
}
