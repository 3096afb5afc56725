/* The pointer to a result stays in the `return`, even where it equals a constant address.  GCC's
   own VRP and DOM get that wrong. */
/* { dg-options "-O2 -fno-tree-pta -fno-tree-dominator-opts" } */
extern char pool[64];

struct placed {
    placed()
    {
        if (static_cast<void *>(this) != pool)
            __builtin_abort();
    }
    placed(const placed &);
    int first;
};

placed make()
{
    placed result;
    result.first = 2;
    return result;
}
