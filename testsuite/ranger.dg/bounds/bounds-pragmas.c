/* Pragmas silence a warning, or make it an error. */
/* { dg-options "-O2 -Wall" } */
int table[4];

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
int quiet(unsigned i)
{
    return i > 4 ? 0 : table[i];
}
#pragma GCC diagnostic pop

#pragma GCC diagnostic error "-Warray-bounds"
int loud(unsigned i)
{
    return i > 4 ? 1 : table[i]; /* { dg-error "array subscript 4" } */
}

/* { dg-prune-output "treated as errors" } */
