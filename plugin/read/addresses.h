/* The address of an access as a sum, however the reference and its pointer are spelled. */
#ifndef RANGER_PLUGIN_READ_ADDRESSES_H
#define RANGER_PLUGIN_READ_ADDRESSES_H

#include "plugin/read/view.h"

/* For ir_memory_reader. */
bool address_of(const ir_node *access, access_address *address);

#endif
