/* A nameless file in $TMPDIR, for data that does not fit in memory. It cannot outlive us. */
#ifndef BASE_SPOOL_H
#define BASE_SPOOL_H

#include <stddef.h>

struct spool {
    int descriptor;
    size_t size;
};

struct spool spool_open(void);
void spool_append(struct spool *spool, const void *bytes, size_t count);

/* Safe from several threads. */
void spool_read(const struct spool *spool, size_t offset, void *bytes, size_t count);
void spool_close(struct spool *spool);

#endif
