#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

size_t size_multiply(size_t a, size_t b)
{
    size_t product;
    if (__builtin_mul_overflow(a, b, &product))
        fail("%zu x %zu is too large", a, b);
    return product;
}

static void *checked(void *memory, size_t bytes)
{
    if (!memory)
        fail("out of memory, asking for %zu MiB more", size_pieces(bytes, MEBIBYTE));
    /* Faulting in 4 KiB pages takes longer than most of what we then do with them. */
    if (bytes >= 2 * (size_t)MEBIBYTE) {
        const size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
        madvise((char *)memory - into_page, bytes + into_page, MADV_HUGEPAGE);
    }
    return memory;
}

static size_t bytes_of(size_t count, size_t size)
{
    return size_max(size_multiply(count, size), 1);
}

void *allocate(size_t count, size_t size)
{
    return reallocate(NULL, count, size);
}

void *allocate_zeroed(size_t count, size_t size)
{
    const size_t bytes = bytes_of(count, size);
    return checked(calloc(bytes, 1), bytes);
}

void *reallocate(void *old, size_t count, size_t size)
{
    const size_t bytes = bytes_of(count, size);
    return checked(realloc(old, bytes), bytes);
}

void *reserve(void *array, size_t *capacity, size_t count, size_t size)
{
    if (array && count <= *capacity)
        return array;
    *capacity = size_max(count, *capacity + *capacity / 2);
    return reallocate(array, *capacity, size);
}

char *text_format_list(const char *format, va_list arguments)
{
    char *text;
    const int length = vasprintf(&text, format, arguments);
    return checked(length < 0 ? NULL : text, 1);
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}
