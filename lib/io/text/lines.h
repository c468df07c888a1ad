/* The lines of a text, looked at ahead of their use. They end in LF, CR LF or a lone CR. */
#ifndef IO_TEXT_LINES_H
#define IO_TEXT_LINES_H

#include "base/report.h"
#include "io/source.h"

enum { LINE_LONGEST = 64 << 20 };

/* Without its line end. A quoted field may span several lines of the file; this is all of them. */
struct line {
    size_t offset, length; /* from the first unused byte of the source */
    size_t number;         /* from 1 */
    bool unended;          /* the last of the file, with no line end */
};

struct lines {
    struct source *source;
    const char *text;      /* what offsets count from; it moves with each lines_next */
    size_t offset, passed; /* of the next line, and the count of lines before it */
    size_t longest;
    char ending;
    bool always_ended; /* as in our own format, where a line with no end has been cut off */
    bool had_remnants; /* of our ## lines, so that the first row may be what is left of the names */
    bool quotes;       /* whether a line end between quotes belongs to a field */
};

struct line_list {
    struct line *items;
    size_t count, capacity;
};

struct lines lines_open(struct source *source);

/* False at the end. Binary data, and a line past `longest`, are refused. */
bool lines_next(struct lines *lines, struct line *line);

/* Makes `line` the next again. */
void lines_rewind(struct lines *lines, struct line line);

/* Uses up the lines before the next one, which voids their offsets. */
void lines_release(struct lines *lines);

static inline struct bytes lines_text(const struct lines *lines, struct line line)
{
    return (struct bytes){lines->text + line.offset, line.length};
}

static inline bool lines_is_cut_off(const struct lines *lines, struct line line)
{
    return line.unended && lines->always_ended;
}

/* Fails with the name of the file and the number of the line, and of the field unless it is 0. */
_Noreturn void lines_fail(const struct lines *lines, size_t number, size_t field,
                          const char *format, ...) PRINTF_LIKE(4, 5);

void lines_refuse_binary(const struct lines *lines, struct bytes text, size_t number);

void line_list_add(struct line_list *list, struct line line);

#endif
