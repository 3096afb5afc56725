/* flags: -Wformat-overflow=2 */
/* A reply of 16 bytes needs 24. */
#include <stdio.h>
#include <unistd.h>

void emit(const char *text);

void show_reply(int fd)
{
  char reply[128], line[23];
  ssize_t got = read(fd, reply, 16);
  if (got <= 0)
    return;
  reply[got] = '\0';
  sprintf(line, "reply: %s", reply); /* warn: format-overflow */
  emit(line);
}
