#include "io/npy/dtype.h"

#include "base/counts.h"

#include <math.h>
#include <string.h>

enum { LARGEST_ITEM = sizeof(long double) };

bool dtype_parse(const char *text, struct dtype *type)
{
    const char foreign_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<';
    size_t size = 0;
    if (strlen(text) < 3 || !strchr("<>|=", text[0]) || !counts_parse_one(text + 2, &size))
        return false;
    *type = (struct dtype){text[1], size, text[0] == foreign_order && size > 1};
    const bool usual = size == 2 || size == 4 || size == 8;
    if (type->kind == 'f')
        return usual || size == LARGEST_ITEM;
    if (type->kind == 'i' || type->kind == 'u')
        return usual || size == 1;
    return type->kind == 'b' && size == 1;
}

unsigned dtype_maxval(struct dtype type)
{
    if (type.kind == 'b')
        return 1;
    if (type.kind != 'u' || type.size > 2)
        return 0;
    return type.size == 1 ? UINT8_MAX : UINT16_MAX;
}

enum element dtype_element(struct dtype type)
{
    const unsigned maxval = dtype_maxval(type);
    return !maxval ? ELEMENT_F64 : maxval <= UINT8_MAX ? ELEMENT_U8 : ELEMENT_U16;
}

bool dtype_is_native(struct dtype type)
{
    return !type.swapped &&
           (type.kind == 'u' ? type.size <= 2 : type.kind == 'f' && type.size == 8);
}

/* IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
static double from_half(uint16_t bits)
{
    const unsigned exponent = bits >> 10 & 0x1fU;
    const unsigned fraction = bits & 0x3ffU;
    const double size = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                        : exponent == 0  ? fraction * 0x1p-24
                                         : (fraction + 0x400) * 0x1p-25 * (1U << exponent);
    return bits >> 15 ? -size : size;
}

/* Items need not be aligned, so each is copied out. */
#define CONVERT(source_type, target_type, function)                  \
    for (size_t i = 0; i < count; i++) {                             \
        source_type item;                                            \
        memcpy(&item, from + i * sizeof item, sizeof item);          \
        ((target_type *)to)[i * step] = (target_type)function(item); \
    }                                                                \
    break

#define CODE(kind, size) ((size_t)(kind) << 8 | (size))

static void convert_in_order(struct dtype type, void *to, size_t step, const char *from,
                             size_t count)
{
    switch (CODE(type.kind, type.size)) {
    case CODE('b', 1):
        CONVERT(uint8_t, uint8_t, !!);
    case CODE('u', 1):
        CONVERT(uint8_t, uint8_t, +);
    case CODE('u', 2):
        CONVERT(uint16_t, uint16_t, +);
    case CODE('u', 4):
        CONVERT(uint32_t, double, +);
    case CODE('u', 8):
        CONVERT(uint64_t, double, +);
    case CODE('i', 1):
        CONVERT(int8_t, double, +);
    case CODE('i', 2):
        CONVERT(int16_t, double, +);
    case CODE('i', 4):
        CONVERT(int32_t, double, +);
    case CODE('i', 8):
        CONVERT(int64_t, double, +);
    case CODE('f', 2):
        CONVERT(uint16_t, double, from_half);
    case CODE('f', 4):
        CONVERT(float, double, +);
    case CODE('f', 8):
        CONVERT(double, double, +);
    default:
        CONVERT(long double, double, +);
    }
}

void dtype_convert(struct dtype type, void *to, size_t step, const char *from, size_t count)
{
    if (!type.swapped) {
        convert_in_order(type, to, step, from, count);
        return;
    }
    const size_t step_bytes = step * element_size(dtype_element(type));
    for (size_t i = 0; i < count; i++) {
        char item[LARGEST_ITEM] = "";
        for (size_t j = 0; j < type.size; j++)
            item[j] = from[(i + 1) * type.size - 1 - j];
        convert_in_order(type, (char *)to + i * step_bytes, 1, item, 1);
    }
}
