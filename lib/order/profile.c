#include "order/profile.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/shortlist.h"
#include "order/predictor.h"

#include <math.h>
#include <string.h>

enum view { VIEW_PLAIN, VIEW_SHAPE, VIEW_NOVELTY, VIEWS };

enum { TEACHERS = 64, SHAPE_RUN = 8, MARGIN = PREDICTOR_LAGS - 1, MID_GREY = 128 };

/* In grey levels: a spread that is only noise, and what a large spread is brought to. */
static const float SHAPE_NOISE = 8;
static const float SHAPE_SPREAD = 16;

/* A bend counts the same samples as the pairs beside it, and has two of them. */
static const double BEND_WEIGHT = 0.5;

/* The search of all pairs samples the views if it would compare more bytes than this. */
static const double SEARCH_BYTES = 1e10;
enum { LEAST_SAMPLE_BYTES = 2048 };

struct builder {
    struct slices slices;
    struct profiles profiles;
    struct range range;
    size_t scatter; /* unit u of a view is stored as unit u times this, modulo their count */
    struct predictor *predictors;
    size_t (*pairs)[2], pair_count;
};

static size_t view_bytes(const struct profiles *profiles)
{
    return profiles->views.columns / VIEWS;
}

static uint8_t *view_of(const struct profiles *profiles, size_t item, enum view view)
{
    return (uint8_t *)matrix_row(profiles->views, item) + view * view_bytes(profiles);
}

