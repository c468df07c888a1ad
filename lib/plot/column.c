#include "plot/column.h"

#include "base/memory.h"
#include "base/number.h"
#include "plot/plan.h"

#include <math.h>
#include <string.h>

void column_append(struct column *column, size_t index, struct rows block, size_t label_count)
{
    if (index == PLAN_NOTHING)
        return;
    const struct matrix values = block.values;
    column->values =
        reserve(column->values, &column->capacity, column->count + values.rows, sizeof(double));
    for (size_t i = 0; i < values.rows; i++, column->count++) {
        double *value = &column->values[column->count];
        if (index == PLAN_ROW_NUMBER)
            *value = (double)column->count + 1;
        else if (index < values.columns)
            *value = matrix_get(values, i, index);
        else
            *value =
                1 + (double)lexicon_add(&column->words,
                                        block.labels[i * label_count + index - values.columns]);
    }
}

bool column_to_numbers(struct column *column)
{
    double *numbers = allocate(column->words.count + 1, sizeof *numbers);
    bool good = true;
    for (size_t i = 0; good && i < column->words.count; i++)
        good = number_parse(column->words.words[i], &numbers[i + 1]);
    for (size_t i = 0; good && column->words.count && i < column->count; i++)
        column->values[i] = numbers[(size_t)column->values[i]];
    if (good)
        lexicon_free(&column->words);
    free(numbers);
    return good;
}

static size_t place_of(const double *sorted, size_t count, double value)
{
    size_t place = 0;
    while (place < count && sorted[place] < value)
        place++;
    return place;
}

void column_to_words(struct column *column, size_t most)
{
    double *distinct = allocate(most + 1, sizeof *distinct);
    size_t count = 0;
    bool good = true;
    for (size_t i = 0; good && i < column->count; i++) {
        const double value = column->values[i];
        const size_t place = place_of(distinct, count, value);
        if (place < count && distinct[place] == value)
            continue;
        memmove(distinct + place + 1, distinct + place, (count++ - place) * sizeof *distinct);
        distinct[place] = value;
        good = count <= most && value == floor(value) && isfinite(value);
    }
    for (size_t i = 0; good && i < count; i++) {
        char word[NUMBER_LONGEST + 1];
        *number_write(word, distinct[i], NUMBER_SHORTEST_FORM) = '\0';
        lexicon_add(&column->words, word);
    }
    for (size_t i = 0; good && i < column->count; i++)
        column->values[i] = 1 + (double)place_of(distinct, count, column->values[i]);
    free(distinct);
}

void column_free(struct column *column)
{
    free(column->values);
    lexicon_free(&column->words);
    *column = (struct column){0};
}
