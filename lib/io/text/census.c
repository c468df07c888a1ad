#include "io/text/census.h"

#include "base/memory.h"
#include "io/text/fields.h"

#include <math.h>

static void add_cell(struct census *column, struct field field, enum decimal_mark mark)
{
    double value = 0;
    const enum cell cell = cell_read(field.text, mark, &value);

    column->texts |= cell == CELL_TEXT;
    column->filled |= cell != CELL_EMPTY;
    if (!cell_is_numeric(cell) && cell != CELL_MISTYPED && cell != CELL_MEASURE)
        return;
    column->numbers = true;
    const bool point = memchr(field.text.data, '.', field.text.size);
    column->fractions |= value < 0 || value != floor(value);
    column->dotted |= point;
    column->undotted |= !point;
    column->unquoted |= !field.quoted || memchr(field.text.data, ',', field.text.size);
}

struct census *census_take(struct sample sample, struct dialect dialect)
{
    struct census *columns = allocate_zeroed(dialect.width, sizeof *columns);
    for (size_t i = 0; i < sample.count; i++) {
        const struct bytes line = sample_text(sample, i);
        if (dialect_fields(dialect, line) != dialect.width)
            continue;
        struct fields fields = fields_of(line, dialect.separator);
        struct field field;
        for (size_t j = 0; j < dialect.width && fields_next(&fields, &field); j++)
            add_cell(columns + j, field, dialect.mark);
    }
    return columns;
}
