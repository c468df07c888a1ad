#include "base/counts.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

size_t counts_parse(const char *text, char separator, size_t *values, size_t most)
{
    for (size_t count = 0; count < most && isdigit((unsigned char)*text);) {
        char *end;
        errno = 0;
        values[count++] = strtoul(text, &end, 10);
        if (errno || *end != separator)
            return errno || *end ? 0 : count;
        text = end + 1;
    }
    return 0;
}
