#define CONSTANTS 0, 8
#include "../../fold-drivers/inputs.h"

void push(void);
void pop(void);
int current_depth(void);

static void trial(void)
{
    if (rnd() & 1)
        push();
    else
        pop();
    current_depth();
}
