/* -Werror= and pragmas apply as they do to GCC's own warnings. */
/* { dg-options "-O2 -Werror=format-overflow" } */
char text[2];

void ignored(void)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-overflow"
    __builtin_sprintf(text, "%d", 100);
#pragma GCC diagnostic pop
}

void fatal(void)
{
    __builtin_sprintf(text, "%d", 100); /* { dg-error "directive writing 3 bytes" } */
}
/* { dg-prune-output "some warnings being treated as errors" } */
