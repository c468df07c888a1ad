#include "harness.h"

#include "io/key.h"

#include <stdlib.h>

static void check_order(struct strips strips)
{
    for (size_t j = 0; j < strips.count; j++)
        if (strips.order[j] >= strips.count)
            abort();
}

void fuzz_file(const char *path, size_t size)
{
    (void)size;
    const struct key key = key_read(path);
    check_order(key.first);
    check_order(key.second);
    key_free(key);
}
