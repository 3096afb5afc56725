/* A state machine is not waiting, so nothing keeps PRE from following its state. */
/* { dg-options "-O2 -fdump-tree-pre" } */
struct machine {
    int state;
    const char *in;
    int *out;
};

int run(struct machine *m)
{
    const char *in = m->in;
    for (;;) {
        switch (m->state) {
        case 0:
            if (!*in)
                return 0;
            m->state = 1;
            break;
        case 1:
            while (*in == ' ')
                m->in = ++in;
            if (*in == '#')
                break;
            m->state = 2;
            break;
        case 2:
            m->out += *in++;
            m->state = 0;
            break;
        default:
            return 1;
        }
    }
}

/* { dg-final { scan-tree-dump-not "ranger_fence" pre } } */
