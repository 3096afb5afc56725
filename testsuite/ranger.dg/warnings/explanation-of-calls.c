/* A guard in another function is named by its call, and an unbounded value as such. */
/* { dg-options "-O0 -Wformat-overflow=2 -Walloca-larger-than=100" } */
struct date { int day; };
char text[2];

static int is_day(int day) { return day >= 1 && day <= 31; }
static int is_date(const struct date *d) { return is_day(d->day); }
static void require_day(int day) { if (!is_day(day)) __builtin_abort(); }

void by_value(int day)
{
    require_day(day);
    __builtin_sprintf(text, "%d", day); /* { dg-warning "terminating nul" } */
}

void by_member(struct date *d)
{
    if (is_date(d))
        __builtin_sprintf(text, "%d", d->day); /* { dg-warning "terminating nul" } */
}

void unbounded(unsigned count, void (*use)(void *))
{
    use(__builtin_alloca(count)); /* { dg-warning "unbounded" } */
}
/* { dg-final { scan-messages "'day' is in .1, 31. here, from the call at line 12" } } */
/* { dg-final { scan-messages "'d->day' is in .1, 31. here, from the call at line 18" } } */
/* { dg-final { scan-messages "'count' may have any value here" } } */
