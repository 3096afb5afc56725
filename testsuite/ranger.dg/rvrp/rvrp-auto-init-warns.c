/* A variable that only the compiler initialises still draws its warning. */
/* { dg-do compile { target gcc>=12 } } */
/* { dg-options "-O2 -ftrivial-auto-var-init=zero -Wall" } */
int next(void);
void use(int);

void f(int wanted)
{
    int x;
    if (wanted)
        x = next();
    use(x); /* { dg-warning "may be used uninitialized" } */
}
