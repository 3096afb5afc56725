/* flags: -Wall */
/* The caller's last round asks for channel 4 of 4. */
static int levels[4];

static void set_level(int channel, int level)
{
  levels[channel] = level; /* warn: bounds */
}

int mute(void)
{
  for (int channel = 1; channel <= 4; channel++)
    set_level(channel, 0);
  return levels[0];
}
