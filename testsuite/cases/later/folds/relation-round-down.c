/* Rounding down to a multiple of 12 takes away less than 12. */
void dead(void);
void live(void);

unsigned spare(unsigned length)
{
    unsigned whole = length / 12 * 12;
    if (whole > length)
        dead();
    if (length - whole == 11)
        live();
    return length - whole;
}
