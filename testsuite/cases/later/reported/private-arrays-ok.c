/* flags: -Wall */
/* Safe: only this file writes these arrays, and only short strings. */
#include <stdio.h>
#include <string.h>

void put(const char *text);
char *next_line(void);

static struct { int speed; char name[32]; char owner[32]; } links[8];
static char mode[64] = "idle";
static char colours[3][40] = {"red", "green"};

void open_link(unsigned k, const char *owner)
{
  memset(&links[k & 7], 0, sizeof links[0]);
  sprintf(links[k & 7].name, "eth%u", k & 7);
  snprintf(links[k & 7].owner, sizeof links[0].owner, "%s", owner);
  links[k & 7].speed = 1000;
}

void show_link(int k)
{
  char field[8];
  snprintf(field, sizeof field, "<%s>", links[k].name);
  put(field);
}

void set_mode(int is_busy)
{
  strcpy(mode, is_busy ? "busy" : "waiting");
}

const char *get_mode(void)
{
  return mode;
}

void show_mode(void)
{
  char field[10];
  put(mode);
  sprintf(field, "(%s)", mode);
  put(field);
}

void set_colour(int k)
{
  strcpy(colours[k], "blue");
}

void show_colour(int k)
{
  char field[6];
  strcpy(colours[2], "pink");
  put("");
  sprintf(field, "%s", colours[k]);
  put(field);
}

void begin_line(int seconds)
{
  static char stamp[80];
  sprintf(stamp, "%d", seconds);
  strcat(stamp, "s");
  char *line = next_line();
  snprintf(line, 40, "<%s> ", stamp);
}

void remember(unsigned short port)
{
  static char last[80];
  char line[16];
  snprintf(line, sizeof line, "after %s", last);
  put(line);
  snprintf(last, sizeof last, ":%u", port);
}

static char drives[8][32];

static void name_drive(char *name, int k)
{
  sprintf(name, "sd%c", 'a' + k);
}

void add_drive(int k)
{
  name_drive(drives[k], k);
}

void show_drive(int k)
{
  char local[4][16], field[8];
  for (int i = 0; i < 4; i++)
    sprintf(local[i], "p%d", i);
  sprintf(field, "%s%s", drives[k], local[k]);
  put(field);
}
