/* flags: -Wall */
/* The last round compares with the element after the last. */
#include <vector>

struct route {
  std::vector<double> stops;
  double length() const;
};

double route::length() const
{
  double sum = 0;
  for (std::size_t i = 0; i < stops.size(); i++)
    sum += stops[i + 1] - stops[i]; /* warn: bounds */
  return sum;
}
