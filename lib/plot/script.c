#include "plot/script.h"

#include "base/memory.h"
#include "plot/quote.h"

#include <math.h>
#include <stdio.h>

enum {
    CROWD = 5000,
    MOST_CORNERS = 200000,
    LEGEND_ROWS = 20,
    SAMPLED_NAMES = 12,
    MOST_NAMES_IN_TEXT = 12
};

static const unsigned colours[] = {0x0072b2, 0xe69f00, 0x009e73, 0xd53e00, 0x8a5fbf,
                                   0x56b4e9, 0xcc79a7, 0x7a4b23, 0xb5bd00, 0x555555};
static const unsigned filled_marks[] = {7, 9, 5, 13};
enum { MOST_SERIES = COUNT_OF(colours) * COUNT_OF(filled_marks) };

static unsigned colour_of(size_t series)
{
    return colours[series % COUNT_OF(colours)];
}

/* In text, mark 1 is the letter A. */
static unsigned mark_of(size_t series, struct page page)
{
    return page.medium == MEDIUM_TEXT
               ? (unsigned)(series % ('Z' - 'A' + 1)) + 1
               : filled_marks[series / COUNT_OF(colours) % COUNT_OF(filled_marks)];
}

static void put_setting(FILE *out, struct page page, const char *setting, const char *text)
{
    if (!text)
        return;
    fprintf(out, "set %s ", setting);
    quote_text(out, text, AS_TITLE, page.medium);
    fputc('\n', out);
}

static void put_page(FILE *out, struct page page)
{
    static const char *const terminals[] = {
        [MEDIUM_PNG] = "pngcairo font 'sans,11'",
        [MEDIUM_SVG] = "svg font 'sans-serif,14' background 'white'",
        [MEDIUM_TEXT] = "dumb nofeed",
    };
    fprintf(out, "set encoding utf8\nset terminal %s noenhanced size %zu,%zu\n",
            terminals[page.medium], page.width, page.height);
    fputs("set border 3 back\nset tics nomirror out\n", out);
    fputs(page.medium == MEDIUM_TEXT ? "set tics scale 0\nset tmargin 3\nunset colorbox\nset label "
                                       "1 at screen 0, graph 1 offset 0,1\n"
                                     : "set grid lt 1 lc rgb '#e4e4e4'\n",
          out);
}

/* On a logarithmic axis gnuplot marks only powers of ten, and a short one has too few of them. */
static void put_close_ticks(FILE *out, char name, const struct plot_axis *axis)
{
    static const double steps[] = {1, 2, 5};
    const bool even = axis->high < 10 * axis->low;
    const double span = axis->high - axis->low;
    double unit = pow(10, floor(log10(even ? span : axis->low)));
    unit /= even && span < 3 * unit ? 2 : 1;
    fprintf(out, "set %ctics (", name);
    for (int i = 0; i < 12; i++)
        fprintf(out, "%s%.15e", i ? ", " : "",
                even ? (floor(axis->low / unit) + i) * unit
                     : steps[i % 3] * unit * pow(10, floor(i / 3.0)));
    fputs(")\n", out);
}

static void put_axis(FILE *out, struct page page, char name, const struct plot_axis *axis)
{
    enum { FEW_STEPS = 10 };
    fprintf(out, "set %crange [%.17e:%.17e]\n", name, axis->low, axis->high);
    fprintf(out, "set format %c '%%.%dg'\n", name, axis->log ? 6 : 12);
    if (axis->log)
        fprintf(out, "set logscale %c\n", name);
    if (axis->log && axis->high < 100 * axis->low)
        put_close_ticks(out, name, axis);
    if (!axis->log && axis->whole && axis->high - axis->low < FEW_STEPS)
        fprintf(out, "set %ctics 1\n", name);

    const size_t count = axis->categories.count;
    const size_t step = count > FIGURE_MOST_NAMES ? size_pieces(count, SAMPLED_NAMES) : 1;
    for (size_t i = 0; i < count; i += step) {
        if (i == 0)
            fprintf(out, "set %ctics %s(", name, count > 4 ? "rotate by 90 right " : "");
        else
            fputs(", ", out);
        quote_text(out, axis->categories.words[i], AS_TICK, page.medium);
        fprintf(out, " %zu", i + 1);
    }
    if (count)
        fputs(")\n", out);
}

static void put_colour_key(FILE *out, struct page page, const struct figure *figure, size_t entries)
{
    if (figure->shaded) {
        fputs("set palette defined (0 '#30125e', 1 '#2a78b0', 2 '#2fb47c', 3 '#f0d020')\n"
              "set format cb '%g'\n",
              out);
        put_setting(out, page, "cblabel", figure->colour_title);
    }
    if (!entries) {
        fputs("unset key\n", out);
        return;
    }
    fprintf(out, "set key %s Left reverse samplen 2 maxrows %d\n",
            figure->shaded ? "tmargin" : "outside right top", LEGEND_ROWS);
    put_setting(out, page, "key title", figure->shaded ? NULL : figure->colour_title);
}

