/* GCC finds the wrapper pure, and would drop the call once its result is folded.  From release 14
   on, it folds this result itself. */
/* { dg-do run { target gcc<=13 } } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */

int codes[4];

__attribute__((pure, noinline)) int code_of(int i)
{
    return codes[i];
}

static __attribute__((noinline)) int bucket_of(int i)
{
    return code_of(i) & 7;
}

int main(int argc, char **argv)
{
    return bucket_of(argc + 3) > 7;
}
