/* A loop that can end only when its pointer wraps around does end, as it does without us. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
#define OPAQUE static __attribute__((noipa))
static int slots_left;

OPAQUE void visit(const char *slot)
{
    if (slots_left-- == 0)
        __builtin_abort();
}

OPAQUE void visit_to_top(const char *slot, const char *floor)
{
    for (; slot > floor; slot += 16)
        visit(slot);
}

OPAQUE void visit_to_bottom(const char *slot, const char *ceiling)
{
    if (ceiling >= slot) {
        do
            visit(slot -= 16);
        while (ceiling >= slot);
    }
}

/* This loop has another way out. */
void visit_all(const char *first, const char *end)
{
    extern void dead(void) __attribute__((noreturn));
    for (const char *slot = first; slot < end; slot += 16) {
        if (slot < first)
            dead();
        visit(slot);
    }
}

int main(void)
{
    slots_left = 20;
    visit_to_top((const char *)-60, (const char *)4096);
    visit_to_bottom((const char *)60, (const char *)4096);
    return 0;
}
