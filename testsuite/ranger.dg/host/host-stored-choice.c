/* A PHI that is stored is never replaced by its argument, and so keeps its range. */
/* { dg-options "-O2" } */
void link_error(void);

void name_or_blank(const char *initial)
{
    char name[] = "abc";
    name[0] = *initial ? *initial : '_';
    if (__builtin_strlen(name) != 3)
        link_error();
}

/* { dg-final { scan-assembler-not "link_error" } } */
