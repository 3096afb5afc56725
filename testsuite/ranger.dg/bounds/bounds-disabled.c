/* Without the pass, GCC's false alarm is back and the guard's fault is missed. */
/* { dg-options "-O2 -Wall -fplugin-arg-ranger-disable=bounds" } */
void read_firmware_data(char *to)
{
    __builtin_memcpy(to, (const void *)0x400, 100); /* { dg-warning "out of the bounds" } */
}

int table[4];

int look_up(unsigned i)
{
    return i > 4 ? 0 : table[i];
}
