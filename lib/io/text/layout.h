/* What each field of a row is for. */
#ifndef IO_TEXT_LAYOUT_H
#define IO_TEXT_LAYOUT_H

#include "io/text/dialect.h"
#include "io/text/heading.h"
#include "io/text/selection.h"

/* Start from zero. */
struct layout {
    struct dialect dialect;
    uint8_t *roles;     /* an enum role for each field */
    const char **names; /* for each field, or NULL */
    struct description description;
    size_t run_start;     /* the field of the first number */
    bool numbers_last;    /* all fields from there on are numbers */
    bool declared;        /* by a ## line, and not guessed */
    bool infinities;      /* count as numbers */
    struct bytes header;  /* its line, which recurs where files were joined */
    size_t guessed_line;  /* a first row that might have been meant as a header, or 0 */
    const char *notes[2]; /* of the guess, to be shown once rows have borne it out */
    struct arena strings;
};

/* Whether the heading says what this first row holds. */
bool layout_is_declared(const struct heading *heading, struct bytes row);

void layout_declare(struct layout *layout, const struct heading *heading, const char *file,
                    const struct input_settings *settings);

/* The field of one of the labels that a ## line declares. */
static inline size_t layout_label_field(const struct description *rows, size_t label)
{
    return label + rows->trailing_labels < rows->label_count ? label : label + rows->columns;
}

/* Whether a comment lists the layout's names in another order, as after cat of two tables. */
bool layout_is_renamed(const struct layout *layout, struct bytes comment);

/* The steps of making one. It begins with every field a number. */
void layout_begin(struct layout *layout, struct dialect dialect);
void layout_take_names(struct layout *layout, struct bytes line, char separator);
void layout_take_comment_names(struct layout *layout, const struct heading *heading);

/* Keeps what still fits of the declared description. `label_names`, if any, has one a field. */
void layout_describe(struct layout *layout, const struct description *declared,
                     const char *const *label_names);

void layout_free(struct layout *layout);

#endif
