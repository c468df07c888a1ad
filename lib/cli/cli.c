#include "cli/cli.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "cli/help.h"
#include "cli/value.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { MOST_OPTIONS = 64, FIRST_LONG_CODE = 256 };
enum request { REQUEST_WORK, REQUEST_HELP, REQUEST_VERSION, REQUEST_LIST };

static enum request request;
static enum verbosity verbosity;
static size_t threads;
static void (*before_work)(void);

static const struct option_spec common_options[] = {
    COUNT_IN(0, "threads", "N", &threads, 1, 4096,
             "use at most N threads (default: all CPUs, up to 64)"),
    MODE('v', "verbose", &verbosity, VERBOSITY_DETAILED, "say which algorithm and kernel ran"),
    MODE('q', "quiet", &verbosity, VERBOSITY_QUIET, "print no notes and no progress"),
    MODE('h', "help", &request, REQUEST_HELP, "print this help"),
    MODE(0, "version", &request, REQUEST_VERSION, "print the version"),
    /* Last, because --help leaves it out. */
    MODE(0, "list-options", &request, REQUEST_LIST, ""),
    {0},
};

static const struct option_spec *known[MOST_OPTIONS];
static size_t known_count;
static const struct option_spec *given[MOST_OPTIONS];
static size_t given_count;

static void learn(const struct option_spec *table)
{
    for (; table->kind != OPTION_END; table++)
        if (table->kind == OPTION_GROUP)
            learn(table->group);
        else if (known_count < MOST_OPTIONS)
            known[known_count++] = table;
        else
            fail("internal error: more than %d options", MOST_OPTIONS);
}

static int code_of(size_t index)
{
    return known[index]->letter ? known[index]->letter : FIRST_LONG_CODE + (int)index;
}

static const struct option_spec *option_with_code(int code)
{
    for (size_t i = 0; i < known_count; i++)
        if (code_of(i) == code)
            return known[i];
    return NULL;
}

void cli_before_work(void (*prepare)(void))
{
    before_work = prepare;
}

size_t cli_given(const void *target)
{
    for (size_t i = 0; i < given_count; i++)
        if (given[i]->target == target)
            return i + 1;
    return 0;
}

static _Noreturn void fail_together(const struct option_spec *a, const struct option_spec *b)
{
    fail_usage("--%s and --%s cannot be used together", a->name, b->name);
}

void cli_exclude(const void *target, const void *other)
{
    if (cli_given(target) && cli_given(other))
        fail_together(given[cli_given(target) - 1], given[cli_given(other) - 1]);
}

static _Noreturn void fail_option(int code, const char *word)
{
    const struct option_spec *option = option_with_code(optopt);
    if (option)
        fail_usage("--%s %s argument", option->name, code == ':' ? "needs an" : "takes no");
    if (optopt)
        fail_usage("unknown option -%c", optopt);
    fail_usage("unknown or ambiguous option %s", word);
}

static void accept(const struct option_spec *option, const char *argument)
{
    const size_t earlier = cli_given(option->target);
    if (!earlier)
        given[given_count++] = option;
    else if (given[earlier - 1] != option)
        fail_together(given[earlier - 1], option);
    value_store(option, argument);
}

static void read_options(int argc, char **argv)
{
    struct option long_forms[MOST_OPTIONS + 1] = {0};
    char short_forms[2 * MOST_OPTIONS + 2] = ":";
    char *next = short_forms + 1;
    for (size_t i = 0; i < known_count; i++) {
        const int argument = known[i]->argument ? required_argument : no_argument;
        long_forms[i] = (struct option){known[i]->name, argument, NULL, code_of(i)};
        if (known[i]->letter)
            *next++ = known[i]->letter;
        if (known[i]->letter && known[i]->argument)
            *next++ = ':';
    }
    while (request == REQUEST_WORK) {
        const int code = getopt_long(argc, argv, short_forms, long_forms, NULL);
        if (code == -1)
            return;
        if (!option_with_code(code))
            fail_option(code, argv[optind - 1]);
        accept(option_with_code(code), optarg);
    }
}

static _Noreturn void answer_request(const struct about *about)
{
    if (request == REQUEST_HELP)
        help_print(about, known, known_count - 1);
    else if (request == REQUEST_LIST)
        help_list_options(known, known_count - 1);
    else
        printf("%s (%s) %s\n", about->name, PACKAGE_NAME, PACKAGE_VERSION);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("standard output: %s", strerror(errno));
    exit(EXIT_SUCCESS);
}

struct operands cli_parse(const struct about *about, const struct option_spec *options, int argc,
                          char **argv)
{
    report_setup(about->name, verbosity);
    /* So that a write past ulimit -f fails with a message. */
    signal(SIGXFSZ, SIG_IGN);
    learn(options);
    learn(common_options);
    read_options(argc, argv);
    if (request != REQUEST_WORK)
        answer_request(about);

    const struct operands operands = {(const char *const *)argv + optind, (size_t)(argc - optind)};
    if (operands.count < about->required || (about->most && operands.count > about->most))
        fail_usage("expected %s, but got %zu operand%s", about->operands, operands.count,
                   plural(operands.count));
    report_setup(about->name, verbosity);
    if (threads)
        parallel_set_threads(threads);
    if (before_work)
        before_work();
    if (verbosity != VERBOSITY_QUIET)
        progress_start(about->name);
    return operands;
}
