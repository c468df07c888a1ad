/* Doubles to text and back, exactly and in every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_LONGEST = 32, NUMBER_SHORTEST_FORM = 0 };

/*
 * Writes at most NUMBER_LONGEST bytes, with no NUL, and returns their end. `digits` counts
 * significant digits, or asks for the shortest text that reads back to the same double.
 */
char *number_write(char *out, double value, int digits);

/*
 * Reads the number that [text, end) begins with and returns where it stops, or NULL if there is
 * none or it is out of range. It takes nan and inf, so callers check that the value is finite.
 */
const char *number_read(const char *text, const char *end, double *value);

/* Whether the whole string is one finite number. */
bool number_parse(const char *string, double *value);

#ifdef __cplusplus
}
#endif

#endif
