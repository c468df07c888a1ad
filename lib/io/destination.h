/* Where output goes: straight to a stream, or to a file that takes its name only when whole. */
#ifndef IO_DESTINATION_H
#define IO_DESTINATION_H

#include <stdbool.h>

struct destination {
    const char *name; /* for messages; borrowed */
    int descriptor;
    char *final_path;     /* NULL for a stream */
    char *temporary_path; /* NULL while the file has no name */
};

/* A NULL path, or "-", is standard output. */
struct destination destination_open(const char *path);

/* Fails now if opening would fail later, after the work. */
void destination_check(const char *path);

/* Closes it, and fails if anything was lost. A file then waits for destination_publish. */
void destination_finish(struct destination *destination);
void destination_publish(struct destination *destination);

/* Leaves the old file as it was. Safe in a signal handler. */
void destination_abandon(const struct destination *destination);

bool destination_equal(const struct destination *a, const struct destination *b);

#endif
