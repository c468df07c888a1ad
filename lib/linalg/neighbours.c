#include "linalg/neighbours.h"

#include "base/memory.h"
#include "linalg/neighbours_search.h"
#include "linalg/product.h"
#include "linalg/squares.h"
#include "matrix/permutation.h"

#include <string.h>

/* A pruner is made once exhausting would have cost this many times as much as making it. */
enum { PRUNER_RETURN = 3, LEAST_ROWS_A_NEIGHBOUR = 32 };

struct neighbour_index {
    struct matrix rows;
    double exhausting_cost;
    struct pruner *pruner;
};

/* So that no sum of squares overflows. */
static void check_range(struct matrix m)
{
    const double largest = m.type == ELEMENT_F64 ? matrix_largest(m) : 0;
    const double reach = 16 * largest * largest * (double)m.columns;
    squares_check_finite(matrix_of_vector(&reach, 1));
}

struct neighbour_index *neighbours_open(struct matrix rows)
{
    struct neighbour_index *index = allocate(1, sizeof *index);
    check_range(rows);
    *index = (struct neighbour_index){.rows = rows};
    return index;
}

void neighbours_close(struct neighbour_index *index)
{
    if (index->pruner)
        pruner_close(index->pruner);
    free(index);
}

static struct neighbour *new_lists(size_t queries, size_t count)
{
    struct neighbour *lists = allocate(size_multiply(queries, count), sizeof *lists);
    shortlist_clear(lists, queries * count);
    return lists;
}

static void exhaust_some(const struct neighbour_search *search, const size_t *chosen, size_t count)
{
    struct neighbour_search part = *search;
    size_t *own_rows = allocate(count, sizeof *own_rows);
    part.queries = matrix_new(count, search->queries.columns, search->queries.type);
    part.own_rows = search->own_rows ? own_rows : NULL;
    part.found = new_lists(count, search->count);
    for (size_t i = 0; i < count; i++) {
        matrix_copy(matrix_rows(part.queries, i, 1), matrix_rows(search->queries, chosen[i], 1));
        own_rows[i] = search->own_rows ? search->own_rows[chosen[i]] : 0;
    }
    neighbours_exhaust(&part);
    for (size_t i = 0; i < count; i++)
        memcpy(search->found + chosen[i] * search->count, part.found + i * search->count,
               search->count * sizeof *part.found);
    matrix_free(part.queries);
    free(part.found);
    free(own_rows);
}

static void exhaust_unanswered(const struct neighbour_search *search)
{
    const size_t queries = search->queries.rows;
    size_t *left = allocate(queries, sizeof *left);
    size_t count = 0;
    for (size_t i = 0; i < queries; i++)
        if (search->found[i * search->count].index == SIZE_MAX)
            left[count++] = i;
    /* Among themselves, all the rows cost no more than half of them do. */
    if (count == queries || (search->own_rows && count > queries / 2)) {
        count = queries;
        shortlist_clear(search->found, queries * search->count);
        neighbours_exhaust(search);
    } else if (count) {
        exhaust_some(search, left, count);
    }
    const bool bytes = search->queries.type == ELEMENT_U8 && search->rows.type == ELEMENT_U8;
    report_detail("neighbours: %zu by pruning, %zu by every pair with kernel %s", queries - count,
                  count, product_kernel_name(bytes ? ELEMENT_U8 : ELEMENT_F64));
    free(left);
}

static struct neighbour *find(struct neighbour_index *index, struct matrix queries,
                              const size_t *own_rows, size_t count)
{
    const struct neighbour_search search = {queries, index->rows, own_rows, count,
                                            new_lists(queries.rows, count)};
    index->exhausting_cost +=
        (double)queries.rows * (double)index->rows.rows * neighbours_exhaust_cost(&search);
    if (count * LEAST_ROWS_A_NEIGHBOUR < index->rows.rows) {
        if (!index->pruner && index->exhausting_cost > PRUNER_RETURN * pruner_open_cost(&search))
            index->pruner = pruner_open(index->rows);
        if (index->pruner && !pruner_is_useless(index->pruner))
            pruner_search(index->pruner, &search);
    }
    exhaust_unanswered(&search);
    for (size_t i = 0; i < queries.rows; i++)
        shortlist_sort(search.found + i * count, count);
    return search.found;
}

struct neighbour *neighbours_find(struct neighbour_index *index, struct matrix queries,
                                  size_t count)
{
    check_range(queries);
    return find(index, queries, NULL, count);
}

struct neighbour *neighbours_within(struct matrix rows, size_t count)
{
    struct neighbour_index *index = neighbours_open(rows);
    size_t *own_rows = permutation_identity(rows.rows);
    struct neighbour *found = find(index, rows, own_rows, count);
    free(own_rows);
    neighbours_close(index);
    return found;
}
