/* flags: -Wformat-truncation=2 */
/* Safe: both ends are limited. */
#include <algorithm>
#include <cstdio>

struct Gauge {
  int value;
  char text[3];
  void update();
};

void Gauge::update()
{
  std::snprintf(text, sizeof text, "%d", std::min(std::max(value, 0), 99));
}
