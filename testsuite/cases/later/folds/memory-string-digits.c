/* The characters of a literal of digits and capitals are at most 'F'. */
void dead(void);
void live(void);

int hex_digit(unsigned value)
{
    int digit = "0123456789ABCDEF"[value & 15];
    if (digit > 'F' || digit < '0')
        dead();
    if (digit == 'F')
        live();
    return digit;
}
