#include "plot/figure.h"

#include "base/memory.h"
#include "io/reader.h"
#include "plot/column.h"

#include <string.h>

/* More distinct numbers than this get a colour scale; longer lines get no marks. */
enum { MOST_NUMBERED_CLASSES = 12, MOST_MARKS_ON_A_LINE = 50, MOST_ROWS = INT32_MAX };

struct columns_drawn {
    struct column x, colour, y[PLAN_MOST_Y];
};

static struct lexicon lexicon_taken(struct lexicon *from)
{
    const struct lexicon taken = *from;
    *from = (struct lexicon){0};
    return taken;
}

static void gather(struct columns_drawn *data, const struct plan *plan, struct reader *in,
                   struct rows block)
{
    const size_t labels = reader_description(in)->label_count;
    do {
        if (data->x.count + block.values.rows > MOST_ROWS)
            fail("%s: has more than %d rows", reader_name(in), MOST_ROWS);
        column_append(&data->x, plan->x, block, labels);
        column_append(&data->colour, plan->colour, block, labels);
        for (size_t i = 0; i < plan->y_count; i++)
            column_append(&data->y[i], plan->y[i], block, labels);
    } while (reader_next(in, &block));
    column_to_numbers(&data->x);
    for (size_t i = 0; i < plan->y_count; i++)
        if (!column_to_numbers(&data->y[i]))
            fail("%s: column '%s' is text, and -y needs numbers", reader_name(in),
                 plan->names[plan->y[i]]);
}

static uint32_t series_of_row(struct figure *figure, const char *const *labels, size_t row)
{
    char *name = labels ? text_format("%s", labels[0]) : text_format("row %zu", row + 1);
    const size_t series = lexicon_add(&figure->series, name);
    free(name);
    return (uint32_t)series;
}

/* Each row against the table's columns. */
static void read_each_row(struct figure *figure, struct reader *in, struct rows block,
                          enum plot_style style)
{
    const struct description *table = reader_description(in);
    const size_t labels = table->label_count;
    size_t capacity = 0;
    size_t rows = 0;
    do {
        figure->points =
            reserve(figure->points, &capacity, figure->count + block.values.rows * table->columns,
                    sizeof *figure->points);
        for (size_t i = 0; i < block.values.rows; i++) {
            const uint32_t series =
                series_of_row(figure, labels ? block.labels + i * labels : NULL, rows++);
            for (size_t j = 0; j < table->columns; j++) {
                const size_t place =
                    table->names ? lexicon_add(&figure->x.categories, table->names[j]) : j;
                figure->points[figure->count++] =
                    (struct point){.x = (double)place + 1,
                                   .y = matrix_get(block.values, i, j),
                                   .series = series,
                                   .starts = j == 0};
            }
        }
    } while (reader_next(in, &block));
    if (rows == 1)
        lexicon_free(&figure->series);
    figure->lines = style ? style != STYLE_POINTS : rows > 1 || !table->names;
    figure->x.title = "column";
    figure->y.title = "value";
}

/* A colour column is a scale, a set of classes, a name for each row, or of no use. */
static void settle_colour(struct figure *figure, struct column *colour, bool asked)
{
    const size_t rows = colour->count;
    if (!rows)
        return;
    if (column_to_numbers(colour))
        column_to_words(colour, MOST_NUMBERED_CLASSES);
    figure->shaded = !colour->words.count;
    if (asked || figure->shaded || (colour->words.count > 1 && colour->words.count < rows))
        return;
    for (size_t i = 0; colour->words.count == rows && rows <= FIGURE_MOST_NAMES && i < rows; i++)
        lexicon_add(&figure->row_names, colour->words.words[(size_t)colour->values[i] - 1]);
    column_free(colour);
}

static void name_series(struct figure *figure, const struct plan *plan, struct lexicon *classes)
{
    if (plan->y_count == 1) {
        figure->series = lexicon_taken(classes);
        return;
    }
    for (size_t i = 0; i < plan->y_count; i++)
        for (size_t j = 0; j < size_max(classes->count, 1); j++) {
            const char *name = plan->names[plan->y[i]];
            char *text = classes->count ? text_format("%s, %s", classes->words[j], name)
                                        : text_format("%s", name);
            lexicon_add(&figure->series, text);
            free(text);
        }
}

/* Row numbers with those of each class together, so that a class makes one line. */
static size_t *rows_by_class(const struct column *colour, size_t classes, size_t rows)
{
    size_t *order = allocate(rows, sizeof *order);
    size_t *next = allocate_zeroed(classes + 1, sizeof *next);
    for (size_t i = 0; classes && i < rows; i++)
        next[(size_t)colour->values[i]]++;
    for (size_t j = 1; j < classes; j++)
        next[j] += next[j - 1];
    for (size_t i = 0; i < rows; i++)
        order[next[classes ? (size_t)colour->values[i] - 1 : 0]++] = i;
    free(next);
    return order;
}

