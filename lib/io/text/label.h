/* Labels and names as they stand in a file. */
#ifndef IO_TEXT_LABEL_H
#define IO_TEXT_LABEL_H

#include <stdbool.h>
#include <stddef.h>

/* The most bytes that either escape writes for a label of this length. */
static inline size_t label_longest(size_t length)
{
    return 3 * length + 3;
}

/*
 * One word for matrix text: white space, control characters, # and quotes become %XX, and so does
 * a % that would read as an escape. The empty label is %00. Returns the end; writes no NUL.
 */
char *label_escape(char *out, const char *label);

/* Undoes that in place. */
void label_unescape(char *word);

/* One CSV field, which a spreadsheet takes as text: a would-be formula gets a leading '. */
char *label_quote_csv(char *out, const char *label);

/* Whether a field begins with that '. */
bool label_is_protected(const char *field);

#endif
