/* A line cut into its fields. */
#ifndef IO_TEXT_FIELDS_H
#define IO_TEXT_FIELDS_H

#include "base/arena.h"
#include "base/number.h"
#include "io/text/bytes.h"

#include <math.h>

/* As a separator, a space stands for any run of spaces and tabs. */
enum { SEPARATOR_BLANKS = ' ' };

/* Without the spaces and quotes around it. */
struct field {
    struct bytes text;
    bool quoted;
    bool unclosed; /* its quote never ends */
};

struct fields {
    const char *at, *end;
    char separator;
    bool done;
};

static inline struct fields fields_of(struct bytes line, char separator)
{
    return (struct fields){line.data, line.data + line.size, separator, false};
}

/* False after the last. Between blanks, a word that begins with # begins a comment. */
bool fields_next(struct fields *fields, struct field *field);

/* Moves on from a field that ends at `stop`. */
static inline void fields_pass(struct fields *fields, const char *stop)
{
    fields->done = stop == fields->end;
    fields->at = stop + !fields->done;
}

/* Nearly every number is plain and ends at a separator, and needs no search for its end. */
static inline bool fields_take_number(struct fields *fields, double *value)
{
    const char *stop = number_read(fields->at, fields->end, value);
    if (!stop || !isfinite(*value) || (stop < fields->end && *stop != fields->separator))
        return false;
    fields_pass(fields, stop);
    return true;
}

size_t fields_count(struct bytes line, char separator);

/* Writes the field as a string of at most its own size, with its escapes undone. */
char *field_label(char *out, struct field field, char separator);
const char *field_name(struct arena *arena, struct field field, char separator);

#endif
