#include "plot/plan.h"

#include "base/memory.h"
#include "io/text/selection.h"

#include <string.h>

struct table {
    const struct description *rows;
    const char *const *names;
    const char *file;
};

/* The tables of our own filters, each known by having all the columns that it names here. */
static const struct usual_plot {
    const char *x, *y, *colour, *witness;
    bool log_y, points;
} usual_plots[] = {
    {"rank", "sigma", "plane", "energy", .log_y = true},
    {"component", "variance", NULL, "ratio", .log_y = false},
    {"t2", "q", NULL, NULL, .points = true},
    {"pc1", "pc2", NULL, NULL, .points = true},
    {"phi2", "phi3", NULL, NULL, .points = true},
    {NULL, "phi2", NULL, NULL, .points = true},
    {NULL, "lambda", NULL, NULL, .points = false},
    {NULL, "distance", NULL, "index", .points = true},
};

/* Columns that judge each row, and are not coordinates. */
static const char *const measures[] = {"l2",     "l1",         "dot",         "cosine",
                                       "mse",    "psnr",       "mahalanobis", "neighbours",
                                       "placed", "correlation"};

static const char *const *all_names(const struct description *rows, struct arena *strings)
{
    const char **names = arena_allocate(strings, rows->columns + rows->label_count, sizeof *names);
    const char *const *numbers =
        rows->names ? rows->names : names_numbered(strings, "column ", 1, rows->columns);
    for (size_t i = 0; i < rows->columns + rows->label_count; i++)
        names[i] = arena_string(strings, i < rows->columns ? numbers[i]
                                                           : rows->label_names[i - rows->columns]);
    return names;
}

static size_t column_named(struct table table, const char *name, size_t otherwise)
{
    for (size_t i = 0; name && i < table.rows->columns; i++)
        if (strcmp(table.names[i], name) == 0)
            return i;
    return otherwise;
}

static bool has(struct table table, const char *name)
{
    return !name || column_named(table, name, PLAN_NOTHING) != PLAN_NOTHING;
}

static size_t select_columns(struct table table, const char *option, const char *list,
                             size_t *chosen, size_t most)
{
    const size_t all = table.rows->columns + table.rows->label_count;
    uint8_t *marks = allocate_zeroed(all, 1);
    size_t count = 0;
    selection_mark((struct columns){table.file, table.names, marks, all}, option, list, ROLE_LABEL);
    for (size_t i = 0; i < all; i++) {
        if (marks[i] && count == most)
            fail("%s: %s takes at most %zu column%s", table.file, option, most, plural(most));
        if (marks[i])
            chosen[count++] = i;
    }
    free(marks);
    return count;
}

static bool plan_usual(struct plan *plan, struct table table)
{
    for (const struct usual_plot *usual = usual_plots; usual < usual_plots + COUNT_OF(usual_plots);
         usual++)
        if (has(table, usual->x) && has(table, usual->y) && has(table, usual->colour) &&
            has(table, usual->witness)) {
            plan->x = column_named(table, usual->x, PLAN_ROW_NUMBER);
            plan->y[plan->y_count++] = column_named(table, usual->y, 0);
            plan->colour = column_named(table, usual->colour, PLAN_NOTHING);
            plan->suits_log_y = usual->log_y;
            plan->suits_points = usual->points;
            return true;
        }
    return false;
}

static bool plan_measures(struct plan *plan, struct table table)
{
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        if (has(table, measures[i]))
            plan->y[plan->y_count++] = column_named(table, measures[i], 0);
    return plan->y_count > 0;
}

static bool first_column_rises(struct matrix values)
{
    for (size_t i = 1; i < values.rows; i++)
        if (matrix_get(values, i, 0) <= matrix_get(values, i - 1, 0))
            return false;
    return true;
}

/* A few wide rows as curves; curves over a rising first column; or the first two columns. */
static void plan_any_table(struct plan *plan, struct table table, struct matrix first)
{
    const size_t columns = table.rows->columns;
    const bool coordinates = table.rows->is_signed || table.rows->shape.width;
    const bool key = record_is(&table.rows->record, "key");
    const bool curves = !coordinates && columns <= 1 + PLAN_FEW && first_column_rises(first);
    const size_t first_y = columns > 1 && !key;
    plan->x = first_y ? 0 : PLAN_ROW_NUMBER;
    const bool components = table.rows->is_signed && !record_is(&table.rows->record, "codes");
    plan->each_row = columns > 2 && first.rows <= (components ? PLAN_MOST_Y : PLAN_FEW) &&
                     first.rows <= columns &&
                     (first.rows == 1 || components || columns > 1 + PLAN_FEW);
    plan->suits_points = coordinates || key;
    for (size_t i = first_y; i < columns && (curves || i == first_y); i++)
        plan->y[plan->y_count++] = i;
}

/* Takes the columns that now serve as x or colour out of the default y, and keeps at least one. */
static void make_way(struct plan *plan, size_t old_x, size_t columns)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->y_count; i++)
        if (plan->y[i] != plan->x && plan->y[i] != plan->colour)
            plan->y[kept++] = plan->y[i];
    if (!kept && old_x < columns && old_x != plan->x)
        plan->y[0] = old_x;
    plan->y_count = size_max(kept, 1);
}

static void apply_request(struct plan *plan, struct table table, const struct plot_request *request)
{
    const size_t old_x = plan->x;
    if (request->colour && strcmp(request->colour, "none") == 0 && !has(table, "none"))
        plan->colour = PLAN_NOTHING;
    else if (request->colour)
        select_columns(table, "--color", request->colour, &plan->colour, 1);
    if (request->x && strcmp(request->x, "0") == 0)
        plan->x = PLAN_ROW_NUMBER;
    else if (request->x)
        select_columns(table, "-x", request->x, &plan->x, 1);

    if (request->y) {
        plan->y_count = select_columns(table, "-y", request->y, plan->y, PLAN_MOST_Y);
        plan->suits_log_y = false;
    } else {
        make_way(plan, old_x, table.rows->columns);
    }
    for (size_t i = 0; !request->x && i < plan->y_count; i++)
        if (plan->y[i] == plan->x)
            plan->x = PLAN_ROW_NUMBER;
    plan->suits_points &= !request->x;
    plan->each_row =
        request->each_row || (plan->each_row && !request->x && !request->y && !request->colour);
    if (plan->colour == plan->x && !request->colour)
        plan->colour = PLAN_NOTHING;
}

struct plan plan_make(const struct plot_request *request, const struct description *rows,
                      struct matrix first, const char *file, struct arena *strings)
{
    const struct table table = {rows, all_names(rows, strings), file};
    if (!request->y && record_is(&rows->record, "pca-model"))
        fail("%s: is a model; plot what pnmpca-show --spectrum makes of it", file);
    if (!request->y && !request->each_row && rows->shape.width > 1 && rows->shape.height > 1)
        fail("%s: holds images, which pnmunvec draws; to plot some of their samples, give -y",
             file);

    struct plan plan = {.names = table.names, .x = PLAN_ROW_NUMBER, .colour = PLAN_NOTHING};
    if (!plan_usual(&plan, table) && !plan_measures(&plan, table))
        plan_any_table(&plan, table, first);
    if (rows->label_count)
        plan.colour = rows->columns;
    apply_request(&plan, table, request);
    return plan;
}
