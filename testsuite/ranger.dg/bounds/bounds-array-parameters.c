/* Arguments that are smaller than their parameters are declared. */
/* { dg-options "-O2 -Wall" } */
void filter(const short taps[32], const int lags[4], char out[]);
void sort(int items[100], int count);
void sort_all(int items[static 100], int count);
void use(void *);

struct frame {
    int gain;
    int lags[4];
};

void whole_matrix(struct frame *frame, char out[])
{
    short taps[2][16];
    use(taps);
    filter(taps[0], frame->lags, out);
}

void with_length(void)
{
    int items[4];
    sort(items, 4);
}

void with_other_length(void)
{
    int items[4];
    sort(items, 5); /* { dg-warning "400 bytes" } */
}

void against_a_promise(void)
{
    int items[4];
    sort_all(items, 4); /* { dg-warning "400 bytes" } */
}

void second_row(struct frame *frame, char out[])
{
    short taps[2][16];
    use(taps);
    filter(taps[1], frame->lags, out); /* { dg-warning "64 bytes" } */
}

void other_argument(char out[])
{
    short taps[2][16];
    int lags[2];
    use(taps);
    use(lags);
    filter(taps[0], lags, out); /* { dg-warning "16 bytes|64 bytes" } */
}

/* GCC 12 alone gives each of them three times. */
/* { dg-final { scan-messages-times "400 bytes" 2 } } */
