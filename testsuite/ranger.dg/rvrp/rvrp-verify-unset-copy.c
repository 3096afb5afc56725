/* Store motion leaves a copy of a variable that is unset until the first store, and GCC's range of
   it overlooks that. */
/* { dg-do run } */
/* { dg-verify } */

unsigned char level;
int other;

__attribute__((noipa)) void update(const int *flags, int rows, int columns)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            if (flags[column] > row)
                level = flags[column] & 1 ? 7 : 14;
        if (row == other)
            level = 21;
    }
}

int main(void)
{
    const int flags[] = {0, 0, 0};
    other = 9;
    update(flags, 3, 3);
    return level;
}
