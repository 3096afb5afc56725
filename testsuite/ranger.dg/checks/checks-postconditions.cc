/* A container is not empty after an insertion, and has the size that it has been given. */
/* { dg-do run } */
/* { dg-options "-O2 -std=c++17 -D_GLIBCXX_ASSERTIONS -fplugin-arg-ranger-disable=loops" } */
/* { dg-additional-options "-fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include <deque>
#include <queue>
#include <stack>
#include <string>
#include <vector>

#define TEST __attribute__((noipa))

struct point {
    int x, y, z;
};

TEST void appended(std::vector<point> &points, std::vector<std::string> &names, const point &next)
{
    points.push_back(next);
    points.back().x = 1;
    points.back().y = points.front().x;
    names.emplace_back(3, 'a');
    names.pop_back();
}

TEST int queued(std::deque<int> &both, std::stack<int> &last, std::queue<int> &first, int item)
{
    both.push_front(item + 1);
    int mix = both.back();
    last.push(item);
    mix ^= last.top();
    first.emplace(item);
    return mix ^ first.front();
}

TEST int sized(std::vector<point> &points, std::vector<int> &numbers, size_t count, size_t at)
{
    points.resize(count);
    for (size_t i = 0; i < count; i++)
        points[i].z = 2;
    numbers.assign(10, 7);
    return numbers[at % 10] ^ numbers.back();
}

TEST int counted(std::vector<int> &numbers, int count)
{
    numbers.resize(count);
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    numbers.assign(count + 1, 0);
    return count >= 0 ? numbers[count] : 0;
}

TEST char spelled(std::string &text, size_t count, size_t at)
{
    text.resize(count, ' ');
    const char found = at < count ? text[at] : 0;
    text.push_back(found);
    return text.back();
}

int main()
{
    std::vector<point> points;
    std::vector<std::string> names;
    std::vector<int> numbers;
    std::deque<int> both;
    std::stack<int> last;
    std::queue<int> first;
    std::string text;
    for (int i = 0; i < 200; i++) {
        appended(points, names, {i, i, i});
        if (queued(both, last, first, i) != (1 ^ i) || sized(points, numbers, i % 7, i) ||
            counted(numbers, i % 5) || spelled(text, i % 40 + 1, 0) != ' ')
            __builtin_trap();
    }
}

/* { dg-final { scan-assembler-not {assert_fail|replacement_assert} } } */
/* { dg-final { scan-tree-dump-not {__builtin_unreachable} optimized } } */
