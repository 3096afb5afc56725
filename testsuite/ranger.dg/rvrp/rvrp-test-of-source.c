/* A test of a widened value becomes one of its source, even if the wide value has other uses. */
/* { dg-options "-O2 -fdump-tree-rvrp3" } */
/* { dg-without-gcc-ranges } */
extern int costs[];
void escape(void);

int cost_of(const short *level)
{
    int size = __builtin_abs(*level);
    int cost = costs[size];
    if (size > 67)
        escape();
    return cost;
}

/* Unless the source is a load. */
int cost_of_byte(const unsigned char *kind)
{
    int wide = *kind;
    int cost = costs[wide + 1];
    if (wide > 67)
        escape();
    return cost;
}

/* { dg-final { scan-tree-dump-not {if \(size_} rvrp3 } } */
/* { dg-final { scan-tree-dump {if \(wide_} rvrp3 } } */
