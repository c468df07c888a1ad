#include "io/stored.h"

#include "base/memory.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

struct description stored_describe(const struct stored_kind *kind, const struct description *space,
                                   size_t rows)
{
    struct description description = description_of_space(space);
    description.label_count = COUNT_OF(kind->label_names);
    description.label_names = kind->label_names;
    description.declared_rows = rows;
    snprintf(description.record.kind, sizeof description.record.kind, "%s", kind->word);
    record_set_count(&description.record, "version", kind->version);
    return description;
}

void stored_put(struct writer *writer, const char *part, struct matrix rows, const double *numbers)
{
    struct arena strings = {0};
    const char **labels = arena_allocate(&strings, 2 * rows.rows, sizeof *labels);
    for (size_t i = 0; i < rows.rows; i++) {
        char text[NUMBER_LONGEST];
        const char *end =
            number_write(text, numbers ? numbers[i] : (double)(i + 1), NUMBER_SHORTEST_FORM);
        labels[2 * i] = part;
        labels[2 * i + 1] = arena_text(&strings, text, (size_t)(end - text));
    }
    writer_put(writer, (struct rows){.values = rows, .labels = labels});
    arena_clear(&strings);
}

void stored_check(const struct stored_kind *kind, const struct decoder *decoder)
{
    const struct description *description = &decoder->description;
    if (!record_is(&description->record, kind->word))
        input_fail(decoder, 0, "is not %s%s%s", kind->title,
                   *description->record.kind ? ": it holds " : "", description->record.kind);
    const size_t version = record_count(&description->record, "version", decoder->source->name);
    if (version != kind->version)
        input_fail(decoder, 0, "is in version %zu of its format, and this release reads %zu",
                   version, kind->version);
    if (!description->declared_rows || description->label_count != COUNT_OF(kind->label_names))
        input_fail(decoder, 0, "has lost its count= or its labels");
}

struct part {
    const char *name;
    struct matrix_buffer values, numbers;
};

static void gather(struct part *part, const struct decoder *decoder, struct rows block)
{
    const size_t done = part->values.matrix.rows;
    const size_t count = block.values.rows;
    matrix_buffer_shape(&part->values, done + count, block.values.columns, ELEMENT_F64);
    matrix_buffer_shape(&part->numbers, done + count, 1, ELEMENT_F64);
    matrix_copy(matrix_rows(part->values.matrix, done, count), block.values);
    for (size_t i = 0; i < count; i++) {
        const char *const *labels = block.labels + 2 * i;
        if (strcmp(labels[0], part->name) != 0 ||
            !number_parse(labels[1], matrix_reals(part->numbers.matrix, done + i)))
            input_fail(decoder, 0, "is damaged: it has a row '%s %s' where '%s' belongs", labels[0],
                       labels[1], part->name);
    }
}

static struct matrix hand_over(struct part *part, double **numbers)
{
    if (numbers)
        *numbers = part->numbers.matrix.data;
    else
        matrix_buffer_free(&part->numbers);
    return part->values.matrix;
}

/* Memory grows with the rows that come, not with the count that the file claims. */
struct matrix stored_get(struct decoder *decoder, const char *part, size_t count, double **numbers)
{
    const size_t columns = decoder->description.columns;
    const size_t step = matrix_block_rows(columns, ELEMENT_F64);
    struct part gathered = {.name = part};
    while (gathered.values.matrix.rows < count) {
        struct rows block;
        if (!decoder->read(decoder, size_min(count - gathered.values.matrix.rows, step), &block) ||
            block.values.columns != columns || decoder->description.label_count != 2)
            input_fail(decoder, 0, "is cut short: a row '%s' is missing", part);
        gather(&gathered, decoder, block);
    }
    return hand_over(&gathered, numbers);
}

struct matrix stored_take(const struct decoder *decoder, const char *part, struct rows block,
                          double **numbers)
{
    struct part gathered = {.name = part};
    gather(&gathered, decoder, block);
    return hand_over(&gathered, numbers);
}
