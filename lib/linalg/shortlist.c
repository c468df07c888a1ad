/* The list is a heap, so an offer costs log(count). */
#include "linalg/shortlist.h"

#include <math.h>

void shortlist_clear(struct neighbour *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        list[i] = (struct neighbour){INFINITY, SIZE_MAX};
}

void shortlist_replace_worst(struct neighbour *list, size_t count, struct neighbour candidate)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && neighbour_precedes(list[child], list[child + 1]);
        if (!neighbour_precedes(candidate, list[child]))
            break;
        list[hole] = list[child];
        hole = child;
    }
    list[hole] = candidate;
}

void shortlist_sort(struct neighbour *list, size_t count)
{
    while (count-- > 1) {
        const struct neighbour worst = list[0];
        shortlist_replace_worst(list, count, list[count]);
        list[count] = worst;
    }
}
