/* A container whose size is known to be 0, behind a test for that. */
/* { dg-options "-O0 -Wall" } */
#include <vector>

int first(std::vector<int> &items)
{
    items.clear();
    if (!items.empty())
        return items[0];
    return 0;
}

int past_last(const std::vector<int> &items)
{
    if (!items.empty())
        return items[items.size()]; /* { dg-warning "above the bounds" } */
    return 0;
}
