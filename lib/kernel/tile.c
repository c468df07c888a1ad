#include "kernel/tile.h"

#include "base/memory.h"

#include <string.h>

enum { STRETCH = 4 * TILE_MOST_COLUMNS, COPY_WORDS = 8 };

const struct tile_kernel *tile_best(void)
{
#if defined(__x86_64__)
    static const struct tile_kernel *const kernels[] = {&tile_avx512_vnni, &tile_avx_vnni,
                                                        &tile_avx2};
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (cpu_has(kernels[i]->level))
            return kernels[i];
#endif
    return NULL;
}

static inline uint32_t word_of_two(uint32_t a, uint32_t b)
{
    return a | b << 16;
}

static inline uint32_t word_of_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return a | b << 8 | c << 16 | d << 24;
}

/* Copies of a fixed size are quicker. They run over into the next word's place, if it has one. */
static inline void place_words(uint32_t *to, const uint32_t *from, size_t count, bool may_run_over)
{
    for (size_t i = 0; may_run_over && i < count; i += COPY_WORDS)
        memcpy(to + i, from + i, COPY_WORDS * sizeof *to);
    if (!may_run_over)
        memcpy(to, from, count * sizeof *to);
}

/* Vectors lie side by side: `group` lines of samples interleave into a line of words. */
CPU_CLONED static void pack_across(uint32_t *panels, struct tile_source source, size_t group,
                                   size_t width, uint32_t flip)
{
    static const uint8_t zeros[STRETCH];
    const size_t words = size_pieces(source.length, group);
    for (size_t first = 0; first < source.vectors; first += STRETCH) {
        const size_t count = size_min(source.vectors - first, STRETCH);
        uint32_t line[STRETCH + COPY_WORDS] = {0};
        for (size_t word = 0; word < words; word++) {
            const uint8_t *in[4];
            for (size_t g = 0, k = word * group; g < 4; g++, k++)
                in[g] = k < source.length ? source.samples + k * source.sample_step + first : zeros;
            if (group == 2)
                for (size_t j = 0; j < count; j++)
                    line[j] = word_of_two(in[0][j], in[1][j]);
            else
                for (size_t j = 0; j < count; j++)
                    line[j] = word_of_four(in[0][j], in[1][j], in[2][j], in[3][j]) ^ flip;
            for (size_t j = 0; j < count; j += width)
                place_words(panels + (first + j) * words + word * width, line + j, width,
                            word + 1 < words);
        }
    }
}

/* Each vector is a line of samples: its words go down a column of the panel. */
CPU_CLONED static void pack_along(uint32_t *panels, struct tile_source source, size_t group,
                                  size_t width, uint32_t flip)
{
    const size_t words = size_pieces(source.length, group);
    uint8_t in[4 * TILE_MOST_WORDS];
    uint32_t line[TILE_MOST_WORDS];
    memset(in + source.length, 0, words * group - source.length);
    for (size_t v = 0; v < size_round_up(source.vectors, width); v++) {
        if (v < source.vectors)
            memcpy(in, source.samples + v * source.vector_step, source.length);
        else
            memset(in, 0, source.length);
        if (group == 2)
            for (size_t w = 0; w < words; w++)
                line[w] = word_of_two(in[2 * w], in[2 * w + 1]);
        else
            for (size_t w = 0; w < words; w++)
                line[w] =
                    word_of_four(in[4 * w], in[4 * w + 1], in[4 * w + 2], in[4 * w + 3]) ^ flip;
        uint32_t *out = panels + (v - v % width) * words + v % width;
#pragma GCC unroll 8
        for (size_t w = 0; w < words; w++)
            out[w * width] = line[w];
    }
}

void tile_pack(uint32_t *panels, struct tile_source source, size_t group, size_t width,
               unsigned bias)
{
    const uint32_t flip = bias * 0x01010101U;
    if (source.sample_step == 1)
        pack_along(panels, source, group, width, flip);
    else
        pack_across(panels, source, group, width, flip);
}

CPU_CLONED static void total_words(int32_t *restrict totals, const uint32_t *restrict panel,
                                   size_t width, size_t words)
{
    for (size_t i = 0; i < width; i++)
        totals[i] = 0;
    for (size_t word = 0; word < words; word++, panel += width)
        for (size_t i = 0; i < width; i++) {
            const uint32_t pairs = (panel[i] & 0xff00ffU) + (panel[i] >> 8 & 0xff00ffU);
            totals[i] += (int32_t)((pairs & 0xffffU) + (pairs >> 16));
        }
}

void tile_totals(int32_t *totals, const uint32_t *panel, size_t width, size_t words)
{
    total_words(totals, panel, width, words);
}

CPU_CLONED static void add_sums(double *to, const int32_t *sums, int32_t extra, size_t count)
{
    for (size_t j = 0; j < count; j++)
        to[j] += sums[j] + extra;
}

void tile_add(double *to, const int32_t *sums, int32_t extra, size_t count)
{
    add_sums(to, sums, extra, count);
}
