#include "classify/classes.h"

#include "base/lexicon.h"
#include "base/memory.h"
#include "classify/softmax.h"
#include "matrix/labels.h"

struct classes classes_of_labels(const char *const *labels, size_t rows, size_t step)
{
    struct classes classes = {.names = allocate(rows, sizeof *classes.names),
                              .of_row = allocate(rows, sizeof *classes.of_row)};
    struct lexicon seen = {0};
    for (size_t i = 0; i < rows; i++)
        classes.names[lexicon_add(&seen, labels[i * step])] = labels[i * step];
    classes.count = labels_sort_distinct(classes.names, seen.count);
    lexicon_free(&seen);
    for (size_t i = 0; i < rows; i++)
        classes.of_row[i] = labels_find(classes.names, classes.count, labels[i * step]);
    return classes;
}

struct classes classes_of(const struct reference *rows, const char *advice)
{
    if (!rows->description.label_count)
        fail("%s: has no labels, and so no classes; %s", rows->name, advice);
    return classes_of_labels(rows->rows.labels, rows->rows.values.rows,
                             rows->description.label_count);
}

void classes_free(struct classes classes)
{
    free(classes.names);
    free(classes.of_row);
}

static size_t class_at(const struct classes *classes, struct matrix nearest, size_t row)
{
    return classes->of_row[(size_t)matrix_get(nearest, row, 0)];
}

size_t *classes_vote(const struct classes *classes, struct matrix nearest, size_t count)
{
    size_t *winners = allocate(nearest.rows / count, sizeof *winners);
    size_t *votes = allocate_zeroed(classes->count, sizeof *votes);
    for (size_t first = 0; first < nearest.rows; first += count) {
        size_t most = 0;
        for (size_t i = first; i < first + count; i++)
            votes[class_at(classes, nearest, i)]++;
        for (size_t i = first; i < first + count; i++) {
            const size_t candidate = class_at(classes, nearest, i);
            if (votes[candidate] > most)
                winners[first / count] = candidate;
            most = size_max(most, votes[candidate]);
            votes[candidate] = 0;
        }
    }
    free(votes);
    return winners;
}

size_t *classes_best(const struct classes *classes, struct matrix scores)
{
    size_t *winners = allocate(scores.rows, sizeof *winners);
    for (size_t i = 0; i < scores.rows; i++)
        winners[i] = classes->of_row[softmax_greatest(matrix_reals(scores, i), scores.columns)];
    return winners;
}
