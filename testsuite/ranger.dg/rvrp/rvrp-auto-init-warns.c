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

int *find(void);
void use_pointer(int *);

void g(int wanted)
{
    int *p;
    if (wanted)
        p = find();
    use_pointer(p); /* { dg-warning "may be used uninitialized" } */
}
