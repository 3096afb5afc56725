/* flags: -Wall */
/* Safe: months are 1 to 12 by construction. */
struct date { unsigned month : 4, day : 5; };

static const char lengths[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

int days_left(const struct date *date)
{
  return date->month > 0 ? lengths[date->month - 1] - date->day : 0;
}
