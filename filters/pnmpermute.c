#include "base/memory.h"
#include "io/rearrange.h"

static struct key key;
static size_t strip;

static struct key part_of_key(const struct sheet *sheet, enum axis axis)
{
    (void)sheet;
    struct key part = {axis, .first = key.first};
    if (axis == AXIS_BOTH)
        part.second = key.second;
    if (axis == AXIS_ROWS && key.second.count)
        part.first = key.second;
    return key_copy(part);
}

static struct rearrangement job = {.choose = part_of_key};

static const struct about about = {
    .name = "pnmpermute",
    .operands = "KEY [FILE]...",
    .summary = "Put columns, rows or images in the order of a key.",
    .required = 1,
};

static const struct option_spec options[] = {
    FLAG(0, "inverse", &job.inverse, "undo the order"),
    CHOICE(0, "axis", &job.axis, axis_words, "what to move (default: what the key says)"),
    COUNT(0, "strip", "N", &strip, "the width of a strip (default: what the key says)"),
    GROUP(rearrange_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    key = key_read(operands.names[0]);
    if (job.axis == AXIS_USUAL)
        job.axis = key.axis;
    if (strip)
        key.first.width = key.second.width = strip;
    rearrange(operands_after(operands, 1), &job);
    key_free(key);
    return EXIT_SUCCESS;
}
