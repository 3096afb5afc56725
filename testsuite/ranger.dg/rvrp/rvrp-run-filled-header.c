/* Clearing a structure does not clear all of the flexible array that begins in its padding. */
/* { dg-do run } */
/* { dg-options "-O2" } */
struct packet {
    long header[9];
    char kind;
    char data[];
} packet = {{1}, 2, "0123456789abcdef"};
volatile int found;

__attribute__((noipa)) void after_memset(int i)
{
    __builtin_memset(&packet, 0, sizeof packet);
    if (packet.data[i])
        found++;
}

__attribute__((noipa)) void after_assignment(int i)
{
    packet = (struct packet){0};
    if (packet.data[i])
        found++;
}

int main(void)
{
    after_memset(10);
    after_assignment(10);
    return found != 2;
}
