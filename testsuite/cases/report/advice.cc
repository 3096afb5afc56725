/* A line that says `advice:` must get that advice, and following it must remove the check. */
#include <array>
#include <cassert>
#include <span>
#include <vector>
using std::size_t;
void use(int);

struct version {
    std::vector<int> files[7];
    void walk(unsigned char level);
};

void version::walk(unsigned char level)
{
    level %= 7;
    for (size_t i = 0; i < files[level].size(); i++) {
        use(0);
        use(files[level][i]); /* advice: make a std::span of 'files[level]' before line 17 */
    }
}

void first(std::vector<int> &v, size_t n)
{
    for (size_t i = 0; i < n; i++)
        use(v[i]); /* advice: add assert(n <= v.size()) before line 25, make a std::span of 'v' */
}

int folded(const std::vector<int> &v, size_t n)
{
    int bits = 0;
    for (size_t i = 0; i < n; i++)
        bits ^= v[i]; /* advice: add assert(n <= v.size()) before line 32 */
    return bits;
}

int pick(const std::array<int, 16> &a, size_t i)
{
    return a[i]; /* advice: write a[i & 15] */
}

static inline void note(int n) { use(n); }

void twice(const std::vector<int> &v)
{
    for (size_t i = 0; i < v.size(); i++) {
        note(0);
        use(v[i]);
        use(v[i]); /* advice: make a std::span of 'v' before line 46 */
    }
}
