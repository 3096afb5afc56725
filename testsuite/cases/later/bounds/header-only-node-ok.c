/* flags: -Wall */
/* Safe: a leaf is allocated without the children that it never has. */
#include <stddef.h>
#include <stdlib.h>

struct node { int is_leaf, key; long value; struct node *children[8]; };

struct node *new_leaf(int key)
{
  struct node *leaf = malloc(offsetof(struct node, children));
  if (leaf) {
    leaf->is_leaf = 1;
    leaf->key = key;
  }
  return leaf;
}
