#include "io/text/row.h"

#include "base/memory.h"
#include "io/text/samples.h"
#include "io/text/wide.h"

#include <ctype.h>
#include <string.h>

/* A field that is not a number. Each label is written at its own place in the row's text. */
static bool take_other(const struct layout *layout, enum role role, struct bytes line,
                       struct field field, const struct row *row, size_t *labels)
{
    if (role == ROLE_LABEL)
        row->labels[(*labels)++] = field_label(row->label_text + (field.text.data - line.data),
                                               field, layout->dialect.separator);
    if (role == ROLE_PADDING)
        return field.text.size == 0;
    return !field.unclosed && !memchr(field.text.data, '\0', field.text.size);
}

/* Takes the fields before the first number, and gives the rest of the line. */
static bool take_leading(const struct layout *layout, struct bytes line, const struct row *row,
                         struct bytes *rest)
{
    struct fields fields = fields_of(line, layout->dialect.separator);
    struct field field;
    for (size_t i = 0, labels = 0; i < layout->run_start; i++)
        if (!fields_next(&fields, &field) ||
            !take_other(layout, layout->roles[i], line, field, row, &labels))
            return false;
    *rest = bytes_after(line, (size_t)(fields.at - line.data));
    return true;
}

enum row_verdict row_read_bytes(const struct layout *layout, struct bytes line, struct row *row)
{
    const unsigned maxval = layout->description.pixels.maxval;
    struct bytes rest;
    const bool good = take_leading(layout, line, row, &rest) &&
                      samples_read(rest, layout->dialect.separator,
                                   (uint8_t)(maxval ? size_min(maxval, UINT8_MAX) : UINT8_MAX),
                                   row->values, layout->description.columns);
    return good ? ROW_GOOD : ROW_NOT_BYTES;
}

static bool read_wide(const struct layout *layout, struct bytes line, const struct row *row)
{
    struct bytes rest;
    return line.size >= WIDE_LEAST_BYTES && layout->numbers_last &&
           layout->dialect.mark != MARK_COMMA && take_leading(layout, line, row, &rest) &&
           wide_read(rest, layout->dialect.separator, row->values, layout->description.columns);
}

/* As fields_take_number, on a copy with a point for the comma. */
static bool take_comma_number(struct fields *fields, double *value)
{
    char copy[NUMBER_LONGEST];
    size_t size = 0;
    for (const char *at = fields->at; at < fields->end && *at != fields->separator; at++) {
        if (size == sizeof copy || *at == '.')
            return false;
        copy[size++] = (char)(*at == ',' ? '.' : *at);
    }
    if (size == 0 || number_read(copy, copy + size, value) != copy + size || !isfinite(*value))
        return false;
    fields_pass(fields, fields->at + size);
    return true;
}

/* Spreadsheets leave separators after the last field of some rows. */
static bool only_padding_left(struct fields fields)
{
    for (struct field field; fields_next(&fields, &field);)
        if (field.text.size)
            return false;
    return true;
}

static enum cell read_cell(const struct layout *layout, struct bytes text, double *value)
{
    const enum cell cell = cell_read(text, layout->dialect.mark, value);
    return cell == CELL_INFINITE && layout->infinities ? CELL_NUMBER : cell;
}

enum row_verdict row_read_reals(const struct layout *layout, struct bytes line, struct row *row)
{
    if (read_wide(layout, line, row))
        return ROW_GOOD;
    const enum decimal_mark mark = layout->dialect.mark;
    struct fields fields = fields_of(line, layout->dialect.separator);
    enum row_verdict verdict = ROW_GOOD;
    double *value = row->values;
    for (size_t i = 0, labels = 0; i < layout->dialect.width; i++) {
        const enum role role = layout->roles[i];
        if (role == ROLE_NUMBER && (mark == MARK_COMMA ? take_comma_number(&fields, value)
                                                       : fields_take_number(&fields, value))) {
            value++;
            continue;
        }
        struct field field;
        if (!fields_next(&fields, &field)) {
            if (role == ROLE_PADDING)
                continue;
            return ROW_BAD_WIDTH;
        }
        const enum cell cell = role == ROLE_NUMBER ? read_cell(layout, field.text, value++)
                               : take_other(layout, role, line, field, row, &labels) ? CELL_NUMBER
                                                                                     : CELL_TEXT;
        const bool missing = cell == CELL_EMPTY || cell == CELL_MISSING;
        if (cell == CELL_NUMBER || (missing && verdict == ROW_INCOMPLETE))
            continue;
        row->place = i;
        row->field = field;
        if (!missing)
            return ROW_BAD_CELL;
        verdict = ROW_INCOMPLETE;
    }
    return only_padding_left(fields) ? verdict : ROW_BAD_WIDTH;
}

static char *fault_of_cell(const struct layout *layout, const struct row *row, bool first)
{
    const struct bytes text = row->field.text;
    const char *header = first ? "; if this line is a header, give --header yes" : "";
    double value;
    if (row->field.unclosed)
        return text_format("has a quote that is not closed");
    if (layout->roles[row->place] == ROLE_PADDING)
        return text_format("'%.*s' is in a column that is empty above; --drop %zu leaves it out",
                           QUOTED(text), row->place + 1);
    switch (cell_read(text, layout->dialect.mark, &value)) {
    case CELL_EMPTY:
        return text_format("is empty; --missing drop skips such rows%s", header);
    case CELL_MISSING:
        return text_format("'%.*s' is a missing value; --missing drop skips such rows%s",
                           QUOTED(text), header);
    case CELL_INFINITE:
        return text_format("'%.*s' is not a finite number in the range of a double", QUOTED(text));
    case CELL_MEASURE:
        return text_format("'%.*s' has a unit; remove it, or give --label-columns %zu",
                           QUOTED(text), row->place + 1);
    case CELL_AMBIGUOUS:
        return text_format("the comma of '%.*s' could mark decimals or thousands; save the table "
                           "with decimal points and no thousands separators",
                           QUOTED(text));
    default:
        return text_format("'%.*s' is not a number; if the column holds labels, give "
                           "--label-columns %zu%s",
                           QUOTED(text), row->place + 1, header);
    }
}

void row_fail(const struct layout *layout, const struct lines *lines, struct line line,
              enum row_verdict verdict, const struct row *row)
{
    const struct bytes text = lines_text(lines, line);
    const size_t count = dialect_fields(layout->dialect, text);
    lines_refuse_binary(lines, text, line.number);
    if (lines->had_remnants && (verdict == ROW_BAD_WIDTH || isalpha((unsigned char)*text.data)))
        lines_fail(lines, line.number, 0, "is no row; take columns only after grep -v '^#'");
    if (verdict == ROW_BAD_WIDTH || (count != layout->dialect.width && !row->field.unclosed))
        lines_fail(lines, line.number, 0, "has %zu field%s, but %s %zu", count, plural(count),
                   layout->declared ? "the ## line declares" : "other rows have",
                   layout->dialect.width);
    const char *name = layout->names ? layout->names[row->place] : "";
    lines_fail(lines, line.number, row->place + 1, "%s%.40s%s%s", *name ? "column " : "", name,
               *name ? ": " : "", fault_of_cell(layout, row, line.number == layout->guessed_line));
}
