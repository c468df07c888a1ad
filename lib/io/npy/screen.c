#include "io/npy/screen.h"

#include "base/memory.h"
#include "base/number.h"
#include "io/input.h"
#include "io/text/selection.h"

#include <math.h>
#include <string.h>

void screen_set(struct screen *screen, struct decoder *decoder,
                const struct input_settings *settings)
{
    struct description *rows = &decoder->description;
    const size_t width = rows->columns;
    screen->drops_missing = settings->missing == MISSING_DROP;
    screen->roles = NULL;
    arena_clear(&screen->names);
    if (decoder->of_images || (!settings->label_columns && !settings->drop))
        return;
    screen->roles = memset(arena_allocate(&screen->names, width, 1), ROLE_NUMBER, width);
    const struct columns columns = {decoder->source->name, NULL, screen->roles, width};
    selection_apply(columns, settings);
    rows->columns = selection_count(columns, ROLE_NUMBER);
    rows->label_count = selection_count(columns, ROLE_LABEL);
    if (rows->columns == 0)
        input_fail(decoder, 0, "has no column of numbers left");
    const char **names = arena_allocate(&screen->names, rows->label_count, sizeof *names);
    for (size_t i = 0; i < rows->label_count; i++)
        names[i] = "label";
    rows->label_names = names;
}

/* False if the row is to be dropped. */
static bool check_row(const struct screen *screen, const struct decoder *decoder, struct matrix row,
                      size_t place)
{
    bool complete = true;
    for (size_t j = 0; j < row.columns; j++) {
        const double value = matrix_get(row, 0, j);
        if (isfinite(value) || (screen->roles && screen->roles[j] != ROLE_NUMBER))
            continue;
        if (isinf(value) || !screen->drops_missing)
            input_fail(decoder, 0, "%s %zu, %s %zu: is %s", decoder->of_images ? "image" : "row",
                       place + 1, decoder->of_images ? "sample" : "column", j + 1,
                       isinf(value) ? "not a finite number"
                                    : "NaN, a missing value; --missing drop skips such rows");
        complete = false;
    }
    return complete;
}

static const char **split_row(struct screen *screen, struct matrix row, double *numbers,
                              const char **labels)
{
    for (size_t j = 0; j < row.columns; j++) {
        const double value = matrix_get(row, 0, j);
        char text[NUMBER_LONGEST];
        if (!screen->roles || screen->roles[j] == ROLE_NUMBER)
            *numbers++ = value;
        else if (screen->roles[j] == ROLE_LABEL)
            *labels++ =
                arena_text(&screen->block, text,
                           (size_t)(number_write(text, value, NUMBER_SHORTEST_FORM) - text));
    }
    return labels;
}

struct rows screen_pass(struct screen *screen, struct decoder *decoder, struct matrix values)
{
    const size_t first = decoder->rows_seen;
    decoder->rows_seen += values.rows;
    decoder->places = NULL;
    if (!screen->roles && (values.type != ELEMENT_F64 || isfinite(matrix_largest(values))))
        return (struct rows){.values = values};

    const struct description *rows = &decoder->description;
    const struct matrix kept =
        matrix_buffer_shape(&screen->kept, values.rows, rows->columns, ELEMENT_F64);
    arena_clear(&screen->block);
    size_t *places = arena_allocate(&screen->block, values.rows, sizeof *places);
    const char **labels =
        arena_allocate(&screen->block, values.rows * rows->label_count, sizeof *labels);
    const char **next_label = labels;
    size_t count = 0;
    for (size_t i = 0; i < values.rows; i++) {
        const struct matrix row = matrix_rows(values, i, 1);
        if (!check_row(screen, decoder, row, first + i))
            continue;
        next_label = split_row(screen, row, matrix_reals(kept, count), next_label);
        places[count++] = first + i;
    }
    decoder->places = places;
    return (struct rows){.values = matrix_rows(kept, 0, count), .labels = labels};
}

void screen_free(struct screen *screen)
{
    matrix_buffer_free(&screen->kept);
    arena_clear(&screen->names);
    arena_clear(&screen->block);
}
