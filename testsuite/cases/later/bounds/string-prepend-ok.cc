/* flags: -Wall */
/* Safe: ordinary use of std::string and std::vector. */
#include <string>
#include <vector>

std::string quoted(const std::string &text) { return "\"" + std::string(text) + "\""; }

std::vector<int> framed(int a, int b, int c)
{
  std::vector<int> words{7};
  const int rest[] = {a, b, c};
  words.insert(words.begin(), rest, rest + 3);
  return words;
}
