/* flags: -Wformat-truncation=2 -std=c++17 */
/* std::clamp leaves -100..100. */
#include <algorithm>
#include <cstdio>

void emit(const char *text);

void show(int percent)
{
  char text[4];
  std::snprintf(text, sizeof text, "%d", std::clamp(percent, -100, 100)); /* warn: format-truncation */
  emit(text);
}
