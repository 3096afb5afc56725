/* flags: -Wall */
/* The test is the wrong way round. */
int mean(int sum, int count)
{
  if (count != 0)
    return 0;
  return sum / count; /* warn: arithmetic */
}
