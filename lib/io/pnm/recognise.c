#include "io/pnm/pnm.h"

#include "io/text/bytes.h"

#include <ctype.h>
#include <stdio.h>

enum { LOOK_AHEAD = 1 << 20 };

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
static bool pass_number(struct cursor *cursor, double *value)
{
    pass_gap(cursor);
    for (*value = 0; isdigit(current(cursor)); cursor->at++)
        *value = 10 * *value + (current(cursor) - '0');
    const int c = current(cursor);
    return c == EOF || c == '#' || isspace(c);
}

/* The words, or else the characters, up to the end of the line; 0 if it is not text. */
static size_t pass_line(struct cursor *cursor, bool by_word)
{
    size_t count = 0;
    for (int before = ' ', c; (c = current(cursor)) != EOF; before = c) {
        cursor->at++;
        if (c == '\n')
            break;
        if (!isprint(c) && !isspace(c))
            return 0;
        count += (isspace(before) || !by_word) && !isspace(c);
    }
    return count;
}

/* "P5 3 4 5" and then "P6 1 2 3" are labelled rows, though the first would pass for a header. */
static bool is_labelled_table(struct source *source)
{
    struct cursor cursor = {source, 0};
    const size_t words = pass_line(&cursor, true);
    return words >= 3 && isalpha(current(&cursor)) && pass_line(&cursor, true) == words;
}

static bool begins_pam(struct cursor cursor)
{
    const bool alone = current(&cursor) == '\n' || current(&cursor) == '\r';
    pass_gap(&cursor);
    return current(&cursor) == EOF || (alone && isupper(current(&cursor)));
}

bool pnm_recognise(struct source *source)
{
    struct cursor cursor = {source, bytes_order_mark(source_peek(source, 3))};
    const int letter = current(&cursor);
    cursor.at++;
    const int magic = current(&cursor);
    cursor.at++;
    const int after = letter == 'P' ? current(&cursor) : 0;
    if (magic < '1' || magic > '7' || (after != EOF && !isspace(after) && after != '#'))
        return false;
    if (magic == '7')
        return begins_pam(cursor);
    double width;
    double height;
    double maxval;
    if (!pass_number(&cursor, &width) || !pass_number(&cursor, &height) ||
        (magic != '1' && magic != '4' && !pass_number(&cursor, &maxval)))
        return false;
    if (magic > '3')
        return !is_labelled_table(source);
    pass_gap(&cursor);
    if (isalpha(current(&cursor)))
        return false;
    /* Plain images typed one a line look like a table too, but each line is a whole image. */
    const double samples = width * height * (magic == '3' ? 3 : 1);
    return (double)pass_line(&cursor, magic != '1') == samples || !is_labelled_table(source);
}
