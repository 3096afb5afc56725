/* An asm that only scans for a bit bounds its result, but not for a zero that it says nothing of. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -fsanitize=bounds,shift -fsanitize-undefined-trap-on-error" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#define NOIPA __attribute__((noipa))

void link_error(void);
int table[65], reached;

static inline unsigned long lowest(unsigned long word)
{
    asm("rep; bsf %1,%0" : "=r"(word) : "rm"(word));
    return word;
}

static inline int length(unsigned word)
{
    int place;
    asm("bsrl %1,%0" : "=r"(place) : "rm"(word), "0"(-1));
    return place + 1;
}

static inline int long_length(unsigned long word)
{
    int place = -1;
    asm("bsrq %1,%q0" : "+r"(place) : "rm"(word));
    return place + 1;
}

NOIPA int known(unsigned long word)
{
    if (word && lowest(word) > 63)
        link_error();
    if (word & 0xff0 && (lowest(word & 0xff0) < 4 || lowest(word & 0xff0) > 11))
        link_error();
    if (length(word & 0xffff) > 16 || length(word | 8) < 4)
        link_error();
    if (long_length(word) == 0 && word)
        link_error();
    return table[long_length(word)];
}

NOIPA void unknown_for_zero(unsigned long word)
{
    unsigned long place;
    asm("bsr %1,%0" : "=r"(place) : "rm"(word), "0"(word + 100));
    reached += place == 100;
}

NOIPA void kept_for_zero(unsigned word)
{
    reached += length(word) == 0;
}

NOIPA void followed_by_more(unsigned long word)
{
    asm("bsf %1,%0; add $100,%0" : "=r"(word) : "rm"(word | 1));
    reached += word == 100;
}

NOIPA void part_of_the_source(unsigned long word)
{
    unsigned place;
    asm("bsr %k1,%0" : "=r"(place) : "r"(word | 1UL << 40));
    reached += place == 2;
}

NOIPA void other_order(unsigned long word)
{
    unsigned long place;
    asm("bsr %2,%0" : "=r"(place) : "r"(1UL), "r"(word));
    reached += place == 2;
}

int main(void)
{
    for (int place = 0; place < 64; place++)
        known(1UL << place), known(-1UL << place), known(-1UL >> place);
    known(0);
    unknown_for_zero(0);
    kept_for_zero(0);
    followed_by_more(0);
    part_of_the_source(4);
    other_order(4);
    return reached != 5;
}
