/* Lists of labels. Sets are in natural order: s2 comes before s10. */
#ifndef MATRIX_LABELS_H
#define MATRIX_LABELS_H

#include <stddef.h>

/* Sorts a list and drops its repeats. Returns how many labels are left. */
size_t labels_sort_distinct(const char **labels, size_t count);

/* The place of `label` in such a list; `count` if it is not there. */
size_t labels_find(const char *const *sorted, size_t count, const char *label);

/* One row's labels for each of `rows` rows. The caller frees the list, which borrows the strings.
 */
const char **labels_repeated(const char *const *labels, size_t label_count, size_t rows);

#endif
