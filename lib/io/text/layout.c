#include "io/text/layout.h"

#include "base/memory.h"
#include "io/text/fields.h"

#include <string.h>

void layout_begin(struct layout *layout, struct dialect dialect)
{
    layout_free(layout);
    layout->dialect = dialect;
    layout->roles = arena_allocate(&layout->strings, dialect.width, 1);
    memset(layout->roles, ROLE_NUMBER, dialect.width);
}

/* A line that is one name short, as R writes it, leaves out that of the row names. */
void layout_take_names(struct layout *layout, struct bytes line, char separator)
{
    const size_t width = layout->dialect.width;
    struct fields fields = fields_of(line, separator);
    layout->names = arena_allocate(&layout->strings, width, sizeof *layout->names);
    layout->names[0] = "";
    size_t i = fields_count(line, separator) + 1 == width;
    for (struct field field; i < width; i++) {
        if (!fields_next(&fields, &field))
            field = (struct field){.text = {"", 0}};
        field.text = bytes_trimmed(field.text);
        layout->names[i] = field_name(&layout->strings, field, separator);
    }
}

/* The last comment with a word for each field names them, unless it is a row that was struck out.
 */
void layout_take_comment_names(struct layout *layout, const struct heading *heading)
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
                layout_take_names(layout, heading->comments[i], separators[j]);
                return;
            }
        }
}

static struct columns columns_of(const struct layout *layout, const char *file)
{
    return (struct columns){file, layout->names, layout->roles, layout->dialect.width};
}

void layout_describe(struct layout *layout, const struct description *declared,
                     const char *const *label_names)
{
    struct description *rows = &layout->description;
    const size_t columns = selection_count(columns_of(layout, NULL), ROLE_NUMBER);
    *rows = *declared;
    if (columns != declared->columns) {
        rows->shape = (struct shape){0};
        rows->scanlines = false;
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
    const size_t width = heading->rows.columns + heading->rows.label_count;
    if (!heading->rows_line || heading->truncated || row.size < width)
        return false;
    /* Counting spaces is quicker, and is enough unless they have been tampered with. */
    const bool tidy = *row.data != ' ' && row.data[row.size - 1] != ' ';
    return (tidy && row.size > MEBIBYTE / 16 && bytes_count(row, ' ') + 1 == width) ||
           fields_count(row, SEPARATOR_BLANKS) == width;
}

void layout_declare(struct layout *layout, const struct heading *heading, const char *file,
                    const struct input_settings *settings)
{
    const struct description *rows = &heading->rows;
    const size_t width = rows->columns + rows->label_count;
    layout_begin(layout, (struct dialect){SEPARATOR_BLANKS, MARK_PLAIN, width});
    layout->declared = true;
    layout->infinities = settings->infinities;
    layout_take_comment_names(layout, heading);
    const char **label_names = allocate_zeroed(width, sizeof *label_names);
    for (size_t i = 0; i < rows->label_count; i++) {
        const size_t field = layout_label_field(rows, i);
        layout->roles[field] = ROLE_LABEL;
        label_names[field] = arena_string(&layout->strings, rows->label_names[i]);
    }
    selection_apply(columns_of(layout, file), settings);
    layout_describe(layout, rows, label_names);
    free(label_names);
}

static bool has_name(const struct layout *layout, struct field word)
{
    for (size_t i = 0; i < layout->dialect.width; i++)
        if (bytes_equal(word.text, layout->names[i]))
            return true;
    return false;
}

/* Two names out of place tell it from a remark, and bound the search. */
bool layout_is_renamed(const struct layout *layout, struct bytes comment)
{
    struct fields words =
        fields_of(bytes_after(bytes_trimmed(comment), 1), layout->dialect.separator);
    size_t count = 0;
    size_t moved = 0;
    if (!layout->names || fields_count(bytes_after(bytes_trimmed(comment), 1), words.separator) !=
                              layout->dialect.width)
        return false;
    for (struct field word; moved < 2 && fields_next(&words, &word); count++) {
        if (bytes_equal(word.text, layout->names[count]) ||
            memchr(word.text.data, '%', word.text.size))
            continue;
        if (!has_name(layout, word))
            return false;
        moved++;
    }
    return moved == 2;
}

void layout_free(struct layout *layout)
{
    arena_clear(&layout->strings);
    *layout = (struct layout){0};
}
