/* flags: -Wall */
/* The pointer is allowed to equal the end. */
void use(const short *taps);

void clear_taps(void)
{
  short taps[12];
  for (short *tap = taps; tap <= taps + 12; tap++)
    *tap = 0; /* warn: bounds */
  use(taps);
}
