/*
 * How unlike runs of bytes are: the sum, over blocks of 32, of log2(1 + their L1 distance / 16).
 * That is the cost of coding Laplacian differences whose scale varies from block to block, so a
 * smooth patch that agrees counts for as much as a busy one. The logarithm is the piecewise linear
 * one that the bits of a float give, and all kernels agree exactly.
 */
#ifndef KERNEL_MISMATCH_H
#define KERNEL_MISMATCH_H

#include "kernel/cpu.h"

#include <stddef.h>
#include <stdint.h>

/* Lengths are multiples of this: four blocks, interleaved by mismatch_pack. */
enum { MISMATCH_UNIT = 128 };

void mismatch_pack(uint8_t *to, const uint8_t *from, size_t length);

struct mismatch_kernel {
    double (*pair)(const uint8_t *a, const uint8_t *b, size_t length);

    /* Between b and the mean of a and c, rounded up. */
    double (*bend)(const uint8_t *a, const uint8_t *b, const uint8_t *c, size_t length);
};

/* The best at or below a level. */
struct mismatch_kernel mismatch_kernel(enum cpu_level most);

#endif
