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

typedef uint32_t word_run __attribute__((vector_size(WIDTH_STEP * sizeof(uint32_t)), aligned(4)));

/* Fills WIDTH_STEP places, from `part` on, of lines `first` on of the panel at vector `panel`. */
static inline void place(struct tile_panels set, size_t all_words, size_t panel, size_t part,
                         size_t first, const uint32_t *words, size_t step, size_t count)
{
    uint32_t *out = set.words + panel * all_words + first * set.width + part;
    const uint32_t flip = set.bias * 0x01010101U;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        *(word_run *)(out + i * set.width) = *(const word_run *)(words + i * step) ^ flip;
}

/* `group` lines of samples, from line `k` on, interleave into one line of words. */
static inline void interleave(uint32_t *restrict line, struct tile_source source, size_t k,
                              size_t group)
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
            line[j] = word_of_four(in[0][j], in[1][j], in[2][j], in[3][j]);
}

/* Vectors lie side by side. Some lines are made at once, so that panels are written in runs. */
CPU_CLONED static void pack_across(const struct tile_panels *sets, size_t set_count,
                                   struct tile_source source, size_t group)
{
    const size_t words = size_pieces(source.length, group);
    uint32_t lines[LINES][TILE_PACK_VECTORS] = {{0}};
    for (size_t word = 0; word < words; word += LINES) {
        const size_t count = size_min(words - word, LINES);
        for (size_t i = 0; i < count; i++)
            interleave(lines[i], source, (word + i) * group, group);
        for (const struct tile_panels *set = sets; set < sets + set_count; set++)
            for (size_t j = 0; j < source.vectors; j += set->width)
                for (size_t part = 0; part < set->width; part += WIDTH_STEP)
                    place(*set, words, j, part, word, &lines[0][j + part], TILE_PACK_VECTORS,
                          count);
    }
}

static inline void widen(uint32_t *restrict line, const uint8_t *restrict samples, size_t length,
                         size_t group)
{
    uint8_t last[4] = {0};
    const size_t whole = length / group;
    memcpy(last, samples + whole * group, length % group);
    if (group == 2)
        for (size_t w = 0; w < whole; w++)
            line[w] = word_of_two(samples[2 * w], samples[2 * w + 1]);
    else
        memcpy(line, samples, whole * sizeof *line);
    line[whole] = word_of_four(last[0], last[1], last[2], last[3]);
}

/* Each vector is a line of samples, and its words go down a column of the panel. */
CPU_CLONED static void pack_along(const struct tile_panels *sets, size_t set_count,
                                  struct tile_source source, size_t group)
{
    const size_t words = size_pieces(source.length, group);
    uint32_t lines[WIDTH_STEP][TILE_MOST_WORDS + 1];
    uint32_t turned[TILE_MOST_WORDS][WIDTH_STEP];
    for (size_t v = 0; v < size_round_up(source.vectors, sets[set_count - 1].width);
         v += WIDTH_STEP) {
        for (size_t i = 0; i < WIDTH_STEP; i++)
            if (v + i < source.vectors)
                widen(lines[i], source.samples + (v + i) * source.vector_step, source.length,
                      group);
            else
                memset(lines[i], 0, words * sizeof **lines);
        for (size_t w = 0; w < words; w++)
#pragma GCC unroll 4
            for (size_t i = 0; i < WIDTH_STEP; i++)
                turned[w][i] = lines[i][w];
        for (const struct tile_panels *set = sets; set < sets + set_count; set++)
            place(*set, words, v - v % set->width, v % set->width, 0, *turned, WIDTH_STEP, words);
    }
}

void tile_pack(const struct tile_panels *sets, size_t count, struct tile_source source,
               size_t group)
{
    if (source.sample_step == 1)
        pack_along(sets, count, source, group);
    else
        pack_across(sets, count, source, group);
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
