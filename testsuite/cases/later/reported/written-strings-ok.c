/* flags: -Wall */
/* Safe: what is written is far shorter than its array. */
#include <stdio.h>
#include <string.h>
#include <time.h>

void put(const char *text);

void date(const struct tm *now)
{
  char stamp[64], line[22];
  strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", now);
  sprintf(line, "[%s]", stamp);
  put(line);
}

void log_name(const struct tm *now, int is_short)
{
  char day[128], name[64];
  if (is_short)
    strftime(day, sizeof day, "%F", now);
  else
    strftime(day, sizeof day, "%a %b %-d %T %z", now);
  snprintf(name, sizeof name, "log-%s.txt", day);
  put(name);
}

static void add_extension(char *name)
{
  strcat(name, ".txt");
}

void extended(unsigned char number)
{
  char name[64], line[12];
  sprintf(name, "f%d", number);
  add_extension(name);
  sprintf(line, "<%s>", name);
  put(line);
}

struct unit { const char *meaning; char symbol[16]; unsigned is_metric : 1; };
static const struct unit units[] = {{"metre", "m", 1}, {"second", "s", 1}, {"foot", "ft", 0}};

void with_unit(unsigned which)
{
  char line[5];
  sprintf(line, "[%s]", units[which % 3].symbol);
  put(line);
}

void with_fraction(const struct tm *now, unsigned micros)
{
  char stamp[64], line[16];
  size_t length = strftime(stamp, sizeof stamp, "%T", now);
  snprintf(stamp + length, sizeof stamp - length, ".%03u", micros % 1000);
  sprintf(line, "[%s]", stamp);
  put(line);
}
