#include "io/text/reading.h"

#include <ctype.h>
#include <math.h>

static void add_value(struct reading *line, double value)
{
    if (line->values == 0)
        line->first = value;
    else if (line->values == 1 && value > line->last)
        line->step = value - line->last;
    else if (value - line->last != line->step)
        line->step = 0;
    line->falls |= line->values && value <= line->last;
    line->fractions |= value != floor(value);
    line->largest = fmax(line->largest, fabs(value));
    line->last = value;
    line->values++;
}

static void add_cell(struct reading *line, struct field field, enum cell cell, double value)
{
    if (cell == CELL_TEXT || cell == CELL_MEASURE) {
        line->words++;
        line->digit_led += isdigit((unsigned char)field.text.data[0]) != 0;
    } else if (cell == CELL_MISSING) {
        ++*(bytes_equal(field.text, "-") ? &line->dashes : &line->gaps);
    } else if (cell != CELL_EMPTY) {
        add_value(line, value);
        line->quoted_values += field.quoted && !memchr(field.text.data, ',', field.text.size);
    }
}

struct reading reading_of(struct bytes text, struct dialect dialect, const struct census *columns)
{
    const size_t width = dialect.width;
    struct reading line = {.fields = dialect_fields(dialect, text)};
    struct fields fields = fields_of(text, dialect.separator);
    size_t column = line.fields + 1 == width;
    for (struct field field; fields_next(&fields, &field); column++) {
        double value = 0;
        const enum cell cell = cell_read(field.text, dialect.mark, &value);
        line.corner = line.corner.text.data ? line.corner : field;
        line.filled += cell != CELL_EMPTY;
        line.numbers += cell_is_numeric(cell);
        line.quoted += field.quoted;
        if (column < width && columns[column].numbers)
            add_cell(&line, field, cell, value);
    }
    return line;
}
