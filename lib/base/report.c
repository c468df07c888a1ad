#include "base/report.h"

#include "base/progress.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_USAGE = 2, LONGEST_MESSAGE = 2048 };

static const char *program_name = "eigenpnm";
static enum verbosity level;
static void (*failure_cleanup)(void);

void report_setup(const char *program, enum verbosity verbosity)
{
    program_name = program;
    level = verbosity;
}

const char *report_program(void)
{
    return program_name;
}

PRINTF_LIKE(2, 0) static void print(const char *place, const char *format, va_list arguments)
{
    char message[LONGEST_MESSAGE];
    char line[2 * LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    snprintf(line, sizeof line, "%s: %s%s%s", program_name, place ? place : "", place ? ": " : "",
             message);
    /* Messages quote input, which must not drive the terminal. */
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    progress_erase();
    fprintf(stderr, "%s\n", line);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (level != VERBOSITY_QUIET)
        print(NULL, format, arguments);
    va_end(arguments);
}

void report_detail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (level == VERBOSITY_DETAILED)
        print(NULL, format, arguments);
    va_end(arguments);
}

void fail_set_cleanup(void (*cleanup)(void))
{
    failure_cleanup = cleanup;
}

PRINTF_LIKE(3, 0)
static _Noreturn void end(int status, const char *place, const char *format, va_list arguments)
{
    static pthread_mutex_t first_failure = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first_failure);
    progress_stop();
    print(place, format, arguments);
    if (status == EXIT_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", program_name);
    if (failure_cleanup)
        failure_cleanup();
    /* Not exit: OpenBLAS's handler would unmap buffers that other threads are using. */
    _exit(status);
}

void fail_at(const char *place, const char *format, va_list arguments)
{
    end(EXIT_FAILURE, place, format, arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_at(NULL, format, arguments);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end(EXIT_USAGE, NULL, format, arguments);
}
