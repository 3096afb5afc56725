/* The flag is read only where it is the union's live member.  GCC moves its load out of the loop. */
/* { dg-do run } */
/* { dg-options "-O2" } */
enum kind { UNSET, SWITCH, LEVEL };

static struct setting {
    enum kind kind;
    union {
        _Bool is_on;
        long level;
    };
} setting;

static __attribute__((noipa)) _Bool any_in_place(void)
{
    _Bool any = 0;
    for (int i = 0; i < 12; i++)
        any |= setting.kind == UNSET ? 0 : setting.kind == SWITCH ? setting.is_on : 1;
    return any;
}

static __attribute__((noipa)) _Bool any_in_copy(void)
{
    _Bool any = 0;
    for (int i = 0; i < 12; i++) {
        struct setting copy = setting;
        if (copy.kind == SWITCH)
            any |= copy.is_on;
        else if (copy.kind != UNSET)
            any |= 1;
    }
    return any;
}

int main(void)
{
    setting = (struct setting){LEVEL, .level = 0x76};
    volatile int first = any_in_place(), second = any_in_copy();
    return first != 1 || second != 1;
}
