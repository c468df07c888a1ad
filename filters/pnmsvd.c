#include "base/counts.h"
#include "base/memory.h"
#include "svd/approximation.h"
#include "svd/part_writer.h"

#include <float.h>

enum { MOST_RANKS = 4096, FACTORS = 3 };

struct ranks {
    size_t count, greatest, list[MOST_RANKS];
};

static const char *const part_words[] = {"",         "u",    "s",         "v",    "range",
                                         "rowspace", "null", "left-null", "pinv", NULL};
static struct ranks ranks;
static struct rank_goal goal;
static enum svd_part part;
static const char *prefix;
static double tolerance, peak;

static bool parse_ranks(const char *text, void *target)
{
    struct ranks *result = target;
    *result = (struct ranks){0};
    result->count = counts_parse(text, ',', result->list, MOST_RANKS);
    for (size_t i = 0; i < result->count; i++) {
        if (result->list[i] == 0 || result->list[i] > INT32_MAX)
            return false;
        result->greatest = size_max(result->greatest, result->list[i]);
    }
    return result->count > 0;
}

static const struct about about = {
    .name = "pnmsvd",
    .operands = "[FILE]...",
    .summary = "Approximate each image or table at a low rank, or write parts of its SVD.",
};

static const struct option_spec options[] = {
    CUSTOM('k', "rank", "N[,N...]", &ranks, parse_ranks, "approximate at each of these ranks"),
    REAL(0, "energy", "F", &goal.energy, DBL_MIN, 1, "at the least rank with this share of energy"),
    REAL(0, "psnr", "DB", &goal.psnr, DBL_MIN, 1000, "at the least rank with this PSNR"),
    PEAK_OPTION(&peak),
    CHOICE(0, "part", &part, part_words, "write a factor, a subspace or the pseudo-inverse"),
    TEXT(0, "factors", "PREFIX", &prefix, "write PREFIX.u, PREFIX.s and PREFIX.v"),
    MODE(0, "summary", &part, PART_SUMMARY, "write the numerical rank and the condition number"),
    REAL(0, "tolerance", "F", &tolerance, 0, 1, "values up to F times the greatest count as zero"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(image_options),
    GROUP(output_options),
    {0},
};

static struct approximation approximate(const struct sheet *sheet)
{
    goal.peak = peak > 0 ? peak : sheet->description.pixels.maxval;
    goal.rounded = !goal.of_factors && sheet_goes_as_image(sheet);
    if (goal.psnr > 0 && goal.peak == 0)
        fail("%s: has no maxval, so --psnr needs --maxval", sheet->place);
    const struct approximation approximation = approximation_of(sheet, goal);
    if (approximation.rank < goal.rank)
        report_note("%s: has rank %zu at most", sheet->place, approximation.rank);
    return approximation;
}

static void write_approximations(struct sheet_reader *in)
{
    struct sheet_writer *out = sheet_writer_open();
    struct matrix_buffer block = {0};
    for (struct sheet sheet; sheet_next(in, &sheet);) {
        struct approximation approximation = approximate(&sheet);
        for (size_t i = 0; i < size_max(ranks.count, 1); i++) {
            const size_t rank = ranks.count ? ranks.list[i] : approximation.rank;
            sheet_start(out, &sheet);
            for (size_t first = 0; first < sheet.rows.values.rows; first += block.matrix.rows)
                sheet_write(out, approximation_rows(&approximation, rank, first, &block));
        }
        approximation_free(&approximation);
    }
    sheet_writer_close(out);
    matrix_buffer_free(&block);
}

static void write_parts(struct sheet_reader *in, bool ranked)
{
    static const char *const endings[] = {"", "", ".csv", ".npy"};
    struct part_writer outs[FACTORS] = {
        {.part = part ? part : PART_SPECTRUM, .path = output_settings.path}};
    char *paths[FACTORS] = {0};
    for (size_t i = 0; prefix && i < FACTORS; i++) {
        paths[i] =
            text_format("%s.%s%s", prefix, part_words[PART_U + i], endings[output_settings.form]);
        outs[i] = (struct part_writer){.part = (enum svd_part)(PART_U + i), .path = paths[i]};
    }
    const size_t count = prefix ? FACTORS : 1;
    for (struct sheet sheet; sheet_next(in, &sheet);) {
        struct approximation leading = ranked ? approximate(&sheet) : (struct approximation){0};
        part_writers_put(outs, count, &sheet, ranked ? &leading : NULL,
                         cli_given(&tolerance) ? &tolerance : NULL);
        approximation_free(&leading);
    }
    for (size_t i = 0; i < count; i++)
        part_writer_close(&outs[i]);
    for (size_t i = 0; i < count; i++)
        free(paths[i]);
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&ranks, &goal.energy);
    cli_exclude(&ranks, &goal.psnr);
    cli_exclude(&goal.energy, &goal.psnr);
    cli_exclude(&prefix, &part);
    cli_exclude(&prefix, &output_settings.path);
    const bool ranked = ranks.count || goal.energy > 0 || goal.psnr > 0;
    goal.rank = ranks.greatest;
    goal.of_factors = part || prefix;
    if (goal.of_factors && ranks.count > 1)
        fail_usage("a list of ranks gives approximations only");
    if (part == PART_SUMMARY && ranked)
        fail_usage("--summary is of the whole matrix, and takes no rank");
    if (cli_given(&tolerance) && !svd_part_needs_rank(part))
        fail_usage("--tolerance is for --summary, the subspaces and pinv");

    struct sheet_reader *in = sheet_reader_open(files, &input_settings);
    if (ranked && !goal.of_factors)
        write_approximations(in);
    else
        write_parts(in, ranked);
    sheet_reader_close(in);
    return EXIT_SUCCESS;
}
