/* The faults that planted.c adds to the kernel, and that init.c sets off. */
#ifndef RANGER_PLANTED_H
#define RANGER_PLANTED_H

/* One of the device numbers that Linux keeps for local use. */
#define PLANTED_MAJOR 240

/* The device's ioctls.  Each is valid for an argument below the limit. */
enum { PLANTED_INDEX = 0x7200, PLANTED_LOOP, PLANTED_SHIFT, PLANTED_END };
#define PLANTED_LIMIT 64

#endif
