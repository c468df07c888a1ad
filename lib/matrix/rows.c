#include "matrix/rows.h"

#include "base/counts.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

struct description description_mapped(const struct description *from, size_t columns,
                                      const char *const *names)
{
    return (struct description){
        .columns = columns,
        .names = names,
        .label_count = from->label_count,
        .label_names = from->label_names,
    };
}

struct description description_of_space(const struct description *from)
{
    return (struct description){
        .columns = from->columns,
        .names = from->names,
        .shape = from->shape,
        .pixels = from->pixels,
        .is_signed = from->is_signed,
    };
}

struct description description_labelled(const struct description *space,
                                        const struct description *labelled)
{
    struct description description = description_of_space(space);
    description.label_count = labelled->label_count;
    description.label_names = labelled->label_names;
    return description;
}

struct description description_copy(const struct description *from, struct arena *arena)
{
    struct description copy = *from;
    copy.names = arena_strings(arena, from->names, from->columns);
    copy.label_names = arena_strings(arena, from->label_names, from->label_count);
    return copy;
}

struct shape_text description_text(const struct description *description)
{
    struct shape_text result = shape_text(description->shape);
    if (!description->shape.width)
        snprintf(result.text, sizeof result.text, "%zu column%s", description->columns,
                 plural(description->columns));
    return result;
}

const char *const *names_numbered(struct arena *arena, const char *stem, size_t first, size_t count)
{
    const char **names = arena_allocate(arena, count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        char *name = text_format("%s%zu", stem, first + i);
        names[i] = arena_string(arena, name);
        free(name);
    }
    return names;
}

static size_t field_index(const struct record *record, const char *name)
{
    size_t i = 0;
    while (i < record->count && strcmp(record->fields[i].name, name) != 0)
        i++;
    return i;
}

bool record_has(const struct record *record, const char *name)
{
    return field_index(record, name) < record->count;
}

void record_set(struct record *record, const char *name, const char *value)
{
    const size_t i = field_index(record, name);
    if (i == RECORD_MOST_FIELDS || strlen(name) >= RECORD_LONGEST_WORD ||
        strlen(value) >= RECORD_LONGEST_WORD)
        fail("no room for the field %s=%s", name, value);
    snprintf(record->fields[i].name, RECORD_LONGEST_WORD, "%s", name);
    snprintf(record->fields[i].value, RECORD_LONGEST_WORD, "%s", value);
    record->count = size_max(record->count, i + 1);
}

void record_set_count(struct record *record, const char *name, size_t value)
{
    char text[RECORD_LONGEST_WORD];
    snprintf(text, sizeof text, "%zu", value);
    record_set(record, name, text);
}

void record_set_flag(struct record *record, const char *name, bool value)
{
    record_set(record, name, value ? "yes" : "no");
}

bool record_is(const struct record *record, const char *kind)
{
    return strcmp(record->kind, kind) == 0;
}

bool record_equal(const struct record *a, const struct record *b)
{
    bool equal = record_is(a, b->kind) && a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        const size_t j = field_index(b, a->fields[i].name);
        equal = j < b->count && strcmp(a->fields[i].value, b->fields[j].value) == 0;
    }
    return equal;
}

const char *record_text(const struct record *record, const char *name, const char *file)
{
    const size_t i = field_index(record, name);
    if (i == record->count)
        fail("%s: the ## line of this %s has no %s=", file, record->kind, name);
    return record->fields[i].value;
}

size_t record_count(const struct record *record, const char *name, const char *file)
{
    const char *text = record_text(record, name, file);
    size_t count;
    if (!counts_parse_one(text, &count))
        fail("%s: %s=%s is not a whole number", file, name, text);
    return count;
}

bool record_flag(const struct record *record, const char *name, const char *file)
{
    const char *text = record_text(record, name, file);
    if (strcmp(text, "yes") != 0 && strcmp(text, "no") != 0)
        fail("%s: %s=%s is neither yes nor no", file, name, text);
    return *text == 'y';
}

void rows_buffer_append(struct rows_buffer *buffer, struct rows block, size_t label_count)
{
    const size_t held = buffer->rows.values.rows * label_count;
    const size_t added = block.values.rows * label_count;
    buffer->labels =
        reserve(buffer->labels, &buffer->label_capacity, held + added, sizeof *buffer->labels);
    for (size_t i = 0; i < added; i++)
        buffer->labels[held + i] = arena_string(&buffer->strings, block.labels[i]);
    matrix_buffer_append(&buffer->values, block.values);
    buffer->rows = (struct rows){buffer->values.matrix, buffer->labels, block.grid};
}

void rows_buffer_clear(struct rows_buffer *buffer)
{
    buffer->rows.values.rows = buffer->values.matrix.rows = 0;
    arena_clear(&buffer->strings);
}

void rows_buffer_free(struct rows_buffer *buffer)
{
    matrix_buffer_free(&buffer->values);
    arena_clear(&buffer->strings);
    free(buffer->labels);
    *buffer = (struct rows_buffer){0};
}

enum element description_element(const struct description *description)
{
    const unsigned maxval = description->pixels.maxval;
    return maxval && maxval <= UINT8_MAX && description->shape.width ? ELEMENT_U8 : ELEMENT_F64;
}
