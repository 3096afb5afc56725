/* The local array holds only what its initialiser and one store put there. */
void dead(void);
void live(void);

int pick_weight(unsigned which, unsigned extra)
{
    int weights[4] = { 1, 3, 5, 0 };
    weights[extra & 3] = extra % 10;
    int weight = weights[which & 3];
    if (weight < 0 || weight > 9)
        dead();
    if (weight == 9)
        live();
    return weight;
}
