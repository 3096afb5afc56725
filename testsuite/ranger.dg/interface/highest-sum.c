/* Reaches the highest value of a sum, so verify passes here and traps once a fault is planted. */
/* { dg-do run } */
/* { dg-verify } */
__attribute__((noipa)) static int sum(unsigned char a, unsigned char b)
{
    return a + b;
}

int main(void)
{
    return sum(1, 2) != 3 || sum(255, 255) != 510;
}
