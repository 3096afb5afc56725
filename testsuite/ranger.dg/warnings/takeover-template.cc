/* Each instance of a template has its own verdict. */
/* { dg-options "-O0 -Wall" } */
#include <cstdio>
void use(char *);

template <int SIZE> void show(unsigned char value)
{
    char text[SIZE];
    std::sprintf(text, "%d", value); /* { dg-warning "terminating nul" } */
    use(text);
}

template void show<3>(unsigned char);
template void show<4>(unsigned char);
/* { dg-final { scan-messages-times "warning: " 1 } } */
