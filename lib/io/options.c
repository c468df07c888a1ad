#include "io/options.h"

#include "base/report.h"
#include "io/destination.h"
#include "io/ending.h"

struct input_settings input_settings;
struct output_settings output_settings;
const struct input_settings no_input_settings = {0};

static const char *const missing_words[] = {"refuse", "drop", NULL};
static const char *const header_words[] = {"auto", "yes", "no", NULL};
static const char *const layout_words[] = {"", "nhw", "hwc", "nhwc", "nchw", NULL};
static const char *const form_words[] = {"", "text", "csv", "npy", NULL};

const struct option_spec read_options[] = {
    TEXT(0, "label-columns", "COLS", &input_settings.label_columns,
         "treat these columns of a table as labels (names, numbers from 1, ranges)"),
    TEXT(0, "drop", "COLS", &input_settings.drop, "leave these columns of a table out"),
    CHOICE(0, "missing", &input_settings.missing, missing_words, "rows with missing values"),
    CHOICE(0, "header", &input_settings.header, header_words, "whether a table has a header"),
    CHOICE(0, "layout", &input_settings.layout, layout_words, "the axes of a .npy array"),
    {0},
};

const struct option_spec label_options[] = {
    FLAG(0, "names", &input_settings.names, "label each row with its file's name"),
    FLAG(0, "folders", &input_settings.folders, "label each row with its folder's name"),
    TEXT(0, "labels", "FILE", &input_settings.labels, "label the rows with the lines of FILE"),
    {0},
};

/* It fails at once if the file cannot be written, and not after the work. */
static bool parse_output_path(const char *text, void *path)
{
    *(const char **)path = text;
    if (*text)
        destination_check(text);
    return *text != '\0';
}

bool parse_stored_path(const char *text, void *path)
{
    if (ending_of(text) == ENDING_NPY)
        fail_usage("%s: what is stored here is text, not .npy; give it another ending", text);
    return parse_output_path(text, path);
}

#define OUTPUT_OPTION(parser)                                    \
    CUSTOM('o', "output", "FILE", &output_settings.path, parser, \
           "write to FILE, whole or not at all")

const struct option_spec output_options[] = {OUTPUT_OPTION(parse_output_path), {0}};
const struct option_spec stored_output_options[] = {OUTPUT_OPTION(parse_stored_path), {0}};

const struct option_spec number_options[] = {
    CHOICE(0, "to", &output_settings.form, form_words, "write numbers as"),
    COUNT_IN(0, "digits", "N", &output_settings.digits, 1, 17,
             "write N significant digits (default: exact)"),
    {0},
};

const struct option_spec image_options[] = {
    FLAG(0, "plain", &output_settings.plain, "write images in the plain (ASCII) form"),
    {0},
};

enum output_form output_form_for(const char *path)
{
    static const enum output_form forms[ENDING_PICTURE + 1] = {
        [ENDING_TXT] = FORM_TEXT, [ENDING_CSV] = FORM_CSV, [ENDING_NPY] = FORM_NPY};
    return output_settings.form == FORM_USUAL ? forms[ending_of(path)] : output_settings.form;
}
