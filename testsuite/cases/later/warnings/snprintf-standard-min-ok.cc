/* flags: -Wformat-truncation=2 */
/* Safe: std::min keeps the count at two digits. */
#include <algorithm>
#include <cstdio>
#include <vector>

struct Badge {
  char text[3];
  void update(const std::vector<int> &unread);
};

void Badge::update(const std::vector<int> &unread)
{
  std::size_t shown = std::min<std::size_t>(unread.size(), 99);
  std::snprintf(text, sizeof text, "%zu", shown);
}
