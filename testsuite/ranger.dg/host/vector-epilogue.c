/* The scalar loop after a vector loop starts right although trip count times step does not fit. */
/* { dg-do run } */
/* { dg-options "-O3" } */
static const int starts[2] = {-2000000000, -1900000000};
static const int steps[2] = {100000000, 1000};
int ramp[64];

__attribute__((noipa)) void fill(unsigned count, unsigned which)
{
    int level = starts[which & 1], step = steps[which & 1];
    for (unsigned i = 0; i < count; i++) {
        ramp[i] = level > 1000000000;
        level += step;
    }
}

int main(void)
{
    fill(35, 0);
    return ramp[32] != 1;
}
