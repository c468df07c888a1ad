/* The options that filters share, as tables to take in with GROUP, and what they set. */
#ifndef IO_OPTIONS_H
#define IO_OPTIONS_H

#include "cli/cli.h"

enum header_choice { HEADER_AUTO, HEADER_YES, HEADER_NO };
enum missing_choice { MISSING_REFUSE, MISSING_DROP };
enum npy_layout { LAYOUT_AUTO, LAYOUT_NHW, LAYOUT_HWC, LAYOUT_NHWC, LAYOUT_NCHW };
enum output_form { FORM_USUAL, FORM_TEXT, FORM_CSV, FORM_NPY };

struct input_settings {
    bool names, folders;
    const char *labels;
    const char *label_columns, *drop;
    bool classes; /* a label column that --label-columns names is the class, so it comes first */
    bool unlabelled_too; /* the columns that --label-columns names may be absent */
    bool infinities;     /* those that our own text holds, as for a PSNR, are passed on */
    bool as_scanlines;   /* images in text stay a row for each line */
    enum missing_choice missing;
    enum header_choice header;
    enum npy_layout layout;
};

struct output_settings {
    const char *path;
    enum output_form form;
    size_t digits;
    bool plain;
};

extern struct input_settings input_settings;
extern struct output_settings output_settings;

/* For inputs that the options are not about, such as a model. */
extern const struct input_settings no_input_settings;

/* --label-columns, --drop, --missing, --header, --layout */
extern const struct option_spec read_options[];
/* --names, --folders, --labels */
extern const struct option_spec label_options[];
/* -o */
extern const struct option_spec output_options[];
/* -o, for a model or another stored file */
extern const struct option_spec stored_output_options[];
/* --to, --digits */
extern const struct option_spec number_options[];
/* --plain */
extern const struct option_spec image_options[];

#define PEAK_OPTION(target) \
    REAL(0, "maxval", "N", target, 1e-30, 1e30, "the PSNR's peak (default: the data's maxval)")

/* The parser for a CUSTOM option that names a stored file to write. */
bool parse_stored_path(const char *text, void *path);

/* What --to says, or else the ending of `path`. */
enum output_form output_form_for(const char *path);

#endif