/* A stride near the golden section, and coprime, makes any stretch of a view a fair sample. */
static size_t scatter_for(size_t units)
{
    for (size_t stride = (size_t)(0.618 * (double)units) + 1;; stride++) {
        size_t divisor = units;
        for (size_t rest = stride; rest;) {
            const size_t next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        if (divisor == 1)
            return stride;
    }
}

/* The planes of a slice end to end, in grey levels about mid-grey, with room on either side. */
static float *levels_of(const struct builder *builder, size_t item)
{
    const struct slices slices = builder->slices;
    const size_t length = slices_length(slices);
    float *levels = allocate_zeroed(MARGIN + view_bytes(&builder->profiles), sizeof *levels);
    for (size_t plane = 0; plane < slices.depth; plane++)
        for (size_t at = 0; at < length; at++)
            levels[MARGIN + plane * length + at] =
                (float)(range_level(builder->range, slices_get(slices, item, plane, at)) -
                        MID_GREY);
    return levels;
}

CPU_CLONED static void store_view(const struct builder *builder, size_t item, enum view view,
                                  const float *levels)
{
    const size_t count = view_bytes(&builder->profiles);
    uint8_t *out = view_of(&builder->profiles, item, view);
    for (size_t first = 0; first < count; first += MISMATCH_UNIT) {
        uint8_t bytes[MISMATCH_UNIT];
        for (size_t j = 0; j < MISMATCH_UNIT; j++) {
            const float level = levels[first + j] + (MID_GREY + 0.5F);
            bytes[j] = (uint8_t)(level < 0 ? 0 : level > UINT8_MAX ? UINT8_MAX : level);
        }
        mismatch_pack(out + first * builder->scatter % count, bytes, MISMATCH_UNIT);
    }
}

static void keep_shape(float run[SHAPE_RUN])
{
    float mean = 0;
    float spread = 0;
    for (size_t j = 0; j < SHAPE_RUN; j++)
        mean += run[j] / SHAPE_RUN;
    for (size_t j = 0; j < SHAPE_RUN; j++)
        spread += fabsf(run[j] - mean) / SHAPE_RUN;
    for (size_t j = 0; j < SHAPE_RUN; j++)
        run[j] = (run[j] - mean) * (SHAPE_SPREAD / (spread + SHAPE_NOISE));
}

static void see_plain_and_shape(void *context, size_t item)
{
    const struct builder *builder = context;
    float *room = levels_of(builder, item);
    float *levels = room + MARGIN;
    store_view(builder, item, VIEW_PLAIN, levels);
    for (size_t first = 0; first < view_bytes(&builder->profiles); first += SHAPE_RUN)
        keep_shape(levels + first);
    store_view(builder, item, VIEW_SHAPE, levels);
    free(room);
}

CPU_CLONED static void add_scaled(float *restrict to, float factor, const float *restrict from,
                                  size_t count)
{
    for (size_t j = 0; j < count; j++)
        to[j] += factor * from[j];
}

/* A slice slid along itself is unrelated to it, and just as busy. */
static double detail_of(const struct profiles *profiles, size_t item)
{
    const size_t length = 2 * view_bytes(profiles);
    const uint8_t *seen = view_of(profiles, item, VIEW_SHAPE);
    uint8_t *slid = allocate(length, 1);
    memcpy(slid, seen + SHAPE_RUN, length - SHAPE_RUN);
    memcpy(slid + length - SHAPE_RUN, seen + length - SHAPE_RUN, SHAPE_RUN);
    const double detail = profiles->kernel.pair(seen, slid, length);
    free(slid);
    return detail;
}

static void see_novelty(void *context, size_t item)
{
    const struct builder *builder = context;
    const size_t length = slices_length(builder->slices);
    float *room = levels_of(builder, item);
    float *novelty = allocate_zeroed(view_bytes(&builder->profiles), sizeof *novelty);
    for (size_t plane = 0; plane < builder->slices.depth; plane++)
        for (size_t back = 0; back < size_min(plane + 1, PREDICTOR_PLANES); back++)
            for (size_t lag = 0; lag < PREDICTOR_LAGS; lag++)
                add_scaled(novelty + plane * length, builder->predictors[plane].weights[back][lag],
                           room + MARGIN + (plane - back) * length - lag, length);
    store_view(builder, item, VIEW_NOVELTY, novelty);
    builder->profiles.details[item] =
        slices_is_flat(builder->slices, item) ? 0 : detail_of(&builder->profiles, item);
    free(novelty);
    free(room);
}

/* Pairs a slice with the two that are most like it, but not the same: its likely neighbours. */
static void find_teachers(void *context, size_t index)
{
    const struct builder *builder = context;
    const struct profiles *profiles = &builder->profiles;
    const size_t item = index * profiles->views.rows / (builder->pair_count / 2);
    struct neighbour best[2] = {{INFINITY, item}, {INFINITY, item}};
    for (size_t other = 0; other < profiles->views.rows; other++) {
        const size_t reach = profiles->sample_bytes;
        const double cost =
            profiles->kernel.pair(view_of(profiles, item, VIEW_SHAPE) - reach,
                                  view_of(profiles, other, VIEW_SHAPE) - reach, 2 * reach);
        if (cost > 0)
            shortlist_offer(best, COUNT_OF(best), (struct neighbour){cost, other});
    }
    for (size_t i = 0; i < COUNT_OF(best); i++) {
        builder->pairs[2 * index + i][0] = item;
        builder->pairs[2 * index + i][1] = best[i].index;
    }
}

static void learn_plane(void *context, size_t plane)
{
    const struct builder *builder = context;
    builder->predictors[plane] =
        predictor_learn(builder->slices, plane, (const size_t(*)[2])builder->pairs,
                        builder->pair_count, builder->range);
}

/* Near-blank slices are often margins, which match across a picture by their shared blemishes. */
static void doubt_blank_slices(double *details, size_t count)
{
    double mean = 0;
    for (size_t item = 0; item < count; item++)
        mean += details[item] / (double)count;
    for (size_t item = 0; item < count; item++)
        if (details[item] < mean)
            details[item] *= sqrt(details[item] / mean);
}

struct profiles profiles_of(struct slices slices)
{
    const size_t count = slices.values.rows;
    const size_t bytes = size_round_up(slices.values.columns, MISMATCH_UNIT);
    size_t pairs[2 * TEACHERS][2];
    struct builder builder = {
        .slices = slices,
        .range = range_of(slices.values),
        .profiles = {.views = matrix_new(count, VIEWS * bytes, ELEMENT_U8),
                     .details = allocate(count, sizeof(double)),
                     .kernel = mismatch_kernel(CPU_LEVELS)},
        .scatter = scatter_for(bytes / MISMATCH_UNIT),
        .predictors = allocate(slices.depth, sizeof(struct predictor)),
        .pairs = pairs,
        .pair_count = 2 * size_min(count, TEACHERS),
    };
    const size_t affordable = (size_t)(SEARCH_BYTES / (double)count / (double)count);
    builder.profiles.sample_bytes =
        size_min(bytes, size_round_up(size_max(affordable, LEAST_SAMPLE_BYTES), MISMATCH_UNIT));
    parallel_for(count, see_plain_and_shape, &builder);
    parallel_for(builder.pair_count / 2, find_teachers, &builder);
    parallel_for(slices.depth, learn_plane, &builder);
    parallel_for(count, see_novelty, &builder);
    doubt_blank_slices(builder.profiles.details, count);
    free(builder.predictors);
    return builder.profiles;
}

/* Over `reach` bytes of each view: the end of shape, and the start of novelty. */
static double mismatch(const struct profiles *profiles, size_t a, size_t b, size_t reach)
{
    return profiles->kernel.pair(view_of(profiles, a, VIEW_NOVELTY) - reach,
                                 view_of(profiles, b, VIEW_NOVELTY) - reach, 2 * reach);
}

static double pair_cost(const void *context, size_t a, size_t b)
{
    return mismatch(context, a, b, view_bytes(context));
}

static double pair_estimate(const void *context, size_t a, size_t b)
{
    return mismatch(context, a, b, ((const struct profiles *)context)->sample_bytes);
}

static double bend_cost(const void *context, size_t a, size_t b, size_t c)
{
    const struct profiles *profiles = context;
    return BEND_WEIGHT *
           profiles->kernel.bend(view_of(profiles, a, VIEW_PLAIN), view_of(profiles, b, VIEW_PLAIN),
                                 view_of(profiles, c, VIEW_PLAIN), 2 * view_bytes(profiles));
}

static double detail(const void *context, size_t a)
{
    return ((const struct profiles *)context)->details[a];
}

struct measure profiles_measure(const struct profiles *profiles)
{
    return (struct measure){.count = profiles->views.rows,
                            .context = profiles,
                            .pair = pair_cost,
                            .estimate = pair_estimate,
                            .bend = bend_cost,
                            .detail = detail};
}

void profiles_free(struct profiles profiles)
{
    matrix_free(profiles.views);
    free(profiles.details);
}
