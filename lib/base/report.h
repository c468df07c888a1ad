/* Messages on standard error, and the one place where a failure ends the program. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include <stdarg.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

enum verbosity { VERBOSITY_NORMAL, VERBOSITY_QUIET, VERBOSITY_DETAILED };

void report_setup(const char *program, enum verbosity verbosity);
const char *report_program(void);

/* Something that the user should know; -q hides it. */
void report_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* Which algorithm or kernel ran; -v shows it. */
void report_detail(const char *format, ...) PRINTF_LIKE(1, 2);

/* Exit with status 1, from any thread. `place` may be NULL. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail_at(const char *place, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Exits with status 2. */
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1, 2);

/* Sets what runs between a failure's message and the exit. */
void fail_set_cleanup(void (*cleanup)(void));

/* The ending of an English plural. */
static inline const char *plural(unsigned long long count)
{
    return count == 1 ? "" : "s";
}

#endif
