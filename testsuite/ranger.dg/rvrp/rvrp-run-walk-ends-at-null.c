/* GCC's loop passes compute where a walk would end, even if it stops long before.  For the
   assertion that a pointer is not null, that place is null. */
/* { dg-do run } */
/* { dg-verify } */
enum { END = 100 };

const unsigned first[] = {1, 2, 3, 7, END}, second[] = {4, 5, 9, END};

__attribute__((noipa)) int count_gap(unsigned from, unsigned to)
{
    return 1;
}

static __attribute__((noinline)) int count_gaps(const unsigned *number)
{
    int gaps = number[0] ? count_gap(0, number[0]) : 0;
    for (; number[0] < END; number++) {
        while (number[1] == number[0] + 1)
            number++;
        gaps += count_gap(number[0], number[1]);
    }
    return gaps;
}

int main(void)
{
    return count_gaps(first) + count_gaps(second) != 6;
}
