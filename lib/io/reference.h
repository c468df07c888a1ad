/* An input that is held whole, for a stream to meet: training rows, a basis, a matrix. */
#ifndef IO_REFERENCE_H
#define IO_REFERENCE_H

#include "io/reader.h"

/* It owns everything in it. Rows that hold only bytes are kept as bytes, whatever their format. */
struct reference {
    const char *name;
    struct description description;
    struct rows rows;
    struct rows_buffer buffer;
    struct arena strings;
};

/* Reads all that is left of `reader`, and closes it. */
struct reference reference_take(struct reader *reader);

/* The same for a file that the options are not about. Refuses a stored file, such as a model. */
struct reference reference_load(const char *path);

/* The first label of each row, as names of columns; NULL unless all are there and differ. */
const char *const *reference_row_names(struct reference *reference);

void reference_free(struct reference *reference);

/* reader_expect, which also refuses codes of another model or coding, and codes for pictures. */
void reference_expect(struct reader *reader, const struct description *expected, const char *owner);

#endif
