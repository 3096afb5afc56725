/* flags: -Wall */
/* Each copy may fill its array, and then the next call overflows. */
#include <stdio.h>
#include <string.h>
#include <time.h>

void put(const char *text);
struct device { int id; char name[24], label[24]; int flags; };

void with_prefix(const char *given)
{
  char name[32], path[32];
  snprintf(name, sizeof name, "dev-%s", given);
  sprintf(path, "/%s", name); /* warn: format-overflow */
  put(path);
}

void in_members(struct device *d, const char *given)
{
  snprintf(d->name, sizeof d->name, "%s", given);
  snprintf(d->label, sizeof d->label, "%s port", d->name); /* warn: format-truncation */
}

void padded(const char *given)
{
  char name[16], label[16];
  strncpy(name, given, sizeof name - 1);
  name[sizeof name - 1] = 0;
  sprintf(label, "%s pad", name); /* warn: format-overflow */
  put(label);
}

void appended(const char *given)
{
  char name[16] = "", label[16];
  strncat(name, given, sizeof name - 1);
  sprintf(label, "%s pad", name); /* warn: format-overflow */
  put(label);
}

static void copy_name(char *to, const char *from)
{
  snprintf(to, 20, "%s", from);
}

void by_helper(const char *given)
{
  char name[20], label[20];
  copy_name(name, given);
  sprintf(label, "%s:0", name); /* warn: format-overflow */
  put(label);
}

void from_number(long id)
{
  char digits[24], label[8];
  snprintf(digits, sizeof digits, "%ld", id);
  sprintf(label, "#%s", digits); /* warn: format-overflow */
  put(label);
}

void long_date(const struct tm *now)
{
  char stamp[64], line[20];
  strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", now);
  sprintf(line, "[%s]", stamp); /* warn: format-overflow */
  put(line);
}
