#include "io/text/bytes.h"

#include "base/memory.h"

#include <stdint.h>
#include <strings.h>

#define NO_BREAK_SPACE "\xc2\xa0"

bool bytes_equal(struct bytes text, const char *string)
{
    return text.size == strlen(string) && bytes_begin(text, string);
}

bool bytes_same(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_among(struct bytes text, const char *const *words)
{
    for (; *words; words++)
        if (text.size == strlen(*words) && strncasecmp(text.data, *words, text.size) == 0)
            return true;
    return false;
}

struct bytes bytes_trimmed(struct bytes text)
{
    while (text.size && (is_blank(*text.data) || bytes_begin(text, NO_BREAK_SPACE)))
        text = bytes_after(text, is_blank(*text.data) ? 1 : 2);
    while (text.size) {
        if (is_blank(text.data[text.size - 1]))
            text.size--;
        else if (text.size > 1 && bytes_begin(bytes_after(text, text.size - 2), NO_BREAK_SPACE))
            text.size -= 2;
        else
            break;
    }
    return text;
}

/* A count of one byte lets the compiler compare a whole vector at a time. */
size_t bytes_count(struct bytes text, char character)
{
    enum { RUN = 224 };
    size_t count = 0;
    for (size_t at = 0; at < text.size; at += RUN) {
        const size_t end = size_min(at + RUN, text.size);
        uint8_t found = 0;
        for (size_t i = at; i < end; i++)
            found = (uint8_t)(found + (text.data[i] == character));
        count += found;
    }
    return count;
}
