/* flags: -Wformat-truncation=2 */
/* The count may reach 100. */
#include <algorithm>
#include <cstdio>
#include <vector>

struct Badge {
  char text[3];
  void update(const std::vector<int> &unread);
};

void Badge::update(const std::vector<int> &unread)
{
  std::size_t shown = std::min<std::size_t>(unread.size(), 100);
  std::snprintf(text, sizeof text, "%zu", shown); /* warn: format-truncation */
}
