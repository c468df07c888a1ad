#include "io/text/lines.h"

#include "base/memory.h"
#include "io/text/bytes.h"

#include <string.h>

enum { MOST_QUOTED_LINES = 200, LONG_LINE = 64 * 1024 };

void lines_fail(const struct lines *lines, size_t number, size_t field, const char *format, ...)
{
    const char *name = lines->source->name;
    va_list arguments;
    va_start(arguments, format);
    fail_at(field ? text_format("%s: line %zu, field %zu", name, number, field)
                  : text_format("%s: line %zu", name, number),
            format, arguments);
}

void lines_refuse_binary(const struct lines *lines, struct bytes text, size_t number)
{
    if (memchr(text.data, '\0', text.size))
        lines_fail(lines, number, 0, "is binary data: not a PNM image, a .npy array or a table");
}

/* The byte at `offset`, or -1 past the end. */
static int byte_at(struct source *source, size_t offset)
{
    const struct bytes ahead = source_peek(source, offset + 1);
    return offset < ahead.size ? (unsigned char)ahead.data[offset] : -1;
}

/* The first line end decides. CRs before an LF are padding, however many there are. */
static char find_ending(struct source *source)
{
    size_t at = 0;
    int c;
    while ((c = byte_at(source, at)) > 0 && c != '\n' && c != '\r' && at < LINE_LONGEST)
        at++;
    if (c != '\r')
        return '\n';
    while ((c = byte_at(source, at)) == '\r' && at < LINE_LONGEST)
        at++;
    return c == '\n' ? '\n' : '\r';
}

struct lines lines_open(struct source *source)
{
    return (struct lines){
        .source = source,
        .longest = LINE_LONGEST,
        .ending = find_ending(source),
        .quotes = true,
    };
}

/* The offset of the first line end from `from` on, or of the end of the file. */
static size_t find_end(struct lines *lines, size_t from)
{
    for (size_t searched = from;;) {
        const struct bytes ahead = source_peek(lines->source, searched + 1);
        const char *found = memchr(ahead.data + searched, lines->ending, ahead.size - searched);
        const size_t end = found ? (size_t)(found - ahead.data) : ahead.size;
        lines->text = ahead.data;
        if (end - from > LONG_LINE)
            lines_refuse_binary(lines, (struct bytes){ahead.data + from, LONG_LINE},
                                lines->passed + 1);
        if (end - from > lines->longest)
            lines_fail(lines, lines->passed + 1, 0, "is longer than the limit of %zu MiB",
                       lines->longest / MEBIBYTE);
        if (found || end == searched)
            return end;
        searched = end;
    }
}

/* The separator may not be known yet, so a quote opens a field after any that is possible. */
static bool ends_in_quotes(const char *text, const char *end, bool inside)
{
    for (const char *at = text; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        if (inside && at + 1 < end && at[1] == '"')
            at++;
        else
            inside = !inside && (at == text || strchr(",;\t| ", at[-1]));
    }
    return inside;
}

/* Extends a line to where its quote closes. If that is not soon, its fields report the fault. */
static size_t pass_quotation(struct lines *lines, size_t start, size_t end)
{
    if (!ends_in_quotes(lines->text + start, lines->text + end, false) || lines->text[start] == '#')
        return end;
    size_t extra = 0;
    for (size_t at = end; extra < MOST_QUOTED_LINES && byte_at(lines->source, at) >= 0;) {
        const size_t from = at + 1;
        at = find_end(lines, from);
        extra++;
        if (!ends_in_quotes(lines->text + from, lines->text + at, true)) {
            lines->passed += extra;
            return at;
        }
    }
    return end;
}

bool lines_next(struct lines *lines, struct line *line)
{
    size_t start = lines->offset;
    size_t end = find_end(lines, start);
    if (lines->ending == '\r' && start < end && lines->text[start] == '\n')
        start++;
    start += bytes_order_mark((struct bytes){lines->text + start, end - start});
    const size_t number = lines->passed + 1;
    if (lines->quotes)
        end = pass_quotation(lines, start, end);

    const struct bytes ahead = source_peek(lines->source, end + 1);
    const bool unended = end == ahead.size;
    lines->text = ahead.data;
    if (unended && end == start)
        return false;
    lines->offset = end + !unended;
    lines->passed++;
    /* DOS programs end a file with Ctrl-Z. */
    while (end > start && (ahead.data[end - 1] == '\r' || ahead.data[end - 1] == '\x1a'))
        end--;
    *line = (struct line){start, end - start, number, unended};
    if (bytes_begin(lines_text(lines, *line), FAILURE_LINE))
        fail("%s: " FAILURE_MESSAGE, lines->source->name);
    return true;
}

void lines_rewind(struct lines *lines, struct line line)
{
    lines->offset = line.offset;
    lines->passed = line.number - 1;
}

void lines_release(struct lines *lines)
{
    source_skip(lines->source, lines->offset);
    lines->offset = 0;
}

void line_list_add(struct line_list *list, struct line line)
{
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = line;
}
