#include "io/text/guess.h"

#include "base/memory.h"
#include "io/text/census.h"
#include "io/text/fields.h"
#include "io/text/header.h"
#include "io/text/metadata.h"

#include <stdio.h>
#include <string.h>

enum {
    SAMPLE_LINES = 1000,
    SAMPLE_BYTES = 128 * 1024,
    SAMPLE_LONG_LINES = 3, /* taken after those bytes, so that a wide header has rows below it */
    LEAST_EMPTY_ROWS = 3,  /* that show a named column to be unused, and not just incomplete */
    MOST_LISTED = 8,
};

/* The names that --names, --folders and --labels give to their columns. */
static const char *const own_label_names[] = {"name", "folder", "label", NULL};

static struct line_list take_sample(struct lines *lines)
{
    struct line_list list = {0};
    struct line line;
    for (size_t long_lines = 0;
         list.count < SAMPLE_LINES && long_lines < SAMPLE_LONG_LINES && lines_next(lines, &line);) {
        const struct bytes text = lines_text(lines, line);
        const enum line_kind kind = line_kind(text);
        lines_refuse_binary(lines, text, line.number);
        if (metadata_kind(text) == METADATA_ROWS)
            break;
        if (kind != LINE_ROW && kind != LINE_HASHED)
            continue;
        line_list_add(&list, line);
        long_lines += lines->offset > SAMPLE_BYTES;
    }
    return list;
}

static bool is_label_by_name(const struct heading *heading, const char *name, bool first,
                             bool leading)
{
    const struct bytes text = {name, strlen(name)};
    for (size_t i = 0; i < size_min(heading->rows.label_count, MOST_LISTED); i++)
        if (strcmp(heading->rows.label_names[i], name) == 0)
            return true;
    return (first && header_names_index(text)) || (leading && bytes_among(text, own_label_names));
}

/* R quotes its row names, numbers too. And cut leaves our line of names one word short. */
static bool begins_with_unnamed_labels(const struct heading *heading, const struct census *columns,
                                       size_t width)
{
    struct field word;
    if (heading->ours && heading->comment_count && !heading->rows.label_count) {
        struct fields words = fields_of(heading->comments[0], SEPARATOR_BLANKS);
        return fields_next(&words, &word) &&
               (bytes_among(word.text, own_label_names) || header_names_index(word.text));
    }
    bool unquoted = false;
    for (size_t i = 1; i < width; i++)
        unquoted |= columns[i].unquoted;
    return unquoted && columns[0].numbers && !columns[0].unquoted && !columns[0].fractions;
}

/* Between semicolons, a column of 12 and 1.500, in a table with no 1.5, may well be German. */
static void check_points(const struct layout *layout, const struct census *columns,
                         const char *file)
{
    if (layout->dialect.separator != ';' || layout->dialect.mark != MARK_UNKNOWN)
        return;
    for (size_t i = 0; i < layout->dialect.width; i++)
        if (layout->roles[i] == ROLE_NUMBER && columns[i].dotted && columns[i].undotted)
            fail("%s: the points in column %zu could mark decimals or thousands; save the table "
                 "with commas between its fields, and no thousands separators",
                 file, i + 1);
}

static void guess_roles(struct layout *layout, const struct heading *heading,
                        const struct census *columns, struct sample rows)
{
    const size_t width = layout->dialect.width;
    bool first = true;
    bool leading = true;
    for (size_t i = 0; i < width; i++) {
        const char *name = layout->names ? layout->names[i] : NULL;
        const bool unused =
            name ? !*name || rows.count >= LEAST_EMPTY_ROWS : first && rows.count > 1;
        const bool known_label =
            name ? is_label_by_name(heading, name, first && width > 1, leading && i + 1 < width)
                 : i == 0 && width > 1 && begins_with_unnamed_labels(heading, columns, width);
        if (!columns[i].filled && unused)
            layout->roles[i] = ROLE_PADDING;
        else if (census_is_text(columns[i]) || (known_label && (name || rows.count > 1)))
            layout->roles[i] = ROLE_LABEL;
        first &= layout->roles[i] == ROLE_PADDING;
        leading &= layout->roles[i] != ROLE_NUMBER;
    }
}

/* Names the columns that were guessed to have a role, and that no option has named. */
static const char *note_columns(struct layout *layout, struct columns asked, enum role role,
                                const char *fate)
{
    char list[MOST_LISTED * 64] = "";
    size_t count = 0;
    for (size_t i = 0, length = 0; i < asked.count; i++) {
        const bool named = layout->names && *layout->names[i];
        if (layout->roles[i] != role || asked.roles[i] != ROLE_NUMBER ||
            (role == ROLE_PADDING && !named) || count++ >= MOST_LISTED)
            continue;
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%zu%s%.30s%s",
                                   length ? ", " : "", i + 1, named ? " (" : "",
                                   named ? layout->names[i] : "", named ? ")" : "");
    }
    if (count == 0)
        return NULL;
    char *note =
        text_format("%s: column%s %s%s %s %s", asked.file, plural(count), list,
                    count > MOST_LISTED ? " and more" : "", count > 1 ? "are" : "is", fate);
    const char *kept = arena_string(&layout->strings, note);
    free(note);
    return kept;
}

static void apply_options(struct layout *layout, const char *file,
                          const struct input_settings *settings)
{
    const size_t width = layout->dialect.width;
    const struct columns asked = {file, layout->names, allocate_zeroed(width, 1), width};
    selection_apply(asked, settings);
    for (size_t i = 0; i < width; i++)
        layout->roles[i] = asked.roles[i] == ROLE_NUMBER ? layout->roles[i] : asked.roles[i];
    layout->notes[0] = note_columns(layout, asked, ROLE_LABEL, "taken as labels");
    layout->notes[1] = note_columns(layout, asked, ROLE_PADDING, "empty, and left out");
    free(asked.roles);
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

static void take_header(struct layout *layout, struct bytes line, bool forced)
{
    if (!forced)

        layout->header =
            (struct bytes){arena_text(&layout->strings, line.data, line.size), line.size};
    layout_take_names(layout, line, layout->dialect.separator);
}

bool guess_layout(struct layout *layout, const struct heading *heading, struct lines *lines,
                  const struct input_settings *settings)
{
    const struct line_list list = take_sample(lines);
    if (list.count == 0)
        return false;
    const struct sample sample = {lines, list.items, list.count};
    layout_begin(layout, dialect_guess(sample, heading->separator));
    const enum header_choice choice = heading->rows_line ? HEADER_NO : settings->header;
    const struct header header = header_find(sample, layout->dialect, choice);
    const struct sample rows = sample_after(sample, header.first_row);
    if (rows.count) {
        if (header.present)
            take_header(layout, sample_text(sample, header.line), header.forced);
        else
            layout_take_comment_names(layout, heading);
        layout->guessed_line = !header.present && choice == HEADER_AUTO ? rows.items[0].number : 0;
        struct census *columns = census_take(rows, layout->dialect);
        guess_roles(layout, heading, columns, rows);
        apply_options(layout, lines->source->name, settings);
        check_points(layout, columns, lines->source->name);
        free(columns);
        layout_describe(layout, &heading->rows, NULL);
        check_declared_labels(layout, heading, rows, settings);
        lines_rewind(lines, rows.items[0]);
    }
    free(list.items);
    return rows.count > 0;
}
