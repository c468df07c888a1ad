#include "io/key.h"

#include "base/memory.h"
#include "io/reader.h"
#include "io/writer.h"

#include <math.h>
#include <string.h>

const char *const axis_words[] = {"", "columns", "rows", "both", "images", NULL};

struct field_names {
    const char *width, *narrow;
};

static const struct field_names FIRST = {"strip", "narrow"};
static const struct field_names SECOND = {"row-strip", "row-narrow"};

static void describe(struct record *record, struct field_names names, struct strips strips)
{
    record_set_count(record, names.width, strips.width);
    if (strips.narrow != strips.count - 1)
        record_set_count(record, names.narrow, strips.narrow);
}

void key_write(const char *path, struct key key)
{
    const size_t count = key.first.count + key.second.count;
    struct description description = {
        .columns = 1,
        .names = (const char *const[]){"position"},
        .record = {.kind = "key"},
        .declared_rows = count,
    };
    record_set(&description.record, "axis", axis_words[key.axis]);
    describe(&description.record, FIRST, key.first);
    if (key.second.count) {
        record_set_count(&description.record, "split", key.first.count);
        describe(&description.record, SECOND, key.second);
    }
    const struct matrix positions = matrix_new(count, 1, ELEMENT_F64);
    for (size_t j = 0; j < count; j++)
        *matrix_reals(positions, j) =
            (double)(j < key.first.count ? key.first.order[j]
                                         : key.second.order[j - key.first.count]);
    struct writer *out = writer_open_stored(path, &description);
    writer_put(out, (struct rows){.values = positions});
    writer_close(out);
    matrix_free(positions);
}

static size_t count_or(const struct record *record, const char *name, size_t usual,
                       const char *file)
{
    return record_has(record, name) ? record_count(record, name, file) : usual;
}

static struct strips read_strips(const double *positions, size_t first, size_t end,
                                 const struct record *record, struct field_names names,
                                 const char *file)
{
    const size_t count = end - first;
    const struct strips strips = {count, count_or(record, names.width, 1, file),
                                  count_or(record, names.narrow, count - 1, file),
                                  allocate(count, sizeof(size_t))};
    if (strips.width == 0 || strips.narrow >= count)
        fail("%s: has an impossible %s or %s", file, names.width, names.narrow);
    bool *seen = allocate_zeroed(count, sizeof *seen);
    for (size_t j = first; j < end; j++) {
        const double position = positions[j];
        if (position < 0 || position >= (double)count || position != floor(position))
            fail("%s: entry %zu is %.15g, but a key of %zu holds the positions 0 to %zu", file,
                 j + 1, position, count, count - 1);
        if (seen[(size_t)position])
            fail("%s: entry %zu repeats position %.0f", file, j + 1, position);
        seen[(size_t)position] = true;
        strips.order[j - first] = (size_t)position;
    }
    free(seen);
    return strips;
}

static enum axis read_axis(const struct record *record, const char *file)
{
    if (!record_is(record, "key"))
        return AXIS_USUAL;
    const char *word = record_text(record, "axis", file);
    for (enum axis axis = AXIS_COLUMNS; axis_words[axis]; axis++)
        if (strcmp(word, axis_words[axis]) == 0)
            return axis;
    fail("%s: has the unknown axis '%s'", file, word);
}

struct key key_read(const char *path)
{
    struct reader *in = reader_open_file(path, &no_input_settings);
    const struct description *description = reader_description(in);
    const struct record *record = &description->record;
    const char *file = reader_name(in);
    const struct matrix table = reader_all(in).values;
    if (description->shape.width || (table.rows > 1 && table.columns > 1))
        fail("%s: is not a key, which has one position a line", file);
    const struct matrix positions = matrix_clone(table, ELEMENT_F64);
    const size_t count = table.rows * table.columns;
    const size_t split = count_or(record, "split", count, file);
    struct key key = {.axis = read_axis(record, file)};
    if (split == 0 || split > count || (split < count && key.axis != AXIS_BOTH))
        fail("%s: has an impossible split", file);
    key.first = read_strips(positions.data, 0, split, record, FIRST, file);
    if (split < count)
        key.second = read_strips(positions.data, split, count, record, SECOND, file);
    matrix_free(positions);
    reader_close(in);
    return key;
}

static struct strips copied(struct strips strips)
{
    if (strips.count)
        strips.order = memcpy(allocate(strips.count, sizeof(size_t)), strips.order,
                              strips.count * sizeof(size_t));
    return strips;
}

struct key key_copy(struct key key)
{
    return (struct key){key.axis, copied(key.first), copied(key.second)};
}

static bool same(struct strips a, struct strips b)
{
    return a.count == b.count && a.width == b.width && a.narrow == b.narrow &&
           (!a.count || memcmp(a.order, b.order, a.count * sizeof *a.order) == 0);
}

bool key_equal(struct key a, struct key b)
{
    return a.axis == b.axis && same(a.first, b.first) && same(a.second, b.second);
}

void key_free(struct key key)
{
    free(key.first.order);
    free(key.second.order);
}