/* Whether x rises along each class, but for returns to its first value, as in many spectra. */
static bool are_curves(const struct columns_drawn *data, size_t classes, const size_t *order)
{
    const double *x = data->x.values;
    size_t start = order[0];
    size_t rises = 0;
    for (size_t i = 1; i < data->x.count; i++) {
        const size_t row = order[i];
        const size_t before = order[i - 1];
        if (classes && data->colour.values[row] != data->colour.values[before])
            start = row;
        else if (x[row] > x[before])
            rises++;
        else if (x[row] != x[start] || x[before] == x[start])
            return false;
    }
    return rises > 0;
}

static void lay_points(struct figure *figure, const struct columns_drawn *data, size_t y_count,
                       size_t classes, const size_t *order, bool curves)
{
    const size_t rows = data->x.count;
    figure->points = allocate(size_multiply(rows, y_count), sizeof *figure->points);
    for (size_t column = 0; column < y_count; column++)
        for (size_t i = 0; i < rows; i++) {
            const size_t row = order ? order[i] : i;
            const size_t class = classes ? (size_t)data->colour.values[row] - 1 : 0;
            struct point *point = &figure->points[figure->count++];
            *point = (struct point){.x = data->x.values[row],
                                    .y = data->y[column].values[row],
                                    .shade = figure->shaded ? data->colour.values[row] : 0,
                                    .series = (uint32_t)(column * size_max(classes, 1) + class),
                                    .row = (uint32_t)row};
            point->starts =
                i == 0 || point->series != point[-1].series || (curves && point->x < point[-1].x);
        }
}

static void lay_columns(struct figure *figure, struct columns_drawn *data, const struct plan *plan,
                        const struct plot_request *request)
{
    settle_colour(figure, &data->colour, request->colour != NULL);
    const size_t classes = data->colour.words.count;
    size_t *order = rows_by_class(&data->colour, classes, data->x.count);
    const bool curves = are_curves(data, classes, order);
    const bool loose = plan->suits_points || figure->shaded ||
                       (data->x.words.count && data->x.words.count <= FIGURE_MOST_NAMES) ||
                       ((classes || figure->row_names.count) && plan->x == PLAN_ROW_NUMBER);
    figure->lines = request->style ? request->style != STYLE_POINTS : curves && !loose;
    /* Points keep the table's order, so that no class hides the others. */
    lay_points(figure, data, plan->y_count, classes, figure->lines ? order : NULL, curves);
    free(order);

    name_series(figure, plan, &data->colour.words);
    figure->x.categories = lexicon_taken(&data->x.words);
    figure->x.title = plan->x == PLAN_ROW_NUMBER ? "row" : plan->names[plan->x];
    figure->y.title = plan->y_count == 1 ? plan->names[plan->y[0]] : "value";
    figure->colour_title = data->colour.count ? plan->names[plan->colour] : NULL;
}

static void read_columns(struct figure *figure, struct reader *in, struct rows first,
                         const struct plan *plan, const struct plot_request *request)
{
    struct columns_drawn data = {0};
    gather(&data, plan, in, first);
    lay_columns(figure, &data, plan, request);
    column_free(&data.x);
    column_free(&data.colour);
    for (size_t i = 0; i < plan->y_count; i++)
        column_free(&data.y[i]);
}

static bool has_only_short_lines(const struct figure *figure)
{
    size_t length = 0;
    for (size_t i = 0; i < figure->count && length <= MOST_MARKS_ON_A_LINE; i++)
        length = figure->points[i].starts ? 1 : length + 1;
    return length <= MOST_MARKS_ON_A_LINE;
}

static bool has_positive_y(const struct figure *figure)
{
    for (size_t i = 0; i < figure->count; i++)
        if (figure->points[i].y > 0)
            return true;
    return false;
}

struct figure figure_read(struct reader *in, const struct plot_request *request)
{
    struct figure figure = {.title = request->title};
    struct rows first;
    const size_t block_rows = matrix_block_rows(reader_description(in)->columns, ELEMENT_F64);
    reader_set_block(in, size_max(block_rows, PLAN_MOST_Y + 1));
    reader_next(in, &first);
    const struct description *table = reader_description(in);
    const struct plan plan =
        plan_make(request, table, first.values, reader_name(in), &figure.strings);

    if (plan.each_row)
        read_each_row(&figure, in, first, request->style);
    else
        read_columns(&figure, in, first, &plan, request);

    figure.marks = request->style ? request->style != STYLE_LINES
                                  : !figure.lines || has_only_short_lines(&figure);
    figure.x.title = request->x_title ? request->x_title : figure.x.title;
    figure.y.title = request->y_title ? request->y_title : figure.y.title;
    figure.x.log = request->log_x;
    figure.y.log = request->log_y || (plan.suits_log_y && has_positive_y(&figure));
    figure_frame(&figure, reader_name(in));
    return figure;
}

void figure_free(struct figure *figure)
{
    free(figure->points);
    lexicon_free(&figure->x.categories);
    lexicon_free(&figure->series);
    lexicon_free(&figure->row_names);
    arena_clear(&figure->strings);
}
