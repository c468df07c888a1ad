#include "pca/partial.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/progress.h"
#include "io/agreement.h"
#include "io/stored.h"

#include <math.h>

static const struct stored_kind kind = {
    "pca-partial", "a partial fit from pnmpca-fit --partial", 1, {"part", "number"}};

/* Beyond this many rows, sums of products of bytes pass 2^53. */
static const double MOST_ROWS = 1e11;

static void record_settings(struct record *record, const struct pca_fit *fit)
{
    char share[NUMBER_LONGEST + 1];
    *number_write(share, fit->settings.variance, NUMBER_SHORTEST_FORM) = '\0';
    record_set_flag(record, "images", fit->model.of_whole_images);
    record_set_count(record, "rank", fit->settings.count);
    record_set(record, "variance", share);
    record_set_flag(record, "scale", fit->settings.scale);
    record_set_flag(record, "center", !fit->settings.uncentred);
}

/* Both forms have the same header, so that the shards of one job can be checked against it. */
void pca_partial_save(const struct pca_fit *fit, const char *path)
{
    const struct scatter *scatter = &fit->scatter;
    const double count = (double)scatter->count;
    const double exact = scatter->form == SCATTER_EXACT;
    struct description description =
        stored_describe(&kind, &fit->model.space, scatter->columns + 2);
    record_settings(&description.record, fit);
    struct writer *out = writer_open_stored(path, &description);
    stored_put(out, "origin", matrix_of_vector(scatter->origin, scatter->columns), &exact);
    stored_put(out, "first", matrix_of_vector(scatter->first, scatter->columns), &count);
    stored_put(out, "second", scatter->second, NULL);
    writer_close(out);
}

static struct pca_settings settings_for(const struct decoder *decoder, struct pca_settings settings)
{
    const struct record *record = &decoder->description.record;
    const char *file = decoder->source->name;
    if (!settings.count && settings.variance == 0) {
        settings.count = record_count(record, "rank", file);
        if (!number_parse(record_text(record, "variance", file), &settings.variance) ||
            settings.variance < 0 || settings.variance > 1)
            input_fail(decoder, 0, "is damaged: its variance= is no share");
    }
    settings.scale |= record_flag(record, "scale", file);
    settings.uncentred |= !record_flag(record, "center", file);
    return settings;
}

static bool is_triangle(struct matrix second, const double *numbers)
{
    for (size_t i = 0; i < second.rows; i++)
        if (numbers[i] != (double)(i + 1) ||
            matrix_largest(
                matrix_columns(matrix_rows(second, i, 1), i + 1, second.columns - i - 1)) != 0)
            return false;
    return true;
}

/* The rest of a shard, whose first row has been read. */
static struct scatter read_shard(struct decoder *decoder, struct rows origin)
{
    const size_t columns = origin.values.columns;
    double *exact;
    double *count;
    double *numbers;
    struct scatter shard = {.columns = columns};
    shard.origin = stored_take(decoder, "origin", origin, &exact).data;
    shard.first = stored_get(decoder, "first", 1, &count).data;
    shard.second = stored_get(decoder, "second", columns, &numbers);
    if (*count < 1 || *count > MOST_ROWS || *count != floor(*count) ||
        !is_triangle(shard.second, numbers))
        input_fail(decoder, 0, "is damaged: its rows are out of order, or their count is no count");
    shard.count = (size_t)*count;
    shard.form = *exact != 0 ? SCATTER_EXACT : SCATTER_FACTORED;
    free(exact);
    free(count);
    free(numbers);
    return shard;
}

static void check_match(struct agreement *shards, const struct decoder *decoder)
{
    const struct description *shard = &decoder->description;
    const struct description *first = &shards->first;
    stored_check(&kind, decoder);
    if (shards->begun && !record_equal(&shard->record, &first->record))
        input_fail(decoder, 0, "was fitted with other options than the shard before it");
    if (shards->begun && shard->pixels.maxval != first->pixels.maxval)
        input_fail(decoder, 0, "has maxval %u, but the shard before it has %u",
                   shard->pixels.maxval, first->pixels.maxval);
    agreement_check(shards, decoder, 0);
}

static struct pca_fit begin_merge(const struct decoder *decoder, const struct pca_settings *given)
{
    struct pca_settings settings = settings_for(decoder, *given);
    settings.partial = true;
    struct pca_fit fit = pca_fit_begin(&decoder->description, &settings);
    const size_t columns = decoder->description.columns;
    if (2 * columns * columns * sizeof(double) > fit.memory)
        fail("merging fits of %zu columns needs %zu MiB, and the limit of memory leaves %zu",
             columns, size_pieces(2 * columns * columns * sizeof(double), MEBIBYTE),
             fit.memory / MEBIBYTE);
    fit.settings.partial = given->partial;
    fit.model.of_whole_images &=
        record_flag(&decoder->description.record, "images", decoder->source->name);
    return fit;
}

struct pca_fit pca_partial_merge(struct operands files, const struct pca_settings *settings)
{
    struct input input = input_open(files, &no_input_settings);
    struct agreement shards = {0};
    stored_check(&kind, input.decoder);
    struct pca_fit fit = begin_merge(input.decoder, settings);
    size_t count = 0;
    do {
        stored_check(&kind, input.decoder);
        for (struct rows origin; input.decoder->read(input.decoder, 1, &origin);) {
            progress_update("at shard", ++count, 0);
            check_match(&shards, input.decoder);
            struct scatter shard = read_shard(input.decoder, origin);
            scatter_merge(&fit.scatter, &shard);
            scatter_free(&shard);
        }
    } while (input_advance(&input));
    agreement_free(&shards);
    report_detail("merged %zu shard%s, of %zu rows in all", count, plural(count),
                  fit.scatter.count);
    return fit;
}
