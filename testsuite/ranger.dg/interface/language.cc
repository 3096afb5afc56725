// The plugin loads in cc1plus, and folds in a template between calls that may throw.
// { dg-do run }
// { dg-needs-plugin }
#include <stdexcept>

extern "C" void link_error();

template <typename T> __attribute__((noipa)) T span(T low, T middle, T high)
{
    if (low >= middle || middle >= high)
        throw std::range_error("out of order");
    if ((long long)high - low < 2)
        link_error();
    return high - low;
}

int main()
{
    try {
        return span(3, 2, 1) + 1;
    } catch (const std::range_error &) {
        return span(1, 2, 3) - 2;
    }
}
