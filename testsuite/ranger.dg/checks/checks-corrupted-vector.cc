/* A vector that ends one element before its start is empty after an insertion.  Only the assertions
   that directly follow the insertion take it for not empty, so the next access traps. */
/* { dg-do run } */
/* { dg-options "-O2 -std=c++17 -D_GLIBCXX_ASSERTIONS" } */
/* { dg-expect-trap } */
#include <cstring>
#include <vector>

__attribute__((noipa)) void append(std::vector<int> &numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers.emplace_back(i);
}

__attribute__((noipa)) int last(const std::vector<int> &numbers)
{
    return numbers.back();
}

int main()
{
    static int storage[8];
    int *const pointers[] = {storage + 1, storage, storage + 8};
    auto *numbers = new std::vector<int>;
    std::memcpy(static_cast<void *>(numbers), pointers, sizeof pointers);
    append(*numbers, 1);
    return last(*numbers);
}
