/* GCC's VRP is what makes this suggestion. */
/* { dg-do compile { target gcc>=14 } } */
/* { dg-options "-O2 -Wsuggest-attribute=returns_nonnull" } */
/* { dg-prune-output "In function" } */

char first[4], second[4];

char *either(int which) /* { dg-warning "candidate for attribute .returns_nonnull." } */
{
    return which ? first : second;
}
