/* flags: -Wall */
/* Safe: each half of the loop has its own table. */
int low[8], high[8];

int total(void)
{
  int sum = 0;
  for (int pin = 0; pin < 16; pin++)
    sum += pin < 8 ? low[pin] : high[pin - 8];
  return sum;
}
