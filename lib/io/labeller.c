#include "io/labeller.h"

#include "base/memory.h"
#include "io/npy/npy.h"
#include "io/text/bytes.h"

#include <ctype.h>
#include <libgen.h>
#include <string.h>

static const char *const column_names[LABEL_ORIGINS] = {"name", "folder", "label"};

struct labeller labeller_open(const struct input_settings *settings)
{
    struct labeller labeller = {0};
    const bool wanted[LABEL_ORIGINS] = {settings->names, settings->folders, settings->labels};
    const size_t places[LABEL_ORIGINS] = {cli_given(&input_settings.names),
                                          cli_given(&input_settings.folders),
                                          cli_given(&input_settings.labels)};
    for (enum label_origin origin = 0; origin < LABEL_ORIGINS; origin++) {
        if (!wanted[origin])
            continue;
        size_t i = labeller.count++;
        for (; i > 0 && places[labeller.origins[i - 1]] > places[origin]; i--)
            labeller.origins[i] = labeller.origins[i - 1];
        labeller.origins[i] = origin;
    }
    if (settings->classes && labeller.count == 0)
        labeller.class_name = settings->label_columns ? settings->label_columns : "";
    if (settings->labels) {
        labeller.lines = source_open(settings->labels);
        if (npy_recognise(labeller.lines))
            fail("%s: is an array, but labels are lines; convert it with pnmvec --to csv",
                 labeller.lines->name);
        source_skip(labeller.lines, bytes_order_mark(source_peek(labeller.lines, 3)));
    }
    return labeller;
}

/* The leader moves to the front, and those before it move up. */
static size_t own_index(const struct labeller *labeller, size_t place)
{
    return place == 0 ? labeller->leader : place - (place <= labeller->leader);
}

static void find_leader(struct labeller *labeller, const struct description *description)
{
    const size_t length = strcspn(labeller->class_name, ",");
    for (size_t i = 0; i < description->label_count; i++)
        if (strlen(description->label_names[i]) == length &&
            strncasecmp(description->label_names[i], labeller->class_name, length) == 0) {
            labeller->leader = i;
            return;
        }
    /* Whoever gave --folders or --labels first has chosen the class. */
    if (strcmp(description->label_names[0], column_names[LABEL_FOLDER]) != 0 &&
        strcmp(description->label_names[0], column_names[LABEL_LINE]) != 0)
        report_note("the class is the first label column, '%s'; to choose another, name it with "
                    "--label-columns",
                    description->label_names[0]);
}

void labeller_describe(struct labeller *labeller, struct description *description,
                       struct arena *arena)
{
    if (labeller->class_name && description->label_count > 1)
        find_leader(labeller, description);
    const size_t count = labeller->count + description->label_count;
    const char **names = arena_allocate(arena, count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = i < labeller->count ? column_names[labeller->origins[i]]
                   : description->label_names
                       ? description->label_names[own_index(labeller, i - labeller->count)]
                       : "label";
    description->label_names = names;
    description->label_count = count;
}

static bool next_line(struct labeller *labeller, struct bytes *line)
{
    if (!source_line(labeller->lines, MEBIBYTE, line))
        return false;
    if (memchr(line->data, '\0', line->size))
        fail("%s: line %zu: is not UTF-8 text", labeller->lines->name, labeller->lines_read + 1);
    for (; line->size && isspace((unsigned char)*line->data); line->size--)
        line->data++;
    while (line->size && isspace((unsigned char)line->data[line->size - 1]))
        line->size--;
    labeller->lines_read++;
    return true;
}

static struct bytes line_numbered(struct labeller *labeller, size_t number)
{
    struct bytes line = {"", 0};
    while (labeller->lines_read < number)
        if (!next_line(labeller, &line))
            fail("%s: has %zu label%s, but the input has more rows", labeller->lines->name,
                 labeller->lines_read, plural(labeller->lines_read));
    return line;
}

static char *folder_name(const char *path)
{
    char *copy = text_format("%s", path);
    const char *folder = dirname(copy);
    /* Only "." and ".." are resolved: a link to a folder keeps the name that it was given. */
    char *resolved = folder[strlen(folder) - 1] == '.' ? realpath(folder, NULL) : NULL;
    const char *whole = resolved ? resolved : folder;
    const char *slash = strrchr(whole, '/');
    char *name = text_format("%s", slash && slash[1] ? slash + 1 : whole);
    free(resolved);
    free(copy);
    return name;
}

static const char *label_of(struct labeller *labeller, enum label_origin origin,
                            const struct decoder *decoder, size_t place)
{
    const char *path = decoder->source->path;
    if (origin == LABEL_LINE) {
        const struct bytes line = line_numbered(labeller, labeller->earlier_rows + place + 1);
        return arena_text(&labeller->strings, line.data, line.size);
    }
    if (origin == LABEL_FOLDER && strcmp(path, "-") == 0)
        fail("--folders needs files: standard input is in no folder");
    char *made = origin == LABEL_FOLDER ? folder_name(path)
                 : decoder->several     ? text_format("%s:%zu", path, place + 1)
                                        : text_format("%s", path);
    const char *label = arena_string(&labeller->strings, made);
    free(made);
    return label;
}

const char *const *labeller_label(struct labeller *labeller, const struct decoder *decoder,
                                  size_t count, const char *const *own)
{
    if (labeller->count == 0 && labeller->leader == 0)
        return own;
    const size_t own_count = decoder->description.label_count;
    arena_clear(&labeller->strings);
    const char **labels =
        arena_allocate(&labeller->strings, count * (labeller->count + own_count), sizeof *labels);
    const char **next = labels;
    for (size_t row = 0; row < count; row++) {
        const size_t place =
            decoder->places ? decoder->places[row] : decoder->rows_seen - count + row;
        for (size_t i = 0; i < labeller->count; i++)
            *next++ = label_of(labeller, labeller->origins[i], decoder, place);
        for (size_t i = 0; i < own_count; i++)
            *next++ = own[row * own_count + own_index(labeller, i)];
    }
    return labels;
}

void labeller_end_file(struct labeller *labeller, const struct decoder *decoder, bool last)
{
    labeller->earlier_rows += decoder->rows_seen;
    if (!labeller->lines || !last)
        return;
    line_numbered(labeller, labeller->earlier_rows);
    size_t labels = labeller->lines_read;
    for (struct bytes line; next_line(labeller, &line);)
        if (line.size)
            labels = labeller->lines_read;
    if (labels > labeller->earlier_rows)
        fail("%s: has %zu labels, but the input has %zu row%s", labeller->lines->name, labels,
             labeller->earlier_rows, plural(labeller->earlier_rows));
}

void labeller_close(struct labeller *labeller)
{
    if (labeller->lines)
        source_close(labeller->lines);
    arena_clear(&labeller->strings);
}
