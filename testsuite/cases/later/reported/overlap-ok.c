/* flags: -Wall */
/* Safe: the strings are different ones, or a test keeps them apart. */
#include <stdio.h>
#include <string.h>

void put(const char *text);
struct entry { char key[32], value[32]; };

void value_of(struct entry *e)
{
  const char *sign = strchr(e->key, '=');
  if (sign)
    strcpy(e->value, sign + 1);
}

void other_string(char *to, const char *from)
{
  const char *slash = strrchr(from, '/');
  strcpy(to, slash ? slash + 1 : from);
}

void short_tail(char *line)
{
  char *gap = strchr(line, ' ');
  if (gap && strlen(gap + 1) < (size_t)(gap - line))
    strcpy(line, gap + 1);
}

void two_buffers(int turn)
{
  static char first[32], second[32];
  char *to = turn ? first : second, *from = turn ? second : first;
  strcpy(to, from);
  put(to);
}

void next_row(char rows[][32], int k)
{
  const char *sign = strchr(rows[k + 1], '=');
  if (sign)
    strcpy(rows[k], sign);
}

static void copy_if_other(char *to, const char *from)
{
  if (to != from)
    strcpy(to, from);
}

static void copy_bytes(char *to, const char *from, size_t size)
{
  memcpy(to, from, size);
}

static void copy_text(char *to, const char *from)
{
  strcpy(to, from);
}

void callers(struct entry *e, char *area)
{
  copy_if_other(area, area);
  copy_bytes(area, area + 16, 16);
  copy_bytes(area, area + 2, 2);
  copy_text(e->key, e->value);
}
