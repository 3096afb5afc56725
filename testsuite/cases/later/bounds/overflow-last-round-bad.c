/* flags: -Wall */
/* 30 days in milliseconds do not fit an int. */
void remind(int milliseconds);

void remind_daily(void)
{
  for (int day = 1; day <= 30; day++)
    remind(day * 86400000); /* warn: arithmetic */
}
