/* Rows are filtered across as they come, and wait in a ring until no result needs them. */
#include "separable/stage.h"

#include "base/memory.h"
#include "base/number.h"
#include "kernel/taps.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool taps_parse(const char *text, struct taps *taps)
{
    char *words = text_format("%s", text);
    double magnitude = 0;
    double sum = 0;
    /* "0,5 1 0,5" could hold decimal commas. */
    bool good = !strchr(text, ',') || strstr(text, ", ") || !strchr(text, ' ');
    taps->weights = reallocate(taps->weights, strlen(text) + 1, sizeof *taps->weights);
    taps->count = 0;
    for (char *rest = words, *word; good && (word = strsep(&rest, " ,\t\n"));) {
        double weight = 0;
        if (!*word)
            continue;
        good = number_parse(word, &weight);
        taps->weights[taps->count++] = weight;
        sum += weight;
        magnitude += fabs(weight);
    }
    taps->divisor = fabs(sum) > (double)taps->count * DBL_EPSILON * magnitude ? sum : 1;
    free(words);
    return good && taps->count && isfinite(magnitude);
}

struct convolution {
    struct stage base, *from;
    struct taps across, down;
    enum edge edge;
    struct matrix padded; /* one row, with its margins */
    struct matrix ring;   /* row i is at i % ring.rows; and then a row of zeros */
    const double **lines;
    size_t rows_in, rows_out;
    struct matrix_buffer result;
};

/* The sample that stands at `place - margin`; `size` if it is a zero. */
static size_t source_of(size_t place, size_t margin, size_t size, enum edge edge)
{
    if (place >= margin && place - margin < size)
        return place - margin;
    if (edge == EDGE_ZERO)
        return size;
    if (edge == EDGE_NEAREST || size == 1)
        return place < margin ? 0 : size - 1;
    const size_t period = edge == EDGE_WRAP ? size : edge == EDGE_REFLECT ? 2 * size : 2 * size - 2;
    const size_t phase = (place + period - margin % period) % period;
    return phase < size ? phase : period - phase - (edge == EDGE_REFLECT);
}

static void fill_margin(const struct convolution *stage, size_t first, size_t end)
{
    const size_t depth = stage->base.depth;
    const size_t margin = stage->across.count / 2;
    double *padded = stage->padded.data;
    for (size_t place = first; place < end; place++) {
        const size_t source = source_of(place, margin, stage->base.width, stage->edge);
        for (size_t c = 0; source < stage->base.width && c < depth; c++)
            padded[place * depth + c] = padded[(margin + source) * depth + c];
    }
}

static void take_row(struct convolution *stage)
{
    const size_t depth = stage->base.depth;
    const size_t margin = stage->across.count / 2;
    matrix_copy(matrix_columns(stage->padded, margin * depth, stage->ring.columns),
                stage->from->read(stage->from, 1));
    fill_margin(stage, 0, margin);
    fill_margin(stage, margin + stage->base.width, stage->padded.columns / depth);
    for (size_t t = 0; t < stage->across.count; t++)
        stage->lines[t] = matrix_reals(stage->padded, 0) + t * depth;
    taps_apply(matrix_reals(stage->ring, stage->rows_in++ % stage->ring.rows), stage->lines,
               stage->across.weights, stage->across.count, 1, stage->ring.columns);
}

/* One division, at the end, keeps whole weights on whole samples exact. */
static struct matrix read_rows(struct stage *base, size_t count)
{
    struct convolution *stage = (struct convolution *)base;
    const size_t margin = stage->down.count / 2;
    const size_t ahead = stage->edge == EDGE_WRAP && margin ? base->height : margin;
    const struct matrix result =
        matrix_buffer_shape(&stage->result, count, stage->ring.columns, ELEMENT_F64);
    for (size_t i = 0; i < count; i++, stage->rows_out++) {
        while (stage->rows_in <= size_min(stage->rows_out + ahead, base->height - 1))
            take_row(stage);
        for (size_t t = 0; t < stage->down.count; t++) {
            const size_t row = source_of(stage->rows_out + t, margin, base->height, stage->edge);
            stage->lines[t] = matrix_reals(stage->ring, row < base->height ? row % stage->ring.rows
                                                                           : stage->ring.rows);
        }
        taps_apply(matrix_reals(result, i), stage->lines, stage->down.weights, stage->down.count,
                   stage->across.divisor * stage->down.divisor, result.columns);
    }
    return result;
}

static void close_stage(struct stage *base)
{
    struct convolution *stage = (struct convolution *)base;
    stage->from->close(stage->from);
    matrix_free(stage->padded);
    matrix_free(stage->ring);
    matrix_buffer_free(&stage->result);
    free(stage->lines);
    free(stage);
}

struct stage *stage_convolve(struct stage *from, struct taps across, struct taps down,
                             enum edge edge)
{
    static double one = 1;
    const struct taps identity = {1, &one, 1};
    struct convolution *stage = allocate(1, sizeof *stage);
    across = across.count ? across : identity;
    down = down.count ? down : identity;
    const bool holds_all = edge == EDGE_WRAP && down.count > 1;
    const size_t held = holds_all ? from->height : size_min(down.count | 1, from->height);
    *stage = (struct convolution){
        .base = {from->width, from->height, from->depth, read_rows, close_stage},
        .from = from,
        .across = across,
        .down = down,
        .edge = edge,
        .padded = matrix_zeros(1, (from->width + across.count / 2 * 2) * from->depth),
        .ring = matrix_rows(matrix_zeros(held + 1, stage_columns(from)), 0, held),
        .lines = allocate(size_max(across.count, down.count), sizeof *stage->lines),
    };
    return &stage->base;
}
