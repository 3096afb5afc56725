#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

int cell(int row, int column, int rows, int columns);

static void trial(void)
{
    cell(R(-1, 5), R(-1, 5), R(0, 5), R(0, 5));
}
