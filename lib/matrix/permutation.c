#include "matrix/permutation.h"

#include "base/memory.h"

#include <string.h>

size_t *permutation_identity(size_t count)
{
    size_t *order = allocate(count, sizeof *order);
    for (size_t j = 0; j < count; j++)
        order[j] = j;
    return order;
}

size_t *permutation_inverse(const size_t *order, size_t count)
{
    size_t *places = allocate(count, sizeof *places);
    for (size_t j = 0; j < count; j++)
        places[order[j]] = j;
    return places;
}

static void exchange(size_t *order, size_t i, size_t j)
{
    const size_t held = order[i];
    order[i] = order[j];
    order[j] = held;
}

void permutation_reverse(size_t *order, size_t count)
{
    for (size_t j = 0; j < count / 2; j++)
        exchange(order, j, count - 1 - j);
}

struct ranked {
    double value;
    size_t index;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

size_t *permutation_sorting(const double *values, size_t count)
{
    struct ranked *list = allocate(count, sizeof *list);
    for (size_t j = 0; j < count; j++)
        list[j] = (struct ranked){values[j], j};
    qsort(list, count, sizeof *list, compare_ranked);
    size_t *order = allocate(count, sizeof *order);
    for (size_t j = 0; j < count; j++)
        order[j] = list[j].index;
    free(list);
    return order;
}

double permutation_correlation(const size_t *order, size_t count)
{
    const double middle = ((double)count - 1) / 2;
    double product = 0;
    double square = 0;
    for (size_t j = 0; j < count; j++) {
        product += ((double)j - middle) * ((double)order[j] - middle);
        square += ((double)j - middle) * ((double)j - middle);
    }
    return count > 1 ? product / square : 1;
}

void permutation_take_rows(struct matrix to, struct matrix from, const size_t *order)
{
    for (size_t j = 0; j < to.rows; j++)
        memcpy(matrix_row(to, j), matrix_row(from, order[j]), to.columns * element_size(to.type));
}

static inline void take_cells(char *restrict to, const char *restrict from,
                              const size_t *restrict order, size_t count, size_t size)
{
    for (size_t j = 0; j < count; j++)
        memcpy(to + j * size, from + order[j] * size, size);
}

void permutation_take_columns(struct matrix to, struct matrix from, const size_t *order,
                              size_t depth)
{
    const size_t size = depth * element_size(to.type);
    const size_t count = to.columns / depth;
    for (size_t i = 0; i < to.rows; i++) {
        char *out = matrix_row(to, i);
        const char *in = matrix_row(from, i);
        /* A size that the compiler knows turns memcpy into a move or two. */
        if (size == 1)
            take_cells(out, in, order, count, 1);
        else if (size == 2)
            take_cells(out, in, order, count, 2);
        else if (size == 3)
            take_cells(out, in, order, count, 3);
        else if (size == 4)
            take_cells(out, in, order, count, 4);
        else if (size == 6)
            take_cells(out, in, order, count, 6);
        else
            take_cells(out, in, order, count, size);
    }
}

struct strips strips_covering(size_t length, size_t width)
{
    const size_t count = size_pieces(length, width);
    return (struct strips){count, width, count - 1, permutation_identity(count)};
}

struct strips strips_shuffled(size_t length, size_t width, struct random *random)
{
    const struct strips strips = strips_covering(length, width);
    for (size_t left = length / width; left > 1; left--)
        exchange(strips.order, left - 1, (size_t)random_below(random, left));
    return strips;
}

size_t strips_start(struct strips strips, size_t length, size_t strip)
{
    if (strip <= strips.narrow)
        return strip * strips.width;
    return length - (strips.count - strip) * strips.width;
}

size_t *strips_items(struct strips strips, size_t length)
{
    size_t *items = allocate(length, sizeof *items);
    for (size_t j = 0, filled = 0; j < strips.count; j++) {
        const size_t end = strips_start(strips, length, strips.order[j] + 1);
        for (size_t item = strips_start(strips, length, strips.order[j]); item < end; item++)
            items[filled++] = item;
    }
    return items;
}
