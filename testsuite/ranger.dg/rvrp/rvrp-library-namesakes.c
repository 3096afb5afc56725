/* A library function is known by its prototype and the language mode. */
/* { dg-options "-O2 -std=c11 -fdump-tree-optimized" } */
# 1 "device.h" 1 3
int rand(int limit);
long read(int unit, void *buffer, __SIZE_TYPE__ size);
int getchar(void);
struct port;
int getc(struct port *port);
# 10 "rvrp-library-namesakes.c" 2
void live(void), dead(void);

void f(char *buffer, struct port *port)
{
    if (rand(3) < 0)
        live();
    if (read(0, buffer, 4) < -1)
        live();
    if (getc(port) < -1)
        live();
    if (getchar() < -1)
        dead();
}

/* { dg-final { scan-tree-dump-times {live \(} 3 optimized } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
