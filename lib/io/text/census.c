#include "io/text/census.h"

#include "base/memory.h"
#include "io/text/fields.h"

struct census *census_take(struct sample sample, struct dialect dialect)
{
    struct census *columns = allocate_zeroed(dialect.width, sizeof *columns);
    for (size_t i = 0; i < sample.count; i++) {
        const struct bytes line = sample_text(sample, i);
        if (fields_count(line, dialect.separator) != dialect.width)
            continue;
        struct fields fields = fields_of(line, dialect.separator);
        struct census *column = columns;
        for (struct field field; fields_next(&fields, &field); column++) {
            double value;
            const enum cell cell = cell_read(field.text, dialect.mark, &value);
            if (cell == CELL_MISSING || cell == CELL_INFINITE)
                column->others++;
            else if (cell != CELL_TEXT && cell != CELL_EMPTY)
                column->numbers++;
            else if (cell == CELL_TEXT &&
                     !(column == columns && column->numbers && *line.data == '#'))
                column->texts++;
        }
    }
    return columns;
}
