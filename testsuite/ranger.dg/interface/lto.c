/* The later instances run in lto1, where the two halves of the proof first meet. */
/* { dg-do run } */
/* { dg-options "-O2 -flto -fno-early-inlining -fdump-tree-rvrp2" } */
/* { dg-needs-plugin } */
void link_error(void);

static void require_gap(int low, int high)
{
    if ((long long)high - low < 2)
        link_error();
}

volatile int values[] = {1, 2, 3};

int main(void)
{
    int low = values[0], middle = values[1], high = values[2];
    if (low >= middle || middle >= high)
        return 1;
    require_gap(low, high);
    return 0;
}

/* { dg-final { scan-tree-dump "branches folded 1" rvrp2 } } */
