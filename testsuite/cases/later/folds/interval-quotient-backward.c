/* A quotient by 100 of at most 5 means a dividend below 600. */
void dead(void);
void live(void);

unsigned status_class(unsigned status)
{
    unsigned class = status / 100;
    if (class > 5)
        return 0;
    if (status > 599)
        dead();
    if (status == 599)
        live();
    return class;
}
