/* Loops that change the type of a run of samples. */
#ifndef KERNEL_CONVERT_H
#define KERNEL_CONVERT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* to = from - offset, where a NULL offset is zero. */
void convert_u8_to_f64(double *to, const uint8_t *from, const double *offset, size_t count);
void convert_u16_to_f64(double *to, const uint16_t *from, const double *offset, size_t count);
void convert_f64_to_f64(double *to, const double *from, const double *offset, size_t count);

/* to = from - 128 */
void convert_u8_to_centred_f32(float *to, const uint8_t *from, size_t count);

/* Rounds to nearest, ties to even, and clips to 0..ceiling. */
void convert_f64_to_u8(uint8_t *to, const double *from, double ceiling, size_t count);
void convert_f64_to_u16(uint16_t *to, const double *from, double ceiling, size_t count);

/* Between the machine's byte order and the most significant byte first. `to` may be `from`. */
void convert_big_endian(uint16_t *to, const uint16_t *from, size_t count);

/* Of doubles: the greatest magnitude, which is not finite if any value is not. */
double convert_largest_f64(const double *values, size_t count);
unsigned convert_largest_u8(const uint8_t *values, size_t count);
unsigned convert_largest_u16(const uint16_t *values, size_t count);

#endif
