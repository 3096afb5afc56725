/* What the cases share.  support.c defines these, and is compiled without -flto. */
#ifdef __cplusplus
extern "C" {
#endif
/* A call that the plugin must remove, if it is named at the link. */
void dead(void);
void fail(int line) __attribute__((noreturn));
/* VALUE, of which the optimiser knows nothing. */
int opaque(int value);
#ifdef __cplusplus
}
#endif

#define KEPT __attribute__((noinline))
#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__))
