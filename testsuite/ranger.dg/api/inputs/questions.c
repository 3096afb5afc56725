/* support/api-client.cc asks about the arguments of these four. */
void range(), order(), ways(), change();
typedef int pair __attribute__((vector_size(8)));

void first(void) {}
void guarded(int x) { if (x == 3 || (x > 5 && x < 9)) range(x); }
void derived(unsigned x) { range(x % 10); }
void wide(long long x) { if (x > 0x7ffffffffffffffd) range(x); }
void real(double x) { if (x >= 0.5 && x <= 2) range(x); }
void dead(int x) { int y = x; if (x > 5) if (y < 2) range(x); }
void untracked(pair x) { range(x); }
void related(int a, int b, int c) { if (a < b && b < c) order(a, c); }
void unrelated(int a, int b) { order(a, b); }
void mixed(int a, unsigned b) { order(a, b); }
void chosen(int x) { int y; if (x > 9) y = 1; else y = 20; ways(y, x); }
void edited(int x) { change(x); }
void last(void) {}
