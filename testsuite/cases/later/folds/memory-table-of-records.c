/* The widths in a table of records are at most 8. */
void dead(void);
void live(void);

static const struct format {
    const char *name;
    int width, limit;
} formats[] = {
    { "u8", 1, 255 }, { "u16", 2, 65535 }, { "f32", 4, 9999 }, { "f64", 8, 99999 }, { "u24", 3, 70 }
};

int format_width(unsigned format)
{
    if (format >= 5)
        return 0;
    int width = formats[format].width;
    if (width < 1 || width > 8)
        dead();
    if (width == 8)
        live();
    return width;
}
