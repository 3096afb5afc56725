/* Each file has its own copy of an inline function, and a virtual one has callers that its own calls
   do not show. */
/* flags: -O2 -g */
/* compile: -ffat-lto-objects */
#include "case.h"

struct gauge {
    virtual KEPT int is_large(int x) const
    {
        return x > 15;
    }
    explicit KEPT gauge(int x) : is_high(x > 15)
    {
    }
    int is_high;
};

inline KEPT int count(int step)
{
    static int last;
    if (step == 40)
        dead();
    const int before = last;
    last = step;
    return before > 15;
}

int checked(int x), small_calls();

#if FILE == 1
KEPT int checked(int x)
{
    if (x > 9)
        throw x;
    return x;
}

KEPT int small_calls()
{
    const gauge low(opaque(1) & 15);
    return low.is_high + low.gauge::is_large(opaque(1) & 15) + count(opaque(1) & 15);
}
#else
struct dial : gauge {
    dial() : gauge(opaque(99))
    {
    }
};

int main()
{
    CHECK(!small_calls());
    const gauge *volatile some = new dial;
    CHECK(some->is_high && some->is_large(opaque(99)));
    CHECK(!count((opaque(3) & 3) + 64) && count(opaque(1) & 15));
    int result = 50;
    try {
        result = checked(opaque(99));
        if (result > 9)
            dead();
    } catch (int) {
    }
    CHECK(result == 50);
    return 0;
}
#endif
