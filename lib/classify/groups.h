/* Nested groups of classes that are confused with each other, such as all kinds of shoe. */
#ifndef CLASSIFY_GROUPS_H
#define CLASSIFY_GROUPS_H

#include "classify/loss.h"

/* A bit for each class. */
typedef uint64_t class_group;
enum { GROUPS_MOST_CLASSES = 64 };

static inline bool group_has(class_group group, size_t class_index)
{
    return group >> class_index & 1;
}

/* Joins the two most confused groups until two are left. Each join is listed: classes - 2 of them.
 */
void groups_find(class_group *joined, const struct loss *loss);

/* P (1 - P), where P is the probability of the group in one row. */
double group_variance(class_group group, const struct loss *loss, size_t row);

#endif
