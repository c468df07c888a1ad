#include "base/memory.h"
#include "io/pile.h"
#include "io/rearrange.h"
#include "io/writer.h"
#include "order/score.h"

#include <string.h>

static enum axis axis;

static const struct about about = {
    .name = "pnmorderscore",
    .operands = "ORIGINAL RESTORED",
    .summary = "Say how well an order matches the original.",
    .required = 2,
    .most = 2,
};

static const struct option_spec options[] = {
    CHOICE(0, "axis", &axis, axis_words, "what was moved (default: " AXIS_USUAL_HELP ")"),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

static struct writer *open_report(void)
{
    static const char *const names[] = {"neighbours", "placed", "correlation", "mirrored"};
    static const char *const label_names[] = {"axis"};
    struct description description = {.columns = COUNT_OF(names), .names = names};
    if (axis == AXIS_BOTH) {
        description.label_count = 1;
        description.label_names = label_names;
    }
    return writer_open(&description);
}

static void put_score(struct writer *out, const struct sheet *original,
                      const struct sheet *restored, enum axis along)
{
    const struct score score = score_order(original, restored, along, axis == AXIS_BOTH);
    const double values[] = {score.neighbours, score.placed, score.correlation, score.mirrored};
    writer_put(out, (struct rows){.values = matrix_of_vector(values, COUNT_OF(values)),
                                  .labels = axis == AXIS_BOTH ? &axis_words[along] : NULL});
}

static void score_streams(struct writer *out, struct sheet_reader *in[2])
{
    struct pile *piles[] = {pile_read(in[0]), pile_read(in[1])};
    const struct sheet tables[] = {pile_as_table(piles[0], true), pile_as_table(piles[1], true)};
    put_score(out, &tables[0], &tables[1], AXIS_IMAGES);
    pile_free(piles[0]);
    pile_free(piles[1]);
}

static void score_sheets(struct writer *out, struct sheet_reader *in[2])
{
    for (struct sheet original, restored;;) {
        const bool more = sheet_next(in[0], &original);
        if (sheet_next(in[1], &restored) != more)
            fail("%s: has no partner in the other input", more ? original.place : restored.place);
        if (!more)
            return;
        if (axis == AXIS_BOTH)
            put_score(out, &original, &restored, AXIS_COLUMNS);
        put_score(out, &original, &restored,
                  axis == AXIS_BOTH ? AXIS_ROWS : axis_for(&original, axis));
    }
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    struct sheet_reader *in[2];
    for (size_t i = 0; i < COUNT_OF(in); i++)
        in[i] = sheet_reader_open((struct operands){files.names + i, 1}, &input_settings);
    struct writer *out = open_report();
    if (axis == AXIS_IMAGES)
        score_streams(out, in);
    else
        score_sheets(out, in);
    writer_close(out);
    sheet_reader_close(in[0]);
    sheet_reader_close(in[1]);
    return EXIT_SUCCESS;
}
