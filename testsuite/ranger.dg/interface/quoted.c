/* interface.exp draws this. */
void use(const char *);

void draw(int x)
{
    if (x > 5) {
        use("\"]; &lt;\\N");
        if (x < 3)
            use(0);
    }
}
