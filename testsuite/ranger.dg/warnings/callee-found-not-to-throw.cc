/* The first instances run before GCC has updated the calls to a function that cannot throw. */
/* { dg-options "-O2 -Wall" } */
struct guard {
    ~guard();
};

template <typename T> T third(T x)
{
    return x + 1;
}

inline int second(int x)
{
    return third(x);
}

__attribute__((always_inline)) inline int first(int x)
{
    guard held;
    return second(x);
}

int use(int x)
{
    return first(x);
}
