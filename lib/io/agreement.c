#include "io/agreement.h"

#include "base/memory.h"
#include "io/input.h"

#include <string.h>

void agreement_expect(struct agreement *agreement, const struct description *expected,
                      const char *owner)
{
    agreement->known = description_copy(expected, &agreement->strings);
    agreement->begun = false;
    agreement->owner = arena_string(&agreement->strings, owner);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The first column that is out of place; or the count. A model allows names that are all new. */
static size_t misnamed_column(const struct description *part, const struct description *known,
                              bool may_rename)
{
    size_t i = 0;
    while (i < part->columns && strcmp(part->names[i], known->names[i]) == 0)
        i++;
    if (i == part->columns || !may_rename)
        return i;
    const char **sorted = allocate(known->columns, sizeof *sorted);
    memcpy(sorted, known->names, known->columns * sizeof *sorted);
    qsort(sorted, known->columns, sizeof *sorted, compare_names);
    while (i < part->columns &&
           (strcmp(part->names[i], known->names[i]) == 0 ||
            !bsearch(&part->names[i], sorted, known->columns, sizeof *sorted, compare_names)))
        i++;
    free(sorted);
    return i;
}

static void check_space(const struct agreement *agreement, const struct decoder *decoder,
                        size_t image)
{
    const struct description *part = &decoder->description;
    const struct description *known = &agreement->known;
    const char *owner = agreement->owner ? agreement->owner : "the input before it";
    const bool one_more = !part->shape.width && part->columns == known->columns + 1;
    if ((known->columns && part->columns != known->columns) ||
        (known->shape.width && part->shape.width && !shape_equal(part->shape, known->shape)))
        input_fail(decoder, image, "has %s%s, but %s has %s%s", part->shape.width ? "shape " : "",
                   description_text(part).text, owner, description_text(known).text,
                   one_more ? "; if one column is labels, name it with --label-columns" : "");
    if (part->names && known->names) {
        const size_t i = misnamed_column(part, known, agreement->owner && !agreement->begun);
        if (i < part->columns)
            input_fail(decoder, image, "has the column '%s' where %s has '%s'", part->names[i],
                       owner, known->names[i]);
    }
}

static void check_against_first(const struct agreement *agreement, const struct decoder *decoder,
                                size_t image)
{
    const struct description *part = &decoder->description;
    const struct description *known = &agreement->known;
    const struct description *first = &agreement->first;
    if (part->label_count != first->label_count)
        input_fail(decoder, image, "has %zu label column%s, but the input before it has %zu",
                   part->label_count, plural(part->label_count), first->label_count);
    if ((*first->record.kind || (*known->record.kind && *part->record.kind)) &&
        !record_equal(&part->record, &known->record))
        input_fail(decoder, image, "does not hold the same %s as the input before it",
                   known->record.kind);
    if (agreement->geometry_matters && !first->shape.width && part->shape.width)
        input_fail(decoder, image,
                   "says that rows are %s only after the first of them; keep the ## lines on top, "
                   "or give --geometry",
                   shape_text(part->shape).text);
    if (!first->pixels.maxval && part->pixels.maxval && known->pixels.maxval &&
        part->pixels.maxval != known->pixels.maxval)
        input_fail(decoder, image, "has maxval %u, but earlier rows were taken to have %u",
                   part->pixels.maxval, known->pixels.maxval);
}

void agreement_check(struct agreement *agreement, const struct decoder *decoder, size_t image)
{
    const struct description *part = &decoder->description;
    struct description *known = &agreement->known;
    check_space(agreement, decoder, image);
    if (agreement->geometry_matters && decoder->grid_lost)
        input_fail(decoder, image,
                   "has two ## grid lines with no rows between; was it sorted? --geometry draws "
                   "each row by itself");
    if (agreement->begun) {
        check_against_first(agreement, decoder, image);
    } else {
        agreement->first = description_copy(part, &agreement->strings);
        known->names = agreement->first.names ? agreement->first.names : known->names;
        if (part->pixels.maxval && known->pixels.maxval)
            agreement->first.pixels = known->pixels;
    }
    known->columns = part->columns;
    if (!known->names)
        known->names = arena_strings(&agreement->strings, part->names, part->columns);
    if (!known->shape.width)
        known->shape = part->shape;
    if (!known->pixels.maxval)
        known->pixels = part->pixels;
    if (*part->record.kind && (!agreement->begun || !*known->record.kind))
        known->record = part->record;
    agreement->begun = true;
}

void agreement_free(struct agreement *agreement)
{
    arena_clear(&agreement->strings);
}
