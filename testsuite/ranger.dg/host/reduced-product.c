/* Two products fit their type, and their difference does not. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const int scales[2] = {1500000000, 1000000000};
volatile int sink;

__attribute__((noipa)) int spread(unsigned which, int middle)
{
    int scale = scales[which & 1];
    sink = (middle - 1) * scale;
    return (middle + 1) * scale == 1500000000;
}

int main(void)
{
    return !spread(0, 0);
}
