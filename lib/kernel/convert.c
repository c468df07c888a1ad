#include "kernel/convert.h"

#include "kernel/cpu.h"

#include <endian.h>
#include <string.h>

/* Each macro defines a static loop that the compiler clones, and the function that calls it. */
#define WIDEN(name, From)                                                                  \
    CPU_CLONED static void name##_loop(double *to, const From *from, const double *offset, \
                                       size_t count)                                       \
    {                                                                                      \
        if (offset)                                                                        \
            for (size_t i = 0; i < count; i++)                                             \
                to[i] = from[i] - offset[i];                                               \
        else                                                                               \
            for (size_t i = 0; i < count; i++)                                             \
                to[i] = from[i];                                                           \
    }                                                                                      \
    void name(double *to, const From *from, const double *offset, size_t count)            \
    {                                                                                      \
        name##_loop(to, from, offset, count);                                              \
    }

/* Adding 2^52 pushes the fraction out of a double, which rounds it. */
#define NARROW(name, To)                                                                          \
    CPU_CLONED static void name##_loop(To to[], const double *from, double ceiling, size_t count) \
    {                                                                                             \
        for (size_t i = 0; i < count; i++) {                                                      \
            const double raised = from[i] > 0 ? from[i] : 0;                                      \
            const double clipped = raised < ceiling ? raised : ceiling;                           \
            to[i] = (To)(int32_t)(clipped + 0x1p52 - 0x1p52);                                     \
        }                                                                                         \
    }                                                                                             \
    void name(To to[], const double *from, double ceiling, size_t count)                          \
    {                                                                                             \
        name##_loop(to, from, ceiling, count);                                                    \
    }

#define LARGEST(name, Type)                                                  \
    CPU_CLONED static unsigned name##_loop(const Type *values, size_t count) \
    {                                                                        \
        Type largest = 0;                                                    \
        for (size_t i = 0; i < count; i++)                                   \
            largest = values[i] > largest ? values[i] : largest;             \
        return largest;                                                      \
    }                                                                        \
    unsigned name(const Type *values, size_t count)                          \
    {                                                                        \
        return name##_loop(values, count);                                   \
    }

WIDEN(convert_u8_to_f64, uint8_t)
WIDEN(convert_u16_to_f64, uint16_t)
WIDEN(convert_f64_to_f64, double)
NARROW(convert_f64_to_u8, uint8_t)
NARROW(convert_f64_to_u16, uint16_t)
LARGEST(convert_largest_u8, uint8_t)
LARGEST(convert_largest_u16, uint16_t)

void convert_u8_to_centred_f32(float *to, const uint8_t *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (float)(from[i] - 128);
}

void convert_big_endian(uint16_t *to, const uint16_t *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = htobe16(from[i]);
}

/* Without their signs, doubles sort as their bits do, with infinity and NaN on top. */
CPU_CLONED static int64_t largest_bits(const double *values, size_t count)
{
    int64_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits &= INT64_MAX;
        largest = bits > largest ? bits : largest;
    }
    return largest;
}

double convert_largest_f64(const double *values, size_t count)
{
    const int64_t bits = largest_bits(values, count);
    double largest;
    memcpy(&largest, &bits, sizeof largest);
    return largest;
}
