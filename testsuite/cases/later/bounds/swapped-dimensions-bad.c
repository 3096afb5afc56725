/* flags: -Wall */
/* The limits of the two loops are swapped. */
int grid[3][5];

void number_cells(void)
{
  for (int row = 0; row < 5; row++)
    for (int column = 0; column < 3; column++)
      grid[row][column] = row + column; /* warn: bounds */
}
