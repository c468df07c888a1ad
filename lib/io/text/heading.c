#include "io/text/heading.h"

#include "base/memory.h"
#include "io/text/fields.h"
#include "io/text/metadata.h"

#include <ctype.h>
#include <string.h>

static bool consists_of(struct bytes text, const char *characters)
{
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] || !strchr(characters, text.data[i]))
            return false;
    return true;
}

/* The rule below a typed header, and the fence around a table that was copied from Markdown. */
static bool is_ornament(struct bytes text)
{
    if (bytes_begin(text, "```"))
        return consists_of(text, "`abcdefghijklmnopqrstuvwxyz");
    return consists_of(text, "-=+|: \t") &&
           (memmem(text.data, text.size, "---", 3) || memmem(text.data, text.size, "===", 3));
}

enum line_kind line_kind(struct bytes line)
{
    if (line.size && isalnum((unsigned char)line.data[line.size > 1 && *line.data == '-']))
        return LINE_ROW;
    const struct bytes text = bytes_trimmed(line);
    if (bytes_begin(text, "#")) {
        if (metadata_kind(line) != METADATA_NONE)
            return LINE_METADATA;
        const bool spaced = text.size == 1 || text.data[1] == ' ' || text.data[1] == '#';
        return !spaced && (memchr(text.data, ',', text.size) || memchr(text.data, ';', text.size) ||
                           memchr(text.data, '\t', text.size))
                   ? LINE_HASHED
                   : LINE_COMMENT;
    }
    return consists_of(text, ",;\t \"") || is_ornament(text) ? LINE_EMPTY : LINE_ROW;
}

static void add_comment(struct heading *heading, struct bytes line)
{
    const struct bytes text = bytes_after(bytes_trimmed(line), 1);
    if (text.size == 0 || *text.data == '#')
        return;
    if (heading->comment_count == HEADING_MOST_COMMENTS) {
        free((char *)heading->comments[0].data);
        memmove(heading->comments, heading->comments + 1,
                --heading->comment_count * sizeof *heading->comments);
    }
    char *copy = memcpy(allocate(text.size, 1), text.data, text.size);
    heading->comments[heading->comment_count++] = (struct bytes){copy, text.size};
}

static void add_rows(struct heading *heading, struct lines *lines, struct line line)
{
    struct arena strings = {0};
    const struct description rows = metadata_read_rows(lines, line, &strings);
    const struct description *other = &heading->rows;
    if (heading->rows_line &&
        (rows.columns != other->columns || rows.label_count != other->label_count ||
         rows.trailing_labels != other->trailing_labels || !shape_equal(rows.shape, other->shape) ||
         rows.pixels.maxval != other->pixels.maxval || !record_equal(&rows.record, &other->record)))
        lines_fail(lines, line.number, 0,
                   "contradicts line %zu, with no rows between; were two outputs sorted together?",
                   heading->rows_line);
    arena_clear(&heading->strings);
    heading->strings = strings;
    heading->rows = rows;
    heading->rows_line = line.number;
    lines->longest = LINE_LONGEST + size_multiply(rows.columns, sizeof "-1.2345678901234567e-308");
}

static void add_metadata(struct heading *heading, struct lines *lines, struct line line)
{
    const enum metadata_kind kind = metadata_kind(lines_text(lines, line));
    heading->ours = true;
    if (kind == METADATA_VERSION) {
        metadata_read_version(lines, line);
    } else if (kind == METADATA_ROWS) {
        add_rows(heading, lines, line);
    } else {
        const struct grid grid = metadata_read_grid(lines, line);
        heading->grids_differ |= heading->has_grid && !grid_equal(grid, heading->grid);
        heading->has_grid = true;
        heading->grid = grid;
    }
}

static bool take_separator(struct heading *heading, struct bytes line)
{
    const size_t at = strlen("sep=");
    if (line.size != at + 1 || !bytes_begin(line, "sep=") || !strchr(",;\t|", line.data[at]))
        return false;
    heading->separator = line.data[at];
    return true;
}

bool heading_read(struct heading *heading, struct lines *lines, struct line *row)
{
    heading_free(heading);
    for (lines_release(lines); lines_next(lines, row); lines_release(lines)) {
        const struct bytes text = lines_text(lines, *row);
        const enum line_kind kind = line_kind(text);
        lines_refuse_binary(lines, text, row->number);
        lines->always_ended |= kind == LINE_METADATA;
        if (lines_is_cut_off(lines, *row))
            lines_fail(lines, row->number, 0, "is cut off: it has no newline");
        if (kind == LINE_METADATA) {
            add_metadata(heading, lines, *row);
        } else if (kind == LINE_COMMENT || (kind == LINE_HASHED && heading->ours)) {
            heading->truncated |= bytes_equal(text, "## eigenpnm matrix");
            add_comment(heading, text);
        } else if (kind != LINE_EMPTY && !take_separator(heading, text)) {
            lines_rewind(lines, *row);
            return true;
        }
    }
    return false;
}

void heading_free(struct heading *heading)
{
    for (size_t i = 0; i < heading->comment_count; i++)
        free((char *)heading->comments[i].data);
    arena_clear(&heading->strings);
    *heading = (struct heading){0};
}
