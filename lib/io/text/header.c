#include "io/text/header.h"

#include "base/memory.h"
#include "io/text/census.h"
#include "io/text/fields.h"

#include <ctype.h>

enum { FIRST_YEAR = 1800, LAST_YEAR = 2200 };

/* One line, held against the columns of numbers. */
struct reading {
    size_t fields, filled;
    size_t numbers;       /* anywhere */
    size_t names, values; /* text, and numbers, in columns of numbers */
    size_t digit_led;     /* of those names */
    size_t quoted;        /* of those values */
    bool even;            /* the values rise in equal whole steps */
    double first, last;   /* of the values */
    struct bytes corner;  /* the first field */
};

struct table {
    struct sample sample;
    struct dialect dialect;
    struct census *columns;
};

bool header_names_label(struct bytes name)
{
    static const char *const names[] = {"", "id", "Unnamed: 0", "name", "folder", "label", NULL};
    return bytes_among(name, names);
}

static void add_value(struct reading *reading, double value, double *step)
{
    if (reading->values == 0)
        reading->first = value;
    else if (reading->values == 1)
        *step = value - reading->last;
    reading->even &= reading->values == 0 || (*step >= 1 && value - reading->last == *step);
    reading->last = value;
    reading->values++;
}

static struct reading read_line(const struct table *table, size_t index)
{
    const struct bytes line = sample_text(table->sample, index);
    const size_t width = table->dialect.width;
    struct reading reading = {.fields = fields_count(line, table->dialect.separator), .even = true};
    struct fields fields = fields_of(line, table->dialect.separator);
    size_t column = reading.fields + 1 == width;
    double step = 0;
    for (struct field field; fields_next(&fields, &field); column++) {
        double value = 0;
        const enum cell cell = cell_read(field.text, table->dialect.mark, &value);
        reading.corner = reading.corner.data ? reading.corner : field.text;
        reading.filled += cell != CELL_EMPTY;
        reading.numbers += cell_is_numeric(cell);
        if (column >= width || !table->columns[column].numbers)
            continue;
        if (cell == CELL_TEXT) {
            reading.names++;
            reading.digit_led += isdigit((unsigned char)field.text.data[0]) != 0;
        } else if (cell != CELL_EMPTY && cell != CELL_MISSING) {
            add_value(&reading, value, &step);
            reading.quoted += field.quoted;
        }
    }
    return reading;
}

static bool spans(const struct table *table, const struct reading *line)
{
    return line->fields == table->dialect.width || line->fields + 1 == table->dialect.width;
}

/* Words above the numbers. One word that begins with a digit is likelier a typo. */
static bool is_words(const struct reading *line)
{
    return line->names > line->digit_led ? line->values == 0 : line->names > 1 && !line->values;
}

/* Whether a line with numbers for names shows by its form that it is the header of the next. */
static bool heads_by_form(const struct table *table, const struct reading *line,
                          const struct reading *next)
{
    const bool counts = line->even && line->first == 0 && line->last + 1 == (double)line->values;
    const bool quoted = line->values && line->quoted == line->values && next->quoted < next->values;
    if (line->fields != table->dialect.width)
        return spans(table, line) && quoted;
    if (quoted)
        return true;
    if (line->corner.size)
        return bytes_among(line->corner, (const char *const[]){"id", "Unnamed: 0", NULL}) &&
               line->values + line->names > 0;
    return line->filled + 1 == line->fields && next->corner.size &&
           (counts || line->names || table->columns[0].texts);
}

/* Years, or the 0,1,2 of pandas, above rows that are nothing like them. */
static bool is_doubtful(const struct table *table, const struct reading *line,
                        const struct reading *next)
{
    if (line->fields != table->dialect.width || !line->even || line->values < 2 || next->even)
        return false;
    if (line->first >= FIRST_YEAR && line->last <= LAST_YEAR)
        return next->first < FIRST_YEAR || next->first > LAST_YEAR;
    return table->dialect.separator != SEPARATOR_BLANKS && line->values == line->fields &&
           line->values > 2 && line->first == 0 && line->last + 1 == (double)line->values &&
           next->first !=
               (double)(long long)(next->first < 1e15 && next->first > -1e15 ? next->first : 0);
}

/* A row, even a damaged one, is mostly numbers; a title is mostly words. */
static bool could_be_title(const struct table *table, const struct reading *line)
{
    if (line->fields == table->dialect.width)
        return line->names > line->digit_led || is_words(line) ||
               (line->filled < line->fields && !line->values && line->filled <= 1);
    return line->numbers < line->filled;
}

/* The header is the fullest line of words; of two alike, the one that has units below it. */
static struct header find_words(const struct table *table, size_t preamble)
{
    struct header header = {0};
    size_t fullest = 0;
    for (size_t i = 0; i < preamble; i++) {
        const struct reading line = read_line(table, i);
        const bool padded_title = line.filled == 1 && line.fields > 2;
        const bool fuller = line.filled > fullest || (line.filled == fullest &&
                                                      table->dialect.separator == SEPARATOR_BLANKS);
        if (spans(table, &line) && is_words(&line) && !padded_title && fuller) {
            header = (struct header){true, i, i + 1};
            fullest = line.filled;
        }
    }
    return header;
}

static struct header find_header(const struct table *table, enum header_choice choice)
{
    const size_t count = table->sample.count;
    size_t preamble = 0;
    struct reading line = {0};
    struct reading next = read_line(table, 0);
    for (; preamble < count; preamble++) {
        line = next;
        next = preamble + 1 < count ? read_line(table, preamble + 1) : (struct reading){0};
        if (choice != HEADER_NO && !is_words(&line) && heads_by_form(table, &line, &next))
            return (struct header){true, preamble, preamble + 1};
        if (!could_be_title(table, &line))
            break;
    }
    struct header header = choice == HEADER_NO ? (struct header){0} : find_words(table, preamble);
    /* What else stands above the rows is skipped only if it holds no number. */
    for (; header.first_row < preamble; header.first_row++) {
        const struct reading above = read_line(table, header.first_row);
        const bool fits = above.fields == table->dialect.width;
        if (above.numbers || above.digit_led || (fits && choice == HEADER_NO) ||
            (header.present && above.names < 2))
            break;
    }
    if (header.present || header.first_row == count)
        return header;
    if (choice == HEADER_YES)
        return (struct header){true, header.first_row, header.first_row + 1};
    if (choice == HEADER_AUTO && header.first_row == preamble && is_doubtful(table, &line, &next))
        lines_fail(table->sample.lines, table->sample.items[preamble].number, 0,
                   "could be a header or a row; give --header yes or --header no");
    return header;
}

struct header header_find(struct sample sample, struct dialect dialect, enum header_choice choice)
{
    const struct table table = {sample, dialect, census_take(sample, dialect)};
    size_t numeric = 0;
    for (size_t i = 0; i < dialect.width; i++)
        numeric += table.columns[i].numbers > 0;
    const struct header header = numeric               ? find_header(&table, choice)
                                 : choice == HEADER_NO ? (struct header){0}
                                                       : (struct header){true, 0, 1};
    free(table.columns);
    return header;
}
