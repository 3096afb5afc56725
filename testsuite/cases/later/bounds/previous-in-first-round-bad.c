/* flags: -Wall */
/* The first round reads element -1. */
void smooth(float *out)
{
  extern float trace[64];
  for (int i = 0; i < 64; i++)
    out[i] = trace[i] - trace[i - 1]; /* warn: bounds */
}
