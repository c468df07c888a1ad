#include "io/reference.h"

#include "base/memory.h"
#include "matrix/labels.h"

#include <string.h>

struct reference reference_take(struct reader *reader)
{
    struct reference reference = {0};
    struct matrix_buffer bytes = {0};
    const struct rows *held = &reference.buffer.rows;
    reference.name = arena_string(&reference.strings, reader_name(reader));
    reference.description = description_copy(reader_description(reader), &reference.strings);
    for (struct rows block; reader_next(reader, &block);) {
        if (held->values.type == ELEMENT_U8)
            block.values = matrix_narrowed(block.values, &bytes);
        if (held->values.rows && !grid_equal(held->grid, block.grid))
            block.grid = (struct grid){0};
        rows_buffer_append(&reference.buffer, block, reference.description.label_count);
    }
    reference.rows = *held;
    matrix_buffer_free(&bytes);
    reader_close(reader);
    return reference;
}

struct reference reference_load(const char *path)
{
    struct reader *reader = reader_open_file(path, &no_input_settings);
    reader_refuse_stored(reader);
    return reference_take(reader);
}

const char *const *reference_row_names(struct reference *reference)
{
    const size_t count = reference->rows.values.rows;
    const size_t step = reference->description.label_count;
    if (!step)
        return NULL;
    const char **names = arena_allocate(&reference->strings, 2 * count, sizeof *names);
    const char **sorted = names + count;
    for (size_t i = 0; i < count; i++)
        names[i] = sorted[i] = reference->rows.labels[i * step];
    return labels_sort_distinct(sorted, count) == count ? names : NULL;
}

void reference_free(struct reference *reference)
{
    rows_buffer_free(&reference->buffer);
    arena_clear(&reference->strings);
}

static void check_codes(const struct record *own, const char *file, const struct record *expected,
                        const char *owner)
{
    if (strcmp(record_text(own, "model", file), record_text(expected, "model", owner)) != 0)
        fail("%s: these codes were made by another model than those of %s", file, owner);
    const bool whitened = record_flag(own, "whiten", file);
    if (whitened != record_flag(expected, "whiten", owner))
        fail("%s: these codes are %swhitened, unlike those of %s", file, whitened ? "" : "not ",
             owner);
    if (record_count(own, "skip", file) != record_count(expected, "skip", owner))
        fail("%s: these codes skip other components than those of %s", file, owner);
}

/* Codes that have lost their record still have no shape, and no names but their own. */
static bool may_be_codes(const struct description *rows)
{
    return !rows->shape.width && (!rows->names || strncasecmp(rows->names[0], "pc", 2) == 0);
}

static const char *kind_of(const struct description *rows)
{
    return rows->shape.width ? "pictures" : "other columns";
}

void reference_expect(struct reader *reader, const struct description *expected, const char *owner)
{
    reader_refuse_stored(reader);
    const struct description *own = reader_description(reader);
    const bool has_codes = record_is(&own->record, "codes");
    const bool wants_codes = record_is(&expected->record, "codes");
    if (has_codes && wants_codes)
        check_codes(&own->record, reader_name(reader), &expected->record, owner);
    if (own->columns == expected->columns &&
        ((has_codes && !may_be_codes(expected)) || (wants_codes && !may_be_codes(own))))
        fail("%s: holds %s, but %s is of %s", reader_name(reader),
             has_codes ? "codes" : kind_of(own), owner, has_codes ? kind_of(expected) : "codes");
    reader_expect(reader, expected, owner);
}