static void put_row_names(FILE *out, struct page page, const struct figure *figure)
{
    if (page.medium == MEDIUM_TEXT && figure->row_names.count > MOST_NAMES_IN_TEXT)
        return;
    for (size_t i = 0; figure->row_names.count && i < figure->count; i++) {
        const struct point *point = &figure->points[i];
        if (point->series)
            continue;
        const bool leftwards =
            !figure->x.log && point->x > 0.2 * figure->x.low + 0.8 * figure->x.high;
        fputs("set label ", out);
        quote_text(out, figure->row_names.words[point->row], AS_NAME, page.medium);
        fprintf(out, " at %.17e,%.17e %s offset %s,0 font ',8'\n", point->x, point->y,
                leftwards ? "right" : "left", leftwards ? "-1" : "1");
    }
}

static void put_points(FILE *out, const struct figure *figure, struct page page)
{
    for (size_t i = 0; i < figure->count; i++) {
        const struct point *point = &figure->points[i];
        fprintf(out, "%s%.17g %.17g %u %.10g\n", point->starts && figure->lines && i ? "\n" : "",
                point->x, point->y, mark_of(point->series, page),
                figure->shaded ? point->shade : colour_of(point->series));
    }
    fputs("e\n", out);
}

static void put_plot(FILE *out, const struct figure *figure, struct page page, size_t entries,
                     double mark_size)
{
    const char *paint = figure->shaded ? "lc palette" : "lc rgb variable";
    const char *style = !figure->lines ? "points" : figure->marks ? "linespoints" : "lines";
    /* A letter would run into the name beside it. */
    const bool starred = page.medium == MEDIUM_TEXT && figure->series.count == 0;
    fprintf(out, "plot '-' using 1:2%s:4 with %s lw 2", figure->marks && !starred ? ":3" : "",
            style);
    if (figure->marks)
        fprintf(out, " pt %s ps %.2f", starred ? "'*'" : "variable", mark_size);
    fprintf(out, " %s notitle", paint);
    for (size_t i = 0; i < entries; i++) {
        fprintf(out, ", \\\n    keyentry with %s lw 2", style);
        if (figure->marks)
            fprintf(out, " pt %u", mark_of(i, page));
        fprintf(out, " lc rgb '#%06x' title ", figure->shaded ? 0 : colour_of(i));
        quote_text(out, figure->series.words[i], AS_NAME, page.medium);
    }
    fputc('\n', out);
    put_points(out, figure, page);
}

/* The smallest mark is three pixels wide, so one in each square of two is enough. */
static void thin_for(struct figure *figure, struct page page)
{
    const size_t cell = page.medium == MEDIUM_TEXT ? 1 : 2;
    if (figure->count > CROWD)
        figure_thin(figure, page.width / cell, page.height / cell);
    if (figure->lines && figure->count > MOST_CORNERS) {
        report_note("the lines have more than %d corners, so they are drawn as points",
                    MOST_CORNERS);
        figure->lines = false;
        figure->marks = true;
        figure_thin(figure, page.width / cell, page.height / cell);
    }
}

char *script_for(struct figure *figure, struct page page)
{
    const bool as_text = page.medium == MEDIUM_TEXT;
    const double mark_size = fmax(0.35, fmin(1, 2.5 * pow((double)figure->count, -0.2)));
    const size_t entries = figure->series.count > MOST_SERIES ? 0 : figure->series.count;
    if (entries < figure->series.count)
        report_note("%zu classes are too many for a legend, and colours repeat",
                    figure->series.count);
    if (as_text && figure->shaded)
        report_note("text has no colours; write a PNG or an SVG to see them");
    /* Text has no colours, so letters tell lines apart. */
    figure->marks |= as_text && entries > 1;
    thin_for(figure, page);

    char *script = NULL;
    size_t length;
    FILE *out = open_memstream(&script, &length);
    if (!out)
        fail("out of memory");
    put_page(out, page);
    put_setting(out, page, "title", figure->title);
    put_setting(out, page, "xlabel", figure->x.title);
    /* Text cannot turn sideways. */
    put_setting(out, page, as_text ? "label 1" : "ylabel", figure->y.title);
    put_axis(out, page, 'x', &figure->x);
    put_axis(out, page, 'y', &figure->y);
    put_colour_key(out, page, figure, entries);
    put_row_names(out, page, figure);
    put_plot(out, figure, page, entries, mark_size);
    if (ferror(out) || fclose(out) != 0)
        fail("out of memory");
    return script;
}
