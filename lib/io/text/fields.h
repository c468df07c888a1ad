/* A line cut into its fields. */
#ifndef IO_TEXT_FIELDS_H
#define IO_TEXT_FIELDS_H

#include "base/arena.h"
#include "io/source.h"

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

size_t fields_count(struct bytes line, char separator);

/* Writes the field as a string of at most its own size, with its escapes undone. */
char *field_label(char *out, struct field field, char separator);
const char *field_name(struct arena *arena, struct field field, char separator);

/* For %.*s in messages, which quote only the start of a long field. */
#define QUOTED(bytes) (int)((bytes).size < 40 ? (bytes).size : 40), (bytes).data

bool bytes_begin(struct bytes text, const char *start);
bool bytes_equal(struct bytes text, const char *string);
bool bytes_same(struct bytes a, struct bytes b);

/* Whether it is one of a NULL-ended list, in any case. */
bool bytes_among(struct bytes text, const char *const *words);

/* Without spaces, tabs and no-break spaces at either end. */
struct bytes bytes_trimmed(struct bytes text);

static inline struct bytes bytes_after(struct bytes text, size_t count)
{
    return (struct bytes){text.data + count, text.size - count};
}

#endif
