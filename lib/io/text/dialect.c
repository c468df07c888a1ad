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
    size_t numeric;    /* lines with a number */
    size_t glued;      /* fields that are numbers with another separator between them */
    size_t by_point;   /* numbers that need a decimal point */
    size_t by_comma;   /* and a decimal comma */
    size_t with_point; /* numbers such as 1.234, which may have either */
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
    if (!point && !memchr(number.data, ',', number.size))
        return;
    const bool by_point = cell_read(number, MARK_POINT, &value) == CELL_NUMBER;
    const bool by_comma = cell_read(number, MARK_COMMA, &value) == CELL_NUMBER;
    trial->by_point += by_point && !by_comma;
    trial->by_comma += by_comma && !by_point;
    trial->with_point += by_point && by_comma && point;
}

/* Returns the count of fields, and says whether any is a number. */
static size_t try_line(struct trial *trial, struct bytes line, bool *numeric)
{
    struct fields fields = fields_of(line, trial->dialect.separator);
    size_t count = 0;
    *numeric = false;
    for (struct field field; fields_next(&fields, &field); count++) {
        double value;
        if (cell_is_numeric(cell_read(field.text, MARK_UNKNOWN, &value))) {
            *numeric = true;
            weigh_mark(trial, field.text);
        } else {
            trial->glued += is_glued(field);
        }
    }
    return count;
}

static size_t count_equal(const size_t *widths, size_t count, size_t width)
{
    size_t equal = 0;
    for (size_t i = 0; i < count; i++)
        equal += widths[i] == width;
    return equal;
}

/* The commonest width among lines with numbers, if there are any. The earlier wins a tie. */
static struct trial try_separator(struct sample sample, char separator)
{
    struct trial trial = {.dialect.separator = separator};
    size_t *widths = allocate(2 * sample.count, sizeof *widths);
    size_t *numeric_widths = widths + sample.count;
    for (size_t i = 0; i < sample.count; i++) {
        bool numeric;
        widths[i] = try_line(&trial, sample_text(sample, i), &numeric);
        if (numeric)
            numeric_widths[trial.numeric++] = widths[i];
    }
    const size_t *voters = trial.numeric ? numeric_widths : widths;
    const size_t count = trial.numeric ? trial.numeric : sample.count;
    for (size_t i = 0, best = 0; i + best < count; i++) {
        const size_t votes = count_equal(voters + i, count - i, voters[i]);
        trial.dialect.width = votes > best ? voters[i] : trial.dialect.width;
        best = size_max(best, votes);
    }
    trial.regular = count_equal(widths, sample.count, trial.dialect.width);
    free(widths);
    return trial;
}

static bool occurs(struct sample sample, char separator)
{
    for (size_t i = 0; i < sample.count; i++)
        if (memchr(sample_text(sample, i).data, separator, sample.items[i].length))
            return true;
    return false;
}

static bool is_better(const struct trial *trial, const struct trial *preferred)
{
    if (preferred->dialect.width < 2)
        return trial->numeric >= preferred->numeric;
    if (trial->numeric > 2 * preferred->numeric)
        return true;
    return trial->glued < preferred->glued && trial->numeric >= preferred->numeric &&
           trial->regular >= preferred->regular;
}

static enum decimal_mark mark_of(const struct trial *trial)
{
    if (trial->by_comma > trial->by_point)
        return MARK_COMMA;
    if (trial->by_point)
        return MARK_POINT;
    return MARK_UNKNOWN;
}

struct dialect dialect_guess(struct sample sample, char stated)
{
    struct trial best = {0};
    for (size_t i = 0; i < sizeof separators; i++) {
        const char separator = separators[i];
        if (stated ? separator != stated
                   : separator != SEPARATOR_BLANKS && !occurs(sample, separator))
            continue;
        const struct trial trial = try_separator(sample, separator);
        if (is_better(&trial, &best))
            best = trial;
    }
    best.dialect.mark = mark_of(&best);
    /* Semicolons are used where the comma is the decimal mark, so there 1,234 is no thousand. */
    if (best.dialect.mark == MARK_UNKNOWN && best.dialect.separator == ';' && !best.with_point &&
        occurs(sample, ','))
        best.dialect.mark = MARK_COMMA;
    return best.dialect;
}
