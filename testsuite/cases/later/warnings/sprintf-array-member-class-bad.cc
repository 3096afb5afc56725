/* flags: -Wformat-overflow=2 */
/* id = 1000 needs 5 bytes. */
#include <cstdio>
void emit(const char *text);
class ticket {
public:
  unsigned id() const { return number; }
private:
  unsigned number;
};
void show(const ticket &t)
{
  char text[4];
  const unsigned id = t.id();
  if (id <= 1000) {
    std::sprintf(text, "%u", id); /* warn: format-overflow */
    emit(text);
  }
}
