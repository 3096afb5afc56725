/* flags: -Wformat-truncation=2 */
/* The lower limit has a sign and two digits. */
#include <algorithm>
#include <cstdio>

struct Gauge {
  int value;
  char text[3];
  void update();
};

void Gauge::update()
{
  std::snprintf(text, sizeof text, "%d", std::min(std::max(value, -10), 99)); /* warn: format-truncation */
}
