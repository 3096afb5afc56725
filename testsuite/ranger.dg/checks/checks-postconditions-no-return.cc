/* The end of a function without `return` is marked as a broken promise is.  The call before it
   must stay. */
/* { dg-do run } */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -Wno-return-type" } */
#include <cstdlib>
#include <vector>

__attribute__((noipa)) void give_up()
{
    std::exit(0);
}

__attribute__((noipa)) int append(std::vector<int> &numbers, int next)
{
    numbers.push_back(next);
    if (next > 0)
        return numbers.back();
    give_up();
}

int main()
{
    std::vector<int> numbers;
    append(numbers, 0);
    std::abort();
}
