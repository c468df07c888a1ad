/* One table of options drives a filter's parsing, --help and shell completion. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum option_kind {
    OPTION_END,
    OPTION_FLAG,
    OPTION_MODE,
    OPTION_COUNT,
    OPTION_REAL,
    OPTION_BYTES,
    OPTION_CHOICE,
    OPTION_TEXT,
    OPTION_CUSTOM,
    OPTION_GROUP,
};

struct option_spec {
    enum option_kind kind;
    char letter; /* 0 if there is no short form */
    const char *name;
    const char *argument; /* shown by --help; "FILE" completes file names */
    void *target;         /* what it holds before parsing is the default */
    const char *help;
    double low, high;
    int mode;
    const char *const *choices;
    bool (*parse)(const char *text, void *target);
    const struct option_spec *group;
};

/* `pointer`, if it points to a `type`; else a compile error. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be in parentheses */
#define OPTION_TARGET(type, pointer) _Generic((pointer), type * : (pointer))
#define OPTION(type, short_form, long_form, placeholder, pointer, text, ...)                    \
    {                                                                                           \
        .kind = (type), .letter = (short_form), .name = (long_form), .argument = (placeholder), \
        .target = (pointer), .help = (text), __VA_ARGS__                                        \
    }

#define FLAG(letter, name, target, help) \
    OPTION(OPTION_FLAG, letter, name, NULL, OPTION_TARGET(bool, target), help, )

/* Sets an enum to `value`. Modes that share a target exclude each other. */
#define MODE(letter, name, target, value, help) \
    OPTION(OPTION_MODE, letter, name, NULL, target, help, .mode = (value))

/* A size_t of at least 1, or in a range. */
#define COUNT(letter, name, argument, target, help) \
    COUNT_IN(letter, name, argument, target, 1, INT32_MAX, help)
#define COUNT_IN(letter, name, argument, target, least, most, help)                   \
    OPTION(OPTION_COUNT, letter, name, argument, OPTION_TARGET(size_t, target), help, \
           .low = (double)(least), .high = (double)(most))

/* A finite double in a closed range. A `least` of DBL_MIN reads as "above 0". */
#define REAL(letter, name, argument, target, least, most, help)                      \
    OPTION(OPTION_REAL, letter, name, argument, OPTION_TARGET(double, target), help, \
           .low = (least), .high = (most))

/* A size_t such as 200M. */
#define BYTES(letter, name, target, help) \
    OPTION(OPTION_BYTES, letter, name, "SIZE", OPTION_TARGET(size_t, target), help, )

/* Sets an enum to an index of `words`, which ends with NULL. An empty word cannot be chosen. */
#define CHOICE(letter, name, target, words, help) \
    OPTION(OPTION_CHOICE, letter, name, "WORD", target, help, .choices = (words))

#define TEXT(letter, name, argument, target, help) \
    OPTION(OPTION_TEXT, letter, name, argument, OPTION_TARGET(const char *, target), help, )

/* `parser` returns whether the text was good. */
#define CUSTOM(letter, name, argument, target, parser, help) \
    OPTION(OPTION_CUSTOM, letter, name, argument, target, help, .parse = (parser))

/* Takes in another table. */
#define GROUP(table) OPTION(OPTION_GROUP, 0, NULL, NULL, NULL, NULL, .group = (table))

struct about {
    const char *name;
    const char *operands; /* such as "MODEL [FILE]..." */
    const char *summary;
    size_t required; /* operands that must be there */
    size_t most;     /* 0 for any number */
};

struct operands {
    const char *const *names;
    size_t count;
};

/* Handles --help, --version, --threads, -v and -q, and exits 2 on bad usage. */
struct operands cli_parse(const struct about *about, const struct option_spec *options, int argc,
                          char **argv);

/* Has cli_parse call `prepare` once the options are good and there is work to do. */
void cli_before_work(void (*prepare)(void));

/* The place, from 1, of the first option on the command line that set `target`; 0 if none did. */
size_t cli_given(const void *target);

/* Bad usage if options set both targets. */
void cli_exclude(const void *target, const void *other);

/* The CUSTOM parser of N|WxH, into two size_t. */
bool cli_parse_pair(const char *text, void *target);

static inline struct operands operands_after(struct operands all, size_t skipped)
{
    return (struct operands){all.names + skipped, all.count - skipped};
}

#endif
