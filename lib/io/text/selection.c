#include "io/text/selection.h"

#include "base/memory.h"
#include "cli/cli.h"

#include <string.h>

static bool mark_named(struct columns columns, const char *name, uint8_t mark)
{
    bool found = false;
    for (size_t i = 0; columns.names && i < columns.count; i++)
        if (strcmp(columns.names[i], name) == 0) {
            columns.marks[i] = mark;
            found = true;
        }
    return found;
}

/* N, N-M, or N- for all from N on. */
static bool mark_numbered(struct columns columns, const char *item, uint8_t mark)
{
    const size_t length = strlen(item);
    const bool open = length && item[length - 1] == '-';
    char *closed = open ? text_format("%s%zu", item, columns.count) : text_format("%s", item);
    size_t range[2] = {0};
    const size_t count = cli_read_counts(closed, '-', range, 2);
    const size_t last = range[count == 2];
    free(closed);
    if (!count || range[0] < 1 || range[0] > last || last > columns.count)
        return false;
    memset(columns.marks + range[0] - 1, mark, last - range[0] + 1);
    return true;
}

void selection_mark(struct columns columns, const char *option, const char *list, uint8_t mark)
{
    if (strchr(list, ',') && mark_named(columns, list, mark))
        return;
    char *items = text_format("%s", list);
    for (char *rest = items, *item; (item = strsep(&rest, ","));)
        if (!mark_numbered(columns, item, mark) && !mark_named(columns, item, mark))
            fail("%s: has no column '%s' for %s; it has %zu column%s%s", columns.file, item, option,
                 columns.count, plural(columns.count), columns.names ? "" : ", and no header");
    free(items);
}
