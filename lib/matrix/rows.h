/* What travels between filters: a description, then blocks of labelled rows. */
#ifndef MATRIX_ROWS_H
#define MATRIX_ROWS_H

#include "base/arena.h"
#include "matrix/geometry.h"
#include "matrix/labels.h"
#include "matrix/matrix.h"

enum { RECORD_MOST_FIELDS = 12, RECORD_LONGEST_WORD = 32 };

/* What rows are beyond their numbers: codes of some model, a model, a key. */
struct record {
    char kind[RECORD_LONGEST_WORD]; /* empty for ordinary rows */
    size_t count;
    struct {
        char name[RECORD_LONGEST_WORD], value[RECORD_LONGEST_WORD];
    } fields[RECORD_MOST_FIELDS];
};

/* What all rows of a stream share. It borrows its strings. Zero means "none" in every field. */
struct description {
    size_t columns;           /* of numbers */
    const char *const *names; /* of those columns */
    size_t label_count;
    const char *const *label_names;
    size_t trailing_labels; /* how many of the labels are written after the numbers */
    struct shape shape;
    struct pixel_format pixels;
    bool is_signed; /* residuals, components and codes: zero is drawn as mid-grey */
    bool scanlines; /* images that are stored as numbers, a row for each line of each */
    struct record record;
    size_t declared_rows; /* a stored file with any other count is refused */
};

/* A block borrows everything from whoever made it, until their next block. */
struct rows {
    struct matrix values;
    const char *const *labels; /* label_count for each row, row after row */
    struct grid grid;
};

/* The grids of a whole stream: each is that of the rows up to its `end`. */
struct grid_runs {
    size_t count;
    struct grid_run {
        size_t end;
        struct grid grid;
    } * list;
};

/* The same rows with other numbers: labels and the grid pass through every map. */
static inline struct rows rows_with(struct rows block, struct matrix values)
{
    block.values = values;
    return block;
}

/* Describes what a map makes of `from`: new columns, under the same labels. */
struct description description_mapped(const struct description *from, size_t columns,
                                      const char *const *names);

/* Describes unlabelled rows that lie in the space of `from`, such as its mean. */
struct description description_of_space(const struct description *from);

/* Describes rows in the space of `space`, under the labels of `labelled`. */
struct description description_labelled(const struct description *space,
                                        const struct description *labelled);

/* A copy whose strings live in `arena`. */
struct description description_copy(const struct description *from, struct arena *arena);

/* Such as "28x28x1" or "4 columns"; for messages. */
struct shape_text description_text(const struct description *description);

/* Names such as pc3, pc4, ..., counting from `first`. */
const char *const *names_numbered(struct arena *arena, const char *stem, size_t first,
                                  size_t count);

bool record_has(const struct record *record, const char *name);

/* Names and values are words shorter than RECORD_LONGEST_WORD. */
void record_set(struct record *record, const char *name, const char *value);
void record_set_count(struct record *record, const char *name, size_t value);
void record_set_flag(struct record *record, const char *name, bool value);
bool record_is(const struct record *record, const char *kind);
bool record_equal(const struct record *a, const struct record *b);

/* These fail, naming `file`, if the field is missing or bad. */
const char *record_text(const struct record *record, const char *name, const char *file);
size_t record_count(const struct record *record, const char *name, const char *file);
bool record_flag(const struct record *record, const char *name, const char *file);

/* Rows gathered from blocks, with their own copies of the labels. A zeroed buffer is empty. */
struct rows_buffer {
    struct rows rows;
    struct matrix_buffer values;
    const char **labels;
    size_t label_capacity;
    struct arena strings;
};

void rows_buffer_append(struct rows_buffer *buffer, struct rows block, size_t label_count);

/* Empties the buffer, and keeps its storage. */
void rows_buffer_clear(struct rows_buffer *buffer);
void rows_buffer_free(struct rows_buffer *buffer);

/* The type to expect of such rows, by which to size a block. */
enum element description_element(const struct description *description);

#endif
