#include "io/pnm/pnm.h"

#include <ctype.h>
#include <stdio.h>

enum { LOOK_AHEAD = 4096 };

struct cursor {
    struct source *source;
    size_t at;
};

static int current(const struct cursor *cursor)
{
    const struct bytes ahead = source_peek(cursor->source, cursor->at + 1);
    return cursor->at < ahead.size && cursor->at < LOOK_AHEAD
               ? (unsigned char)ahead.data[cursor->at]
               : EOF;
}

static void pass_gap(struct cursor *cursor)
{
    for (bool comment = false; current(cursor) != EOF; cursor->at++) {
        const int c = current(cursor);
        comment = c == '#' || (comment && c != '\n' && c != '\r');
        if (!comment && !isspace(c))
            return;
    }
}

/* Passes a whole number and returns true, also at the end: a cut-off header is still a header. */
static bool pass_number(struct cursor *cursor)
{
    pass_gap(cursor);
    while (isdigit(current(cursor)))
        cursor->at++;
    const int c = current(cursor);
    return c == EOF || c == '#' || isspace(c);
}

/* The words of the line at the cursor; 0 if it is not text. */
static size_t pass_line(struct cursor *cursor)
{
    size_t words = 0;
    for (int before = ' ', c; (c = current(cursor)) != EOF; before = c) {
        cursor->at++;
        if (c == '\n')
            break;
        if (!isprint(c) && !isspace(c))
            return 0;
        words += isspace(before) && !isspace(c);
    }
    return words;
}

/* "P5 3 4 5" and then "P6 1 2 3" are labelled rows, though the first would pass for a header. */
static bool is_labelled_table(struct source *source)
{
    struct cursor cursor = {source, 0};
    const size_t words = pass_line(&cursor);
    return words >= 4 && isalpha(current(&cursor)) && pass_line(&cursor) == words;
}

bool pnm_recognise(struct source *source)
{
    const struct bytes start = source_peek(source, 3);
    if (start.size < 2 || start.data[0] != 'P' || start.data[1] < '1' || start.data[1] > '7')
        return false;
    if (start.size > 2 && !isspace((unsigned char)start.data[2]) && start.data[2] != '#')
        return false;
    const char magic = start.data[1];
    struct cursor cursor = {source, 2};
    if (magic == '7') {
        const bool alone = current(&cursor) == '\n' || current(&cursor) == '\r';
        pass_gap(&cursor);
        return current(&cursor) == EOF || (alone && isupper(current(&cursor)));
    }
    for (int fields = magic == '1' || magic == '4' ? 2 : 3; fields > 0; fields--)
        if (!pass_number(&cursor))
            return false;
    if (magic > '3')
        return !is_labelled_table(source);
    pass_gap(&cursor);
    return !isalpha(current(&cursor)) && !is_labelled_table(source);
}
