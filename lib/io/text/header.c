#include "io/text/header.h"

#include "base/memory.h"
#include "io/text/reading.h"

#include <ctype.h>
#include <math.h>

enum { FIRST_YEAR = 1800, LAST_YEAR = 2200, LONG_COUNT = 8, LEAST_WAVELENGTH = 100, UNLIKE = 10 };

struct table {
    struct sample sample;
    struct dialect dialect;
    struct census *columns;
    size_t numeric_columns;
    enum header_choice choice;
};

bool header_names_index(struct bytes name)
{
    return bytes_among(name, (const char *const[]){"", "id", "#", "Unnamed: 0", NULL});
}

/* Past the end of the sample, it has no fields. */
static struct reading read_line(const struct table *table, size_t index)
{
    if (index >= table->sample.count)
        return (struct reading){0};
    return reading_of(sample_text(table->sample, index), table->dialect, table->columns);
}

static bool fits(const struct table *table, const struct reading *line)
{
    return line->fields == table->dialect.width;
}

/* R leaves out the name of its row names. */
static bool is_short(const struct table *table, const struct reading *line)
{
    return line->fields + 1 == table->dialect.width;
}

/* A title, or a note such as "Rows:,30", that a spreadsheet has padded to the table's width. */
static bool is_padded(const struct reading *line)
{
    return line->corner.text.size && line->filled <= 2 && line->filled + 2 <= line->fields &&
           line->numbers < line->filled;
}

/* Words above the numbers. A single one that begins with a digit is likelier a typo. */
static bool is_names(const struct table *table, const struct reading *line)
{
    return (fits(table, line) || is_short(table, line)) && line->values == 0 &&
           (line->words > 1 || line->words > line->digit_led) &&
           !(line->filled == 1 && is_padded(line));
}

/* A second line of header. It has no label unless it has several words. */
static bool is_units(const struct table *table, const struct reading *line)
{
    const bool unlabelled = line->filled == line->words + line->dashes;
    return fits(table, line) && !line->values && !line->gaps && !line->digit_led &&
           (line->words > 1 || (unlabelled && table->numeric_columns > 1));
}

/* As pandas names the columns of an array. */
static bool counts_from_zero(const struct reading *line)
{
    return line->values && line->first == 0 && (line->values == 1 || line->step == 1);
}

/* R quotes names, even numbers. A quoted "1,000" is no evidence: any row would quote it. */
static bool alone_is_quoted(const struct reading *line, const struct reading *next)
{
    return line->quoted == line->fields && line->quoted_values == line->values && !line->gaps &&
           next->quoted < next->fields && next->quoted_values < next->values;
}

/* Whether a line with numbers for names shows by its form that it heads the next. */
static bool heads_by_form(const struct table *table, const struct reading *line,
                          const struct reading *next)
{
    if (alone_is_quoted(line, next) &&
        (is_short(table, line) || (fits(table, line) && line->numbers < line->fields)))
        return true;
    if (!fits(table, line))
        return false;
    if (line->corner.text.size)
        return header_names_index(line->corner.text);
    return line->filled + 1 == line->fields && next->corner.text.size &&
           (line->words || census_is_text(table->columns[0]) ||
            (counts_from_zero(line) && !table->columns[0].fractions));
}

static bool is_year(double value)
{
    return value >= FIRST_YEAR && value <= LAST_YEAR;
}

/* Years, wavelengths, 0,1,2 or quoted numbers, above a row that is nothing like them. */
static bool could_be_names(const struct table *table, const struct reading *line,
                           const struct reading *next)
{
    if (!fits(table, line) || next->values == 0)
        return false;
    if (alone_is_quoted(line, next))
        return true;
    if (line->falls || (!table->sample.lines->had_remnants &&
                        (line->values < 2 || table->dialect.separator == SEPARATOR_BLANKS)))
        return false;
    if (is_year(line->first) && is_year(line->last))
        return !is_year(next->first) && !is_year(next->last);
    if (line->values == line->fields && counts_from_zero(line))
        return line->values > 1 &&
               (next->fractions || (line->values >= LONG_COUNT && next->step == 0));
    if (line->values < 3)
        return false;
    if (next->fractions && line->first >= LEAST_WAVELENGTH && line->first > UNLIKE * next->largest)
        return true;
    /* Hours or doses above small measurements, or rounds above scores. */
    return line->values < line->fields && !line->fractions &&
           ((next->fractions && line->last > UNLIKE * next->largest) ||
            (line->first <= 1 && line->step == 1 && next->falls && next->first > 2 * line->last));
}

/* Whether an empty line comes between this line and the next. */
static bool stands_apart(const struct table *table, size_t index)
{
    const struct line *items = table->sample.items;
    return index + 1 < table->sample.count && items[index + 1].number > items[index].number + 1;
}

