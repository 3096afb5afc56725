/* The warnings that share GCC's passes with ours are still given. */
/* { dg-options "-O2 -Wall" } */
char text[4];

void copy(const char *from)
{
    __builtin_strncpy(text, from, 6); /* { dg-warning "stringop-overflow|array-bounds" } */
}
