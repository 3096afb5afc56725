/* flags: -Wall */
/* Safe: the round with a count of 0 takes the other branch. */
unsigned mix(unsigned word)
{
  unsigned sum = 0;
  for (int by = 0; by < 32; by++)
    sum += by ? word << by | word >> (32 - by) : word;
  return sum;
}
