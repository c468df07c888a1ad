#include "io/text/dialect.h"

#include "base/memory.h"
#include "io/text/fields.h"

#include <ctype.h>
#include <string.h>

/* In order of preference: the rarer a character is in text, the likelier it is the separator. */
static const char separators[] = {'\t', ';', '|', ',', SEPARATOR_BLANKS};

/* What one separator makes of the sample. */
struct trial {
    struct dialect dialect;
    size_t regular;    /* lines of the usual width */
    size_t numbers;    /* fields */
    size_t glued;      /* fields that are numbers with another separator between them */
    size_t by_point;   /* numbers that need a decimal point */
    size_t by_comma;   /* and a decimal comma */
    size_t with_point; /* numbers such as 1.234, which may have either */
};

struct extent {
    size_t fields;
    size_t filled; /* up to the last that is not empty */
    bool votes;    /* for the usual width */
};

static bool is_glued(struct field field)
{
    bool digit = false;
    bool separator = false;
    for (size_t i = 0; i < field.text.size; i++) {
        const char c = field.text.data[i];
        if (isdigit((unsigned char)c))
            digit = true;
        else if (memchr(separators, c, sizeof separators))
            separator = true;
        else if (!strchr("+-.eE", c))
            return false;
    }
    return digit && separator && !field.quoted;
}

static void weigh_mark(struct trial *trial, struct bytes number)
{
    double value;
    const bool point = memchr(number.data, '.', number.size);
    const bool comma = memchr(number.data, ',', number.size);
    if (!comma && (!point || trial->by_point > trial->by_comma)) {
        trial->by_point += point;
        return;
    }
    const bool by_point = cell_read(number, MARK_POINT, &value) == CELL_NUMBER;
    const bool by_comma = cell_read(number, MARK_COMMA, &value) == CELL_NUMBER;
    trial->by_point += by_point && !by_comma;
    trial->by_comma += by_comma && !by_point;
    trial->with_point += by_point && by_comma && point;
}

static struct extent try_line(struct trial *trial, struct bytes line)
{
    struct fields fields = fields_of(line, trial->dialect.separator);
    struct extent extent = {0};
    for (struct field field; fields_next(&fields, &field);) {
        double value;
        const bool number = cell_is_numeric(cell_read(field.text, MARK_UNKNOWN, &value));
        extent.fields++;
        extent.filled = field.text.size ? extent.fields : extent.filled;
        extent.votes |= number;
        trial->numbers += number;
        if (number)
            weigh_mark(trial, field.text);
        /* paste puts a tab between rows such as "128 255", which would pass for one number. */
        if (!number || (fields.separator == '\t' && memchr(field.text.data, ' ', field.text.size)))
            trial->glued += is_glued(field);
    }
    return extent;
}

/* The commonest count of fields among the lines that vote. The earlier wins a tie. */
static size_t usual_width(const struct extent *lines, size_t count)
{
    size_t width = 0;
    for (size_t i = 0, best = 0; i + best < count; i++) {
        size_t votes = 0;
        for (size_t j = i; j < count && lines[i].fields != width; j++)
            votes += lines[j].votes && lines[j].fields == lines[i].fields;
        width = votes > best ? lines[i].fields : width;
        best = size_max(best, votes);
    }
    return width;
}

static struct trial try_separator(struct sample sample, char separator)
{
    struct trial trial = {.dialect.separator = separator};
    struct extent *lines = allocate(sample.count, sizeof *lines);
    for (size_t i = 0; i < sample.count; i++)
        lines[i] = try_line(&trial, sample_text(sample, i));
    for (size_t i = 0; i < sample.count; i++)
        lines[i].votes |= trial.numbers == 0;
    const size_t usual = usual_width(lines, sample.count);
    size_t width = 1; /* without the columns at the right that are empty in every line */
    for (size_t i = 0; i < sample.count; i++)
        width = size_max(width, lines[i].fields == usual ? lines[i].filled : 0);
    for (size_t i = 0; i < sample.count; i++)
        trial.regular += lines[i].fields >= width && lines[i].filled <= width;
    trial.dialect.width = width;
    free(lines);
    return trial;
}

static bool occurs(struct sample sample, char character)
{
    for (size_t i = 0; i < sample.count; i++)
        if (memchr(sample_text(sample, i).data, character, sample.items[i].length))
            return true;
    return false;
}

static bool is_better(const struct trial *trial, const struct trial *preferred, size_t lines)
{
    if (trial->numbers < preferred->numbers)
        return trial->numbers && trial->glued == 0 && preferred->glued >= preferred->regular &&
               trial->regular >= preferred->regular;
    if (preferred->dialect.width < 2)
        return true;
    if (trial->regular < preferred->regular)
        return preferred->numbers == 0 && preferred->glued > trial->glued;
    return trial->glued < preferred->glued || trial->numbers > 2 * preferred->numbers ||
           (trial->regular == lines && preferred->regular < lines && trial->numbers);
}

static enum decimal_mark mark_of(const struct trial *trial, struct sample sample)
{
    if (trial->by_point || trial->by_comma)
        return trial->by_comma > trial->by_point ? MARK_COMMA : MARK_POINT;
    /* Semicolons are used where the comma is the decimal mark, so there 1,234 is no thousand. */
    const bool comma = trial->dialect.separator == ';' && !trial->with_point && occurs(sample, ',');
    return comma ? MARK_COMMA : MARK_UNKNOWN;
}

struct dialect dialect_guess(struct sample sample, char stated)
{
    struct trial best = {0};
    for (size_t i = 0; i < sizeof separators; i++) {
        const char separator = separators[i];
        const bool blanks = separator == SEPARATOR_BLANKS;
        if (stated ? separator != stated
                   : !occurs(sample, separator) &&
                         (!blanks || (best.dialect.width > 1 && !occurs(sample, '\t'))))
            continue;
        const struct trial trial = try_separator(sample, separator);
        if (is_better(&trial, &best, sample.count))
            best = trial;
    }
    best.dialect.mark = mark_of(&best, sample);
    return best.dialect;
}

size_t dialect_fields(struct dialect dialect, struct bytes line)
{
    struct fields fields = fields_of(line, dialect.separator);
    size_t count = 0;
    size_t seen = 0;
    for (struct field field; fields_next(&fields, &field);)
        count = ++seen <= dialect.width || field.text.size ? seen : count;
    return count;
}
