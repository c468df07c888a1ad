/* What the ending of an output's name promises to whoever opens the file. */
#ifndef IO_ENDING_H
#define IO_ENDING_H

enum ending {
    ENDING_NONE, /* or none that we know */
    ENDING_TXT,
    ENDING_CSV,
    ENDING_NPY,
    ENDING_NETPBM,
    ENDING_PICTURE, /* in a format that Netpbm's converters write, and we do not */
};

/* The path may be NULL. */
enum ending ending_of(const char *path);

#endif
