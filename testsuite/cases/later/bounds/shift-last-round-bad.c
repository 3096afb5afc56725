/* flags: -Wall */
/* The last round shifts by 32. */
int count_bits(unsigned word)
{
  int count = 0;
  for (int bit = 0; bit <= 32; bit++)
    count += (word >> bit) & 1; /* warn: arithmetic */
  return count;
}
