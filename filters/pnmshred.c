#include "base/memory.h"
#include "io/rearrange.h"

static size_t strip = 1;
static size_t seed = 1;

/* Each image starts from the seed, so images of one size are shuffled alike. */
static struct key shuffle(const struct sheet *sheet, enum axis axis)
{
    struct random random = {seed};
    struct key key = {axis, .first = strips_shuffled(axis_length(sheet, axis), strip, &random)};
    if (axis == AXIS_BOTH)
        key.second = strips_shuffled(axis_length(sheet, AXIS_ROWS), strip, &random);
    return key;
}

static struct rearrangement job = {.choose = shuffle};

static const struct about about = {
    .name = "pnmshred",
    .operands = "[FILE]...",
    .summary = "Shuffle the columns or rows of images and tables, or the images of a stream.",
};

static const struct option_spec options[] = {
    CHOICE(0, "axis", &job.axis, axis_words, "what to shuffle (default: " AXIS_USUAL_HELP ")"),
    COUNT(0, "strip", "N", &strip, "keep N neighbours together"),
    COUNT_IN(0, "seed", "N", &seed, 0, UINT32_MAX, "which shuffle"),
    CUSTOM(0, "key", "FILE", &job.key_path, parse_stored_path, "write the order to FILE"),
    GROUP(rearrange_options),
    {0},
};

int main(int argc, char **argv)
{
    rearrange(cli_parse(&about, options, argc, argv), &job);
    return EXIT_SUCCESS;
}
