/* flags: -Wall */
/* The last element is at size() - 1. */
#include <vector>

int newest(const std::vector<int> &readings)
{
  if (readings.empty())
    return 0;
  return readings[readings.size()]; /* warn: bounds */
}
