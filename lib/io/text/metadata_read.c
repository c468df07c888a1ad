#include "io/text/metadata.h"

#include "base/counts.h"
#include "base/memory.h"
#include "io/text/fields.h"
#include "io/text/label.h"

#include <string.h>

#define VERSION_START "## eigenpnm matrix "

static const char *const flag_words[] = {"no", "yes", NULL};

/* One name=value of a line. */
struct entry {
    const struct lines *lines;
    size_t line_number;
    struct fields rest;
    char *name, *value;
};

enum metadata_kind metadata_kind(struct bytes line)
{
    if (bytes_begin(line, VERSION_START))
        return METADATA_VERSION;
    if (bytes_begin(line, "## rows columns="))
        return METADATA_ROWS;
    const bool grid = bytes_begin(line, "## grid image=") || bytes_begin(line, "## grid none");
    return grid ? METADATA_GRID : METADATA_NONE;
}

void metadata_read_version(const struct lines *lines, struct line line)
{
    const struct bytes rest = bytes_after(lines_text(lines, line), strlen(VERSION_START));
    struct fields words = fields_of(rest, SEPARATOR_BLANKS);
    struct field version;
    if (fields_next(&words, &version) && !bytes_equal(version.text, "1"))
        lines_fail(lines, line.number, 0,
                   "is version %.*s of the matrix format; this eigenpnm reads version 1",
                   QUOTED(version.text));
}

static struct entry entries_of(const struct lines *lines, struct line line)
{
    const struct bytes rest = bytes_after(lines_text(lines, line), strlen("## rows"));
    return (struct entry){lines, line.number, fields_of(rest, SEPARATOR_BLANKS), NULL, NULL};
}

static bool next_entry(struct entry *entry, struct arena *arena)
{
    for (struct field word; fields_next(&entry->rest, &word);) {
        entry->value = arena_text(arena, word.text.data, word.text.size);
        entry->name = strsep(&entry->value, "=");
        if (entry->value)
            return true;
    }
    return false;
}

static bool is(const struct entry *entry, const char *name)
{
    return strcmp(entry->name, name) == 0;
}

static void require(const struct entry *entry, bool good)
{
    if (!good)
        lines_fail(entry->lines, entry->line_number, 0, "%.40s=%.40s is not valid", entry->name,
                   entry->value);
}

static size_t read_count(const struct entry *entry, size_t least, size_t most)
{
    size_t count = 0;
    const bool read = counts_parse_one(entry->value, &count);
    require(entry, read && count >= least && count <= most);
    return count;
}

static void read_pair(const struct entry *entry, size_t *width, size_t *height)
{
    size_t sizes[2];
    require(entry, counts_parse(entry->value, 'x', sizes, 2) == 2);
    *width = sizes[0];
    *height = sizes[1];
}

static unsigned read_choice(const struct entry *entry, const char *const *words)
{
    unsigned i = 0;
    while (words[i] && strcmp(words[i], entry->value) != 0)
        i++;
    require(entry, words[i]);
    return i;
}

static void read_labels(struct entry *entry, struct description *rows, struct arena *arena)
{
    size_t count = 1;
    for (const char *c = entry->value; *c; c++)
        count += *c == ',';
    const char **names = arena_allocate(arena, count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        char *name = strsep(&entry->value, ",");
        label_unescape(name);
        names[i] = name;
    }
    rows->label_names = names;
    rows->label_count = count;
}

static void read_shape(const struct entry *entry, struct shape *shape)
{
    size_t sizes[3];
    require(entry, counts_parse(entry->value, 'x', sizes, 3) == 3);
    *shape = (struct shape){sizes[0], sizes[1], sizes[2], shape->order};
    require(entry, shape_samples(*shape));
}

static void read_word(const struct entry *entry, char *word, size_t size)
{
    require(entry, strlen(entry->value) < size && !strpbrk(entry->value, "\r\n"));
    memcpy(word, entry->value, strlen(entry->value) + 1);
}

/* A name that is not known is passed over, so that a later release may add some. */
static void read_entry(struct entry *entry, struct description *rows, struct arena *arena)
{
    if (*rows->record.kind) {
        record_set(&rows->record, entry->name, entry->value);
    } else if (is(entry, "columns")) {
        rows->columns = read_count(entry, 0, MATRIX_MOST_COLUMNS);
    } else if (is(entry, "count")) {
        rows->declared_rows = read_count(entry, 1, SIZE_MAX);
    } else if (is(entry, "labels")) {
        read_labels(entry, rows, arena);
    } else if (is(entry, "trailing")) {
        rows->trailing_labels = read_count(entry, 0, SIZE_MAX);
    } else if (is(entry, "shape")) {
        read_shape(entry, &rows->shape);
    } else if (is(entry, "order")) {
        rows->shape.order = read_choice(entry, sample_order_names);
    } else if (is(entry, "format")) {
        rows->pixels.kind = read_choice(entry, image_kind_names);
    } else if (is(entry, "maxval")) {
        rows->pixels.maxval = (unsigned)read_count(entry, 1, UINT16_MAX);
    } else if (is(entry, "tuple")) {
        label_unescape(entry->value);
        read_word(entry, rows->pixels.tuple_type, sizeof rows->pixels.tuple_type);
    } else if (is(entry, "signed")) {
        rows->is_signed = read_choice(entry, flag_words);
    } else if (is(entry, "scanlines")) {
        rows->scanlines = read_choice(entry, flag_words);
    } else if (is(entry, "is")) {
        read_word(entry, rows->record.kind, sizeof rows->record.kind);
    }
}

static bool format_fits(const struct description *rows)
{
    const enum image_kind kind = rows->pixels.kind;
    if (!rows->pixels.maxval || kind == IMAGE_PAM)
        return true;
    return (kind != IMAGE_PBM || rows->pixels.maxval == 1) &&
           (!rows->shape.width || rows->shape.depth == (kind == IMAGE_PPM ? 3 : 1));
}

struct description metadata_read_rows(const struct lines *lines, struct line line,
                                      struct arena *arena)
{
    struct description rows = {0};
    for (struct entry entry = entries_of(lines, line); next_entry(&entry, arena);)
        read_entry(&entry, &rows, arena);
    if (rows.shape.width && shape_samples(rows.shape) != rows.columns)
        lines_fail(lines, line.number, 0, "the shape %s does not have %zu columns",
                   shape_text(rows.shape).text, rows.columns);
    if (rows.trailing_labels > rows.label_count)
        lines_fail(lines, line.number, 0, "has more trailing labels than labels");
    if (!format_fits(&rows))
        lines_fail(lines, line.number, 0, "format=%s does not fit the shape and maxval",
                   image_kind_names[rows.pixels.kind]);
    return rows;
}

struct grid metadata_read_grid(const struct lines *lines, struct line line)
{
    struct grid grid = {0};
    struct arena words = {0};
    bool complete = false;
    for (struct entry entry = entries_of(lines, line); next_entry(&entry, &words);) {
        complete |= is(&entry, "stride");
        if (is(&entry, "image"))
            read_pair(&entry, &grid.width, &grid.height);
        else if (is(&entry, "patch"))
            read_pair(&entry, &grid.patch_width, &grid.patch_height);
        else if (is(&entry, "stride"))
            read_pair(&entry, &grid.stride_across, &grid.stride_down);
    }
    arena_clear(&words);
    if (complete && !grid_valid(grid))
        lines_fail(lines, line.number, 0, "the patches of this grid do not fit its image");
    return complete ? grid : (struct grid){0};
}