/* One name short may also be a title, or the name of one column with decimal commas. */
static bool could_be_title(const struct table *table, const struct reading *line, size_t index)
{
    return is_short(table, line) && !line->quoted && table->columns[0].unquoted &&
           (table->columns[0].fractions || stands_apart(table, index) || line->fields == 1);
}

static void refuse_if_doubtful(const struct table *table, size_t index, bool doubtful,
                               const char *other)
{
    if (doubtful && table->choice == HEADER_AUTO)
        lines_fail(table->sample.lines, table->sample.items[index].number, 0,
                   "could be a header or %s; give --header yes or --header no", other);
}

/* A header names more columns than a title does, and a short one is quoted or the only one. */
static size_t weight_of(const struct table *table, const struct reading *line)
{
    return is_names(table, line) ? 2 * line->words + (fits(table, line) || line->quoted) : 0;
}

/* Of two lines of one weight the first is the header, unless it shows that it is a title. */
static bool follows_title(const struct table *table, const struct reading *line, size_t index)
{
    const bool bracket = bytes_begin(line->corner.text, "(") || bytes_begin(line->corner.text, "[");
    return (stands_apart(table, index - 1) && !stands_apart(table, index)) ||
           (table->dialect.separator == SEPARATOR_BLANKS && line->words > 1 && !bracket);
}

/* A row of the wrong width is still mostly numbers. */
static bool is_row(const struct table *table, const struct reading *line)
{
    return fits(table, line) ? line->values && !is_padded(line)
                             : line->numbers > 1 && line->numbers + 1 >= line->filled;
}

/* Such as "Table 1": it has a number, but begins with a word and stands above a line of names. */
static bool is_numbered_title(const struct table *table, const struct reading *line, size_t index)
{
    const struct reading next = read_line(table, index + 1);
    return line->corner.text.size && isalpha((unsigned char)*line->corner.text.data) &&
           is_names(table, &next) &&
           (stands_apart(table, index) || (line->words && next.words > line->words));
}

static struct header find_names(const struct table *table)
{
    struct header header = {0};
    struct reading names = {0};
    size_t best = 0;
    for (size_t i = 0; i < table->sample.count; i++) {
        const struct reading line = read_line(table, i);
        const bool below_names = names.words >= table->numeric_columns &&
                                 (fits(table, &names) || names.quoted || names.words > 1);
        if (line.values && !below_names) {
            const struct reading next = read_line(table, i + 1);
            if (heads_by_form(table, &line, &next))
                return (struct header){true, i, i + 1, false};
        }
        if (is_row(table, &line) && (header.present || !is_numbered_title(table, &line, i)))
            break;
        const size_t weight = weight_of(table, &line);
        if (weight > best || (weight && weight == best && follows_title(table, &line, i))) {
            header = (struct header){true, i, i + 1, false};
            names = line;
            best = weight;
        }
    }
    if (header.present)
        refuse_if_doubtful(table, header.line, could_be_title(table, &names, header.line),
                           "a title, being one name short");
    return header;
}

static size_t pass_units(const struct table *table, size_t index)
{
    const struct reading line = read_line(table, index);
    if (!is_units(table, &line))
        return index;
    report_note("%s: line %zu has no numbers, and is taken as part of the header",
                table->sample.lines->source->name, table->sample.items[index].number);
    return index + 1;
}

/* With no header below it, a title has to show that it is no damaged row. */
static size_t pass_titles(const struct table *table)
{
    size_t index = 0;
    for (; index < table->sample.count; index++) {
        const struct reading line = read_line(table, index);
        const bool titles_only = line.filled == 1 && is_padded(&line) && line.words;
        if (line.numbers || (fits(table, &line) && !titles_only) || line.gaps)
            break;
    }
    return index;
}

static struct header find_header(const struct table *table)
{
    struct header header = table->choice == HEADER_NO ? (struct header){0} : find_names(table);
    if (header.present) {
        header.first_row = pass_units(table, header.first_row);
        return header;
    }
    const size_t first = pass_titles(table);
    const struct reading line = read_line(table, first);
    const struct reading next = read_line(table, first + 1);
    refuse_if_doubtful(table, first, could_be_names(table, &line, &next), "a row");
    const bool present = table->choice == HEADER_YES && first < table->sample.count;
    return (struct header){present, first, first + present, present};
}

struct header header_find(struct sample sample, struct dialect dialect, enum header_choice choice)
{
    struct table table = {sample, dialect, census_take(sample, dialect), 0, choice};
    for (size_t i = 0; i < dialect.width; i++)
        table.numeric_columns += table.columns[i].numbers;
    const struct header header = find_header(&table);
    free(table.columns);
    return header;
}
