#include "io/text/layout.h"

#include "base/memory.h"
#include "io/text/census.h"
#include "io/text/fields.h"
#include "io/text/header.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NOTED_COLUMNS = 8 };

static void begin(struct layout *layout, struct dialect dialect)
{
    layout_free(layout);
    layout->dialect = dialect;
    layout->roles = arena_allocate(&layout->strings, dialect.width, 1);
    memset(layout->roles, ROLE_NUMBER, dialect.width);
}

/* A line that is one name short, as R writes it, leaves out that of the row names. */
static void take_names(struct layout *layout, struct bytes line, char separator)
{
    const size_t width = layout->dialect.width;
    struct fields fields = fields_of(line, separator);
    layout->names = arena_allocate(&layout->strings, width, sizeof *layout->names);
    layout->names[0] = "";
    size_t i = fields_count(line, separator) + 1 == width;
    for (struct field field; i < width; i++)
        layout->names[i] =
            fields_next(&fields, &field) ? field_name(&layout->strings, field, separator) : "";
}

/* The last comment with a word for each field names them, unless it is a row that was struck out.
 */
static void take_comment_names(struct layout *layout, const struct heading *heading)
{
    const char separators[] = {layout->dialect.separator, SEPARATOR_BLANKS};
    for (size_t i = heading->comment_count; i-- > 0;)
        for (size_t j = 0; j < sizeof separators; j++) {
            struct fields fields = fields_of(heading->comments[i], separators[j]);
            size_t count = 0;
            bool numbers = false;
            for (struct field field; fields_next(&fields, &field); count++) {
                double value;
                numbers |=
                    !heading->ours && cell_read(field.text, MARK_POINT, &value) == CELL_NUMBER;
            }
            if (count == layout->dialect.width && !numbers) {
                take_names(layout, heading->comments[i], separators[j]);
                return;
            }
        }
}

static struct columns columns_of(const struct layout *layout, const char *file)
{
    return (struct columns){file, layout->names, layout->roles, layout->dialect.width};
}

/* `label_names` has one for each field that is a label by declaration, or is NULL. */
static void describe(struct layout *layout, const struct description *declared,
                     const char *const *label_names)
{
    struct description *rows = &layout->description;
    const size_t columns = selection_count(columns_of(layout, NULL), ROLE_NUMBER);
    *rows = *declared;
    if (columns != declared->columns) {
        rows->shape = (struct shape){0};
        rows->record = (struct record){0};
        rows->pixels = pixel_format_for(1, declared->pixels.maxval);
    }
    rows->columns = columns;
    rows->label_count = selection_count(columns_of(layout, NULL), ROLE_LABEL);
    rows->trailing_labels = 0;
    const char **names =
        layout->names ? arena_allocate(&layout->strings, columns, sizeof *names) : NULL;
    const char **labels = arena_allocate(&layout->strings, rows->label_count, sizeof *labels);
    rows->names = columns ? names : NULL;
    rows->label_names = labels;
    for (size_t i = 0; i < layout->dialect.width; i++) {
        const char *name = layout->names ? layout->names[i] : label_names ? label_names[i] : NULL;
        if (layout->roles[i] == ROLE_LABEL)
            *labels++ = name && *name ? name : layout->names ? "name" : "label";
        else if (layout->roles[i] == ROLE_NUMBER && names)
            *names++ = name;
    }
    const uint8_t *first = memchr(layout->roles, ROLE_NUMBER, layout->dialect.width);
    layout->run_start = first ? (size_t)(first - layout->roles) : layout->dialect.width;
    layout->numbers_last = columns && layout->run_start + columns == layout->dialect.width;
}

bool layout_is_declared(const struct heading *heading, struct bytes row)
{
    return heading->rows_line &&
           fields_count(row, SEPARATOR_BLANKS) == heading->rows.columns + heading->rows.label_count;
}

void layout_declare(struct layout *layout, const struct heading *heading, const struct lines *lines,
                    const struct input_settings *settings)
{
    const struct description *rows = &heading->rows;
    const size_t width = rows->columns + rows->label_count;
    begin(layout, (struct dialect){SEPARATOR_BLANKS, MARK_PLAIN, width});
    layout->declared = true;
    take_comment_names(layout, heading);
    const char **label_names = allocate_zeroed(width, sizeof *label_names);
    for (size_t i = 0; i < rows->label_count; i++) {
        const size_t field = i + rows->trailing_labels < rows->label_count ? i : i + rows->columns;
        layout->roles[field] = ROLE_LABEL;
        label_names[field] = arena_string(&layout->strings, rows->label_names[i]);
    }
    selection_apply(columns_of(layout, lines->source->name), settings);
    describe(layout, rows, label_names);
    free(label_names);
}

