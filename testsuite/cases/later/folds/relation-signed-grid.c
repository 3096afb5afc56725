/* Row-major indices of ints stay below rows * columns. */
void dead(void);
void live(void);

int cell(int row, int column, int rows, int columns)
{
    if (row < 0 || row >= rows || column < 0 || column >= columns)
        return -1;
    int at = row * columns + column;
    if (at >= rows * columns)
        dead();
    if (at + 1 == rows * columns)
        live();
    return at;
}
