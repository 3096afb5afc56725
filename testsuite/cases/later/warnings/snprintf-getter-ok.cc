/* flags: -Wformat-truncation=2 */
/* Safe: the getter's result was tested. */
#include <cstdio>

class Player {
public:
  unsigned level() const { return level_; }
private:
  unsigned level_;
};

void emit(const char *text);

void show(const Player &player)
{
  char text[4];
  if (player.level() > 99)
    return;
  std::snprintf(text, sizeof text, "L%u", player.level());
  emit(text);
}
