#include "io/npy/sieve.h"

#include "base/memory.h"
#include "base/number.h"
#include "io/input.h"
#include "io/text/selection.h"

#include <math.h>
#include <string.h>

void sieve_set(struct sieve *sieve, struct decoder *decoder, const struct input_settings *settings)
{
    struct description *rows = &decoder->description;
    const size_t width = rows->columns;
    sieve->drops_missing = settings->missing == MISSING_DROP;
    sieve->roles = NULL;
    arena_clear(&sieve->names);
    if (decoder->of_images || (!settings->label_columns && !settings->drop))
        return;
    sieve->roles = memset(arena_allocate(&sieve->names, width, 1), ROLE_NUMBER, width);
    const struct columns columns = {decoder->source->name, NULL, sieve->roles, width};
    selection_apply(columns, settings);
    rows->columns = selection_count(columns, ROLE_NUMBER);
    rows->label_count = selection_count(columns, ROLE_LABEL);
    if (rows->columns == 0)
        input_fail(decoder, 0, "has no column of numbers left");
    const char **names = arena_allocate(&sieve->names, rows->label_count, sizeof *names);
    for (size_t i = 0; i < rows->label_count; i++)
        names[i] = "label";
    rows->label_names = names;
}

/* False if the row is to be dropped. */
static bool check_row(const struct sieve *sieve, const struct decoder *decoder, struct matrix row,
                      size_t place)
{
    bool complete = true;
    for (size_t j = 0; j < row.columns; j++) {
        const double value = matrix_get(row, 0, j);
        if (isfinite(value) || (sieve->roles && sieve->roles[j] != ROLE_NUMBER))
            continue;
        if (isinf(value) || !sieve->drops_missing)
            input_fail(decoder, 0, "%s %zu, %s %zu: is %s", decoder->of_images ? "image" : "row",
                       place + 1, decoder->of_images ? "sample" : "column", j + 1,
                       isinf(value) ? "not a finite number"
                                    : "NaN, a missing value; --missing drop skips such rows");
        complete = false;
    }
    return complete;
}

static const char **split_row(struct sieve *sieve, struct matrix row, double *numbers,
                              const char **labels)
{
    for (size_t j = 0; j < row.columns; j++) {
        const double value = matrix_get(row, 0, j);
        char text[NUMBER_LONGEST];
        if (!sieve->roles || sieve->roles[j] == ROLE_NUMBER)
            *numbers++ = value;
        else if (sieve->roles[j] == ROLE_LABEL)
            *labels++ =
                arena_text(&sieve->block, text,
                           (size_t)(number_write(text, value, NUMBER_SHORTEST_FORM) - text));
    }
    return labels;
}

struct rows sieve_pass(struct sieve *sieve, struct decoder *decoder, struct matrix values)
{
    const size_t first = decoder->rows_seen;
    decoder->rows_seen += values.rows;
    decoder->places = NULL;
    if (!sieve->roles && (values.type != ELEMENT_F64 || isfinite(matrix_largest(values))))
        return (struct rows){.values = values};

    const struct description *rows = &decoder->description;
    const struct matrix kept =
        matrix_buffer_shape(&sieve->kept, values.rows, rows->columns, ELEMENT_F64);
    arena_clear(&sieve->block);
    size_t *places = arena_allocate(&sieve->block, values.rows, sizeof *places);
    const char **labels =
        arena_allocate(&sieve->block, values.rows * rows->label_count, sizeof *labels);
    const char **next_label = labels;
    size_t count = 0;
    for (size_t i = 0; i < values.rows; i++) {
        const struct matrix row = matrix_rows(values, i, 1);
        if (!check_row(sieve, decoder, row, first + i))
            continue;
        next_label = split_row(sieve, row, matrix_reals(kept, count), next_label);
        places[count++] = first + i;
    }
    decoder->places = places;
    return (struct rows){.values = matrix_rows(kept, 0, count), .labels = labels};
}

void sieve_free(struct sieve *sieve)
{
    matrix_buffer_free(&sieve->kept);
    arena_clear(&sieve->names);
    arena_clear(&sieve->block);
}
