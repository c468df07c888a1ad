#include "kernel/tile.h"

#include "base/memory.h"

#include <string.h>

/* Every panel width is a multiple of WIDTH_STEP. */
enum { WIDTH_STEP = 4, LINES = 16 };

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

/* `group` lines of samples, from line `k` on, interleave into one line of words. */
static inline void interleave(uint32_t *restrict line, struct tile_source source, size_t k,
                              size_t group, uint32_t flip)
{
    static const uint8_t zeros[TILE_PACK_VECTORS];
    const uint8_t *in[4];
    for (size_t g = 0; g < 4; g++, k++)
        in[g] = k < source.length ? source.samples + k * source.sample_step : zeros;
    if (group == 2)
        for (size_t j = 0; j < source.vectors; j++)
            line[j] = word_of_two(in[0][j], in[1][j]);
    else
        for (size_t j = 0; j < source.vectors; j++)
            line[j] = word_of_four(in[0][j], in[1][j], in[2][j], in[3][j]) ^ flip;
}

/* Vectors lie side by side. Some lines are made at once, so that panels are written in runs. */
CPU_CLONED static void pack_across(uint32_t *panels, struct tile_source source, size_t group,
                                   size_t width, uint32_t flip)
{
    const size_t words = size_pieces(source.length, group);
    uint32_t lines[LINES][TILE_PACK_VECTORS] = {{0}};
    for (size_t word = 0; word < words; word += LINES) {
        const size_t count = size_min(words - word, LINES);
        for (size_t i = 0; i < count; i++)
            interleave(lines[i], source, (word + i) * group, group, flip);
        for (size_t j = 0; j < source.vectors; j += width)
            for (size_t part = 0; part < width; part += WIDTH_STEP) {
                uint32_t *out = panels + j * words + word * width + part;
#pragma GCC unroll 8
                for (size_t i = 0; i < count; i++)
                    memcpy(out + i * width, &lines[i][j + part], WIDTH_STEP * sizeof *out);
            }
    }
}

static inline void widen(uint32_t *restrict line, const uint8_t *restrict samples, size_t length,
                         size_t group, uint32_t flip)
{
    uint8_t last[4] = {0};
    const size_t whole = length / group;
    memcpy(last, samples + whole * group, length % group);
    if (group == 2)
        for (size_t w = 0; w < whole; w++)
            line[w] = word_of_two(samples[2 * w], samples[2 * w + 1]);
    else
        for (size_t w = 0; w < whole; w++) {
            memcpy(&line[w], samples + 4 * w, sizeof *line);
            line[w] ^= flip;
        }
    line[whole] = word_of_four(last[0], last[1], last[2], last[3]) ^ flip;
}

/* Each vector is a line of samples, and its words go down a column of the panel. */
CPU_CLONED static void pack_along(uint32_t *panels, struct tile_source source, size_t group,
                                  size_t width, uint32_t flip)
{
    const size_t words = size_pieces(source.length, group);
    uint32_t lines[WIDTH_STEP][TILE_MOST_WORDS + 1];
    uint32_t turned[TILE_MOST_WORDS][WIDTH_STEP];
    for (size_t v = 0; v < size_round_up(source.vectors, width); v += WIDTH_STEP) {
        for (size_t i = 0; i < WIDTH_STEP; i++)
            if (v + i < source.vectors)
                widen(lines[i], source.samples + (v + i) * source.vector_step, source.length, group,
                      flip);
            else
                memset(lines[i], 0, words * sizeof **lines);
        for (size_t w = 0; w < words; w++)
#pragma GCC unroll 4
            for (size_t i = 0; i < WIDTH_STEP; i++)
                turned[w][i] = lines[i][w];
        uint32_t *out = panels + (v - v % width) * words + v % width;
#pragma GCC unroll 8
        for (size_t w = 0; w < words; w++)
            memcpy(out + w * width, turned[w], sizeof *turned);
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

void tile_totals(int32_t *totals, const uint32_t *panel, size_t width, size_t words,
                 unsigned factor)
{
    total_words(totals, panel, width, words);
    for (size_t i = 0; i < width; i++)
        totals[i] *= (int32_t)factor;
}

CPU_CLONED static void add_sums(struct tile_target target, const int32_t *sums, size_t width,
                                const int32_t *extras)
{
    for (size_t i = 0; i < target.rows; i++) {
        double *to = target.sums + i * target.stride;
        const size_t count = size_min(target.columns, target.first_row_columns + i);
        for (size_t j = 0; j < count; j++)
            to[j] += sums[i * width + j] + extras[i];
    }
}

void tile_add(struct tile_target target, const int32_t *sums, size_t width, const int32_t *extras)
{
    add_sums(target, sums, width, extras);
}
