/* flags: -Wall */
/* Safe: the members of each structure are known, and doubling stops at a power of two. */
#include <cstdio>

void put(const char *text);
struct clock_time { unsigned hours; unsigned char minutes; };

static clock_time split(unsigned seconds, bool is_known)
{
  clock_time time = {};
  if (is_known) {
    time.hours = seconds / 3600 % 24;
    time.minutes = seconds / 60 % 60;
  }
  return time;
}

static clock_time wrapped(unsigned seconds)
{
  return split(seconds, seconds > 0);
}

void show(unsigned seconds)
{
  char text[6];
  clock_time time = wrapped(seconds), copy = time;
  std::sprintf(text, "%02u:%02u", copy.hours, copy.minutes);
  put(text);
}

void capacity(unsigned wanted)
{
  char text[6];
  unsigned size = 1;
  if (wanted > 65536)
    return;
  while (size < wanted)
    size *= 2;
  std::sprintf(text, "%u", size);
  put(text);
}
