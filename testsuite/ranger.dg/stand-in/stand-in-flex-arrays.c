/* GCC's checker of array bounds also gives this warning, without -Warray-bounds. */
/* { dg-do compile { target gcc>=13 } } */
/* { dg-options "-O2 -fstrict-flex-arrays=3 -Wstrict-flex-arrays" } */
/* { dg-prune-output "note:|In function" } */

struct packet {
    int size, words[1];
};

int fourth(const struct packet *packet)
{
    return packet->words[3]; /* { dg-warning "should not be used as a flexible array member" } */
}
