#include "base/counts.h"
#include "base/memory.h"
#include "io/reader.h"
#include "plot/gnuplot.h"
#include "plot/script.h"

#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum target { TO_USUAL, TO_PNG, TO_SVG, TO_TEXT, TO_GNUPLOT };
enum { LEAST_SIZE = 20, MOST_SIZE = 8192 };

static const char *const target_words[] = {"", "png", "svg", "text", "gnuplot", NULL};
static const char *const style_words[] = {"auto", "points", "lines", "both", NULL};
static struct plot_request request;
static enum target target;
static size_t size[2];

static bool parse_size(const char *text, void *result)
{
    size_t *sizes = result;
    return counts_parse(text, 'x', sizes, 2) == 2 && size_min(sizes[0], sizes[1]) >= LEAST_SIZE &&
           size_max(sizes[0], sizes[1]) <= MOST_SIZE;
}

static const struct about about = {
    .name = "pnmplot",
    .operands = "[FILE]...",
    .summary = "Draw a table as lines or a scatter plot.",
};

static const struct option_spec options[] = {
    TEXT('x', "x-column", "COL", &request.x, "the column across; 0 is the row number"),
    TEXT('y', "y-columns", "COLS", &request.y, "the columns up"),
    TEXT(0, "color", "COL", &request.colour, "colour by this column, or none (default: the label)"),
    FLAG(0, "each-row", &request.each_row, "draw each row as a curve over the columns"),
    FLAG(0, "log", &request.log_y, "make the y axis logarithmic"),
    FLAG(0, "log-x", &request.log_x, "make the x axis logarithmic"),
    CHOICE(0, "style", &request.style, style_words, "draw with"),
    TEXT(0, "title", "TEXT", &request.title, "a title above the plot"),
    TEXT(0, "x-title", "TEXT", &request.x_title, "the name of the x axis"),
    TEXT(0, "y-title", "TEXT", &request.y_title, "the name of the y axis"),
    CUSTOM(0, "size", "WxH", size, parse_size, "pixels or characters, from 20 to 8192 each way"),
    CHOICE(0, "to", &target, target_words, "whatever the output's name, write"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(output_options),
    {0},
};

static enum target target_for(const char *path)
{
    static const char *const endings[] = {"", ".png", ".svg", ".txt", ".gp"};
    const char *ending = path ? strrchr(path, '.') : NULL;
    if (!ending || strchr(ending, '/'))
        return TO_USUAL;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return (enum target)i;
    fail_usage("%s does not end in .png, .svg, .txt or .gp; say with --to what to write", path);
}

static struct page page_for(const struct sink *out)
{
    struct page page = {target == TO_SVG ? MEDIUM_SVG : MEDIUM_PNG, 800, 560};
    struct winsize window = {0};
    if (target == TO_TEXT)
        page = (struct page){MEDIUM_TEXT, 79, 24};
    if (target == TO_TEXT && sink_is_terminal(out) &&
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > LEAST_SIZE)
        page.width = window.ws_col - 1U;
    return size[0] ? (struct page){page.medium, size[0], size[1]} : page;
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&request.each_row, &request.x);
    cli_exclude(&request.each_row, &request.y);
    cli_exclude(&request.each_row, &request.colour);
    if (target == TO_USUAL)
        target = target_for(output_settings.path);
    input_settings.infinities = true;
    struct reader *in = reader_adopt(input_open(files, &input_settings));
    struct figure figure = figure_read(in, &request);
    reader_close(in);

    struct sink *out = sink_open(output_settings.path);
    if (target == TO_USUAL)
        target = sink_is_terminal(out) ? TO_TEXT : TO_PNG;
    if (target == TO_PNG)
        sink_expect_binary(out, "use -o FILE");
    char *script = script_for(&figure, page_for(out));
    if (target == TO_GNUPLOT)
        sink_write(out, script, strlen(script));
    else
        gnuplot_draw(script, out);
    if (target == TO_TEXT)
        sink_print(out, "\n");
    sink_close(out);
    free(script);
    figure_free(&figure);
    return EXIT_SUCCESS;
}
