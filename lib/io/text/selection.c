#include "io/text/selection.h"

#include "base/counts.h"
#include "base/memory.h"

#include <string.h>

static bool mark_named(struct columns columns, const char *name, enum role role)
{
    bool found = false;
    for (size_t i = 0; columns.names && i < columns.count; i++)
        if (strcmp(columns.names[i], name) == 0) {
            columns.roles[i] = (uint8_t)role;
            found = true;
        }
    return found;
}

/* N, N-M, or N- for all from N on. */
static bool mark_numbered(struct columns columns, const char *item, enum role role)
{
    const size_t length = strlen(item);
    const bool open = length && item[length - 1] == '-';
    char *closed = open ? text_format("%s%zu", item, columns.count) : text_format("%s", item);
    size_t range[2] = {0};
    const size_t count = counts_parse(closed, '-', range, 2);
    const size_t last = range[count == 2];
    free(closed);
    if (!count || range[0] < 1 || range[0] > last || last > columns.count)
        return false;
    memset(columns.roles + range[0] - 1, (int)role, last - range[0] + 1);
    return true;
}

/* Returns the first item that is no column, or NULL. Free it. */
static char *mark_list(struct columns columns, const char *list, enum role role)
{
    if (strchr(list, ',') && mark_named(columns, list, role))
        return NULL;
    char *items = text_format("%s", list);
    char *absent = NULL;
    for (char *rest = items, *item; (item = strsep(&rest, ","));)
        if (!mark_numbered(columns, item, role) && !mark_named(columns, item, role) && !absent)
            absent = text_format("%s", item);
    free(items);
    return absent;
}

void selection_mark(struct columns columns, const char *option, const char *list, enum role role)
{
    const char *absent = mark_list(columns, list, role);
    if (absent)
        fail("%s: has no column '%s' for %s; it has %zu column%s%s", columns.file, absent, option,
             columns.count, plural(columns.count), columns.names ? "" : ", and no header");
}

void selection_apply(struct columns columns, const struct input_settings *settings)
{
    if (settings->label_columns && settings->unlabelled_too)
        free(mark_list(columns, settings->label_columns, ROLE_LABEL));
    else if (settings->label_columns)
        selection_mark(columns, "--label-columns", settings->label_columns, ROLE_LABEL);
    if (settings->drop)
        selection_mark(columns, "--drop", settings->drop, ROLE_DROPPED);
}

size_t selection_count(struct columns columns, enum role role)
{
    size_t count = 0;
    for (size_t i = 0; i < columns.count; i++)
        count += columns.roles[i] == role;
    return count;
}

void selection_note_dropped(const char *file, size_t dropped, size_t rows)
{
    if (dropped)
        report_note("%s: dropped %zu of %zu row%s for missing values", file, dropped, rows,
                    plural(rows));
}
