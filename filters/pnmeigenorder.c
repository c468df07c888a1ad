#include "base/counts.h"
#include "base/memory.h"
#include "io/rearrange.h"
#include "order/order.h"

#include <string.h>

static const char *const method_words[] = {"auto", "spectral", "path", NULL};
static struct order_settings settings;

static bool parse_strip(const char *text, void *target)
{
    size_t *width = target;
    *width = 0;
    return strcmp(text, "auto") == 0 ||
           (counts_parse_one(text, width) && *width && *width <= INT32_MAX);
}

static struct key find_order(const struct sheet *sheet, enum axis axis)
{
    return order_sheet(sheet, axis, &settings);
}

static struct rearrangement job = {.choose = find_order, .needs_values = true};

static const struct about about = {
    .name = "pnmeigenorder",
    .operands = "[FILE]...",
    .summary = "Put shuffled columns, rows, strips or images back in order.",
};

static const struct option_spec options[] = {
    CHOICE(0, "axis", &job.axis, axis_words, "what to order (default: " AXIS_USUAL_HELP ")"),
    CHOICE(0, "method", &settings.method, method_words, "how to order"),
    COUNT('k', "neighbours", "N", &settings.neighbours,
          "join each item to its N nearest (default: 4 for spectral, else chosen)"),
    CUSTOM(0, "strip", "N|auto", &settings.strip, parse_strip,
           "the width of a strip (default: auto)"),
    FLAG(0, "distances", &settings.distances, "the input is a square matrix of distances"),
    CUSTOM(0, "key", "FILE", &job.key_path, parse_stored_path, "write the order to FILE"),
    GROUP(rearrange_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    if (settings.method == METHOD_SPECTRAL && settings.strip > 1)
        fail_usage("--method spectral orders single columns or rows, not strips");
    if (settings.neighbours && settings.method == METHOD_PATH)
        report_note("-k is not used: it is for an eigenmap, and --method path makes none");
    if (settings.distances && job.axis == AXIS_IMAGES)
        fail_usage("--distances orders the rows and columns of one matrix, not images");
    rearrange(files, &job);
    return EXIT_SUCCESS;
}
