/* flags: -Wall */
/* Safe as far as anything shows: only types bound these lengths and numbers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void put(const char *text);

void cut_at_short(char *text, unsigned short length)
{
  char line[80];
  text[length] = 0;
  sprintf(line, "<%s>", text);
  put(line);
}

void cut_below_byte(char *text, int at, unsigned char limit)
{
  char line[80];
  if (at < 0 || at >= limit)
    return;
  text[at] = 0;
  sprintf(line, "<%s>", text);
  put(line);
}

void cut_at_half(char *text, unsigned size)
{
  text[size / 8] = 0;
  printf("%s %s %s %s %s\n", text, text, text, text, text);
}

void add_suffix(const char *name)
{
  size_t length = strlen(name);
  char *copy = malloc(length + 5);
  if (!copy)
    return;
  memcpy(copy, name, length);
  strcpy(copy + length, ".bak");
  fprintf(stderr, "saving %s\n", copy);
  free(copy);
}

void first_word(char *line)
{
  line[strcspn(line, " ")] = 0;
  printf("word %s\n", line);
}

void link_target(const char *path, char *target, int room)
{
  int got = readlink(path, target, room);
  if (got < 0)
    return;
  target[got] = 0;
  printf("%s -> %s\n", path, target);
}

void copy_some(char *to, const char *from, int count)
{
  if (count <= 0)
    return;
  strncpy(to, from, count);
  to[count] = 0;
  printf("[%s]\n", to);
}

void number_rows(int count)
{
  char name[12];
  for (int k = 0; k < count; k++) {
    sprintf(name, "row%d", k);
    put(name);
  }
}

void show_length(const char *text, int plain)
{
  char field[8];
  sprintf(field, "%zu", strlen(text));
  put(field);
  sprintf(field, "%ld", (long)plain);
  put(field);
}

static void choose_name(char *to, const char *given)
{
  if (*given)
    strcpy(to, given);
  else
    strcpy(to, "none");
}

void copied_twice(const char *given)
{
  char name[512], line[512];
  choose_name(name, given);
  sprintf(line, "name %s", name);
  put(line);
  strcpy(name, given);
  sprintf(line, "given %s", name);
  put(line);
}
