/* What a container promises ends when it may have changed, and says nothing of another one. */
/* { dg-do run } */
/* { dg-options "-O2 -std=c++17 -D_GLIBCXX_ASSERTIONS" } */
/* { dg-verify } */
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <stack>
#include <string>
#include <vector>

using numbers = std::vector<int>;

/* Its insertions may do nothing. */
struct bounded : numbers {
    void push_back(int)
    {
    }
};

static sigjmp_buf stopped;
static volatile int sink;

#define STOPS(statements)                                                                          \
    do {                                                                                           \
        numbers first, second;                                                                     \
        if (sigsetjmp(stopped, 1))                                                                 \
            break;                                                                                 \
        [](numbers & a, numbers & same, numbers & b, size_t three) __attribute__((noipa))          \
        {                                                                                          \
            statements;                                                                            \
        }                                                                                          \
        (first, first, second, 3);                                                                 \
        std::exit(__LINE__);                                                                       \
    } while (0)

int main()
{
    std::signal(SIGABRT, [](int) { siglongjmp(stopped, 1); });
    STOPS(a.push_back(1); sink = b.back());
    STOPS(a.push_back(1); same.pop_back(); sink = a.back());
    STOPS(a.emplace_back(1); a.swap(b); sink = a.front());
    STOPS(a.resize(three); sink = a[three]);
    STOPS(a.resize(three - 3); sink = a.back());
    STOPS(a.resize(three); same.clear(); sink = a[0]);
    STOPS(std::string text; text.assign("abcdef", three); sink = text[4]);
    STOPS(std::stack<int> s; s.push(1); s.pop(); sink = s.top());
    using capped = std::stack<int, bounded>;
    STOPS(capped s; s.push(1); sink = s.top());
}
