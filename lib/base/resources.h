/* What this process may really use. */
#ifndef BASE_RESOURCES_H
#define BASE_RESOURCES_H

#include <stddef.h>

size_t resources_cpus(void);

/* Bytes: the least of the machine's memory, its cgroups' limits and the address space left. */
size_t resources_memory(void);

/* Bytes still to be mapped under ulimit -v and -d; SIZE_MAX where neither is set. */
size_t resources_address_space(void);

#endif
