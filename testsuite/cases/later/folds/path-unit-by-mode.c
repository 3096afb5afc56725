/* The scale is 1000 only in the mode that is tested again. */
void dead(void);
void live(void);

int scaled(int mode, int *out)
{
    int scale = mode == 2 ? 1000 : out[5] & 7;
    for (int i = 0; i < (out[6] & 3); i++)
        out[i] = scale;
    if (mode != 2) {
        if (scale > 7)
            dead();
        if (scale == 7)
            live();
    }
    return scale;
}