static bool is_declared_label(const struct heading *heading, const char *name)
{
    for (size_t i = 0; i < size_min(heading->rows.label_count, MOST_NOTED_COLUMNS); i++)
        if (strcmp(heading->rows.label_names[i], name) == 0)
            return true;
    return false;
}

static void guess_roles(struct layout *layout, const struct heading *heading, struct sample rows)
{
    struct census *columns = census_take(rows, layout->dialect);
    for (size_t i = 0; i < layout->dialect.width; i++) {
        const struct census column = columns[i];
        const char *name = layout->names ? layout->names[i] : NULL;
        const bool first = i == 0 || layout->roles[i - 1] == ROLE_PADDING;
        const bool by_name =
            name && ((first && header_names_label((struct bytes){name, strlen(name)})) ||
                     is_declared_label(heading, name));
        if (!column.numbers && !column.texts && !column.others && !(name && *name) &&
            (name || first || i + 1 == layout->dialect.width))
            layout->roles[i] = ROLE_PADDING;
        else if (by_name || (column.texts && !column.numbers))
            layout->roles[i] = ROLE_LABEL;
    }
    free(columns);
}

/* Names the labels that were guessed, and that no option has named since. */
static void note_labels(const struct layout *layout, const uint8_t *asked, const char *file)
{
    char list[MOST_NOTED_COLUMNS * 64] = "";
    size_t count = 0;
    for (size_t i = 0, length = 0; i < layout->dialect.width; i++) {
        if (layout->roles[i] != ROLE_LABEL || asked[i] == ROLE_LABEL ||
            count++ >= MOST_NOTED_COLUMNS)
            continue;
        const bool named = layout->names && *layout->names[i];
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%zu%s%.30s%s",
                                   length ? ", " : "", i + 1, named ? " (" : "",
                                   named ? layout->names[i] : "", named ? ")" : "");
    }
    if (count)
        report_note("%s: column%s %s%s taken as labels", file, plural(count), list,
                    count > MOST_NOTED_COLUMNS ? " and more are"
                    : count > 1                ? " are"
                                               : " is");
}

/* After awk or cut has changed the fields, labels that are numbers cannot be told from the rest. */
static void check_declared_labels(const struct layout *layout, const struct heading *heading,
                                  struct sample rows, const struct input_settings *settings)
{
    const struct description *declared = &heading->rows;
    if (layout->names || settings->label_columns || settings->drop ||
        layout->description.label_count >= declared->label_count)
        return;
    lines_fail(rows.lines, rows.items[0].number, 0,
               "has %zu field%s, but line %zu declares %zu, with labels; give --label-columns, or "
               "remove the ## lines if no labels are left",
               layout->dialect.width, plural(layout->dialect.width), heading->rows_line,
               declared->columns + declared->label_count);
}

size_t layout_guess(struct layout *layout, const struct heading *heading, struct sample sample,
                    const struct input_settings *settings)
{
    const char *file = sample.lines->source->name;
    begin(layout, dialect_guess(sample, heading->separator));
    const struct header header = heading->rows_line
                                     ? (struct header){0}
                                     : header_find(sample, layout->dialect, settings->header);
    const struct sample rows = sample_after(sample, header.first_row);
    if (rows.count == 0)
        return sample.count;
    if (header.present) {
        const struct bytes line = sample_text(sample, header.line);
        layout->header =
            (struct bytes){arena_text(&layout->strings, line.data, line.size), line.size};
        take_names(layout, line, layout->dialect.separator);
    } else {
        take_comment_names(layout, heading);
        layout->guessed_line = settings->header == HEADER_AUTO ? rows.items[0].number : 0;
    }
    uint8_t *asked = allocate(layout->dialect.width, 1);
    selection_apply(columns_of(layout, file), settings);
    memcpy(asked, layout->roles, layout->dialect.width);
    guess_roles(layout, heading, rows);
    selection_apply(columns_of(layout, file), settings);
    describe(layout, &heading->rows, NULL);
    check_declared_labels(layout, heading, rows, settings);
    if (layout->description.columns)
        note_labels(layout, asked, file);
    free(asked);
    return header.first_row;
}

void layout_free(struct layout *layout)
{
    arena_clear(&layout->strings);
    *layout = (struct layout){0};
}
