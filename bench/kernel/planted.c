/* A device with faults that the kernel's checks must catch. */
#include "planted.h"

#include <linux/fs.h>
#include <linux/init.h>

/* Without its check, a fault would land in the padding and go unnoticed. */
struct {
    int slots[PLANTED_LIMIT];
    int padding[PLANTED_LIMIT];
} planted_table;

static noinline long planted_index(int index)
{
    planted_table.slots[index] = index;
    return 0;
}

static noinline long planted_loop(int last)
{
    int index;
    for (index = 0; index <= last; index++)
        planted_table.slots[index] += index;
    return 0;
}

static noinline long planted_shift(int count)
{
    planted_table.slots[0] = (1ULL << count) >> 32;
    return 0;
}

static long planted_ioctl(struct file *file, unsigned command, unsigned long argument)
{
    switch (command) {
    case PLANTED_INDEX:
        return planted_index(argument);
    case PLANTED_LOOP:
        return planted_loop(argument);
    case PLANTED_SHIFT:
        return planted_shift(argument);
    default:
        return -ENOTTY;
    }
}

static const struct file_operations planted_operations = {.unlocked_ioctl = planted_ioctl};

static int __init planted_init(void)
{
    return register_chrdev(PLANTED_MAJOR, "planted", &planted_operations);
}
device_initcall(planted_init);
