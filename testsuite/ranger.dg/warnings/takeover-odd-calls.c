/* Calls without a prototype are checked if they make sense, and a bound is checked by itself. */
/* { dg-options "-O2 -std=gnu17 -Wrestrict -Wformat-truncation -Wno-builtin-declaration-mismatch" } */
/* { dg-additional-options "-fpermissive" { target gcc>=14 } } */
/* { dg-prune-output "int-conversion|incompatible type" } */
void *memcpy();
int sprintf();
unsigned long strlen();

void overlap(char *d)
{
    memcpy(d, d + 2, 3); /* { dg-warning "overlaps" } */
}

void nonsense(char *d)
{
    memcpy(d, d + 2, "");
    memcpy(d);
    sprintf(1.5, 2.5);
    sprintf(d, "%d", (int)strlen());
    sprintf(d, "%d", (int)strlen(1.5));
}

void huge_bound(char *d, int n)
{
    __builtin_snprintf(d, -1, "%d", n); /* { dg-warning "exceeds maximum object size" } */
}
