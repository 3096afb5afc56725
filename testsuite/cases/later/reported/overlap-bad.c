/* flags: -Wall */
/* Each source lies in the string that it is copied over. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

void put(const char *text);
struct message { int kind; char text[80]; int flags; };
static char current[64];

void base_name(char *path)
{
  char *slash = strrchr(path, '/');
  strcpy(path, slash ? slash + 1 : "."); /* warn: restrict */
}

void drop_tag(struct message *m)
{
  const char *end = strstr(m->text, ": ");
  if (end)
    sprintf(m->text, "%s", end + 2); /* warn: restrict */
}

void drop_brackets(char *line)
{
  char *open = strchr(line, '['), *close = open ? strchr(open, ']') : NULL;
  if (close)
    strcpy(open, close + 1); /* warn: restrict */
}

void trim_by_pointer(FILE *in)
{
  char line[200], *at = line;
  if (!fgets(line, sizeof line, in))
    return;
  while (isspace((unsigned char)*at))
    at++;
  strcpy(line, at); /* warn: restrict */
  put(line);
}

void trim_by_index(char *line)
{
  int k = 0;
  while (line[k] == ' ')
    k++;
  strcpy(line, &line[k]); /* warn: restrict */
}

void trim_by_span(char *line)
{
  strcpy(line, line + strspn(line, " \t")); /* warn: restrict */
}

void by_memcpy(char *line)
{
  char *value = strchr(line, '=');
  if (value)
    memcpy(line, value + 1, strlen(value + 1) + 1); /* warn: restrict */
}

void copy_text(char *to, const char *from)
{
  strcpy(to, from); /* warn: restrict */
}

void drop_sign(char *number, char *other)
{
  copy_text(other, number);
  copy_text(number, number + 1);
}

static void move_down(int *items, size_t gap, size_t count)
{
  memcpy(items, items + gap, count * sizeof *items); /* warn: restrict */
}

void drop_two(int *items, int *others)
{
  move_down(others, 8, 8);
  move_down(items, 2, 8);
}

static void set_current(const char *name)
{
  snprintf(current, sizeof current, "%.32s/", name); /* warn: restrict */
}

void descend(void)
{
  set_current(current);
}
