/* The file-local depth rises only below 8 and falls only above 0. */
void dead(void);
void live(void);

static int depth;

void push(void)
{
    if (depth < 8)
        depth++;
}

void pop(void)
{
    if (depth > 0)
        depth--;
}

int current_depth(void)
{
    if (depth < 0 || depth > 8)
        dead();
    if (depth == 8)
        live();
    return depth;
}
