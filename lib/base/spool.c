#include "base/spool.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char *folder(void)
{
    const char *name = getenv("TMPDIR");
    return name && *name ? name : "/tmp";
}

static _Noreturn void fail_spool(const char *verb)
{
    fail("cannot %s a temporary file in %s: %s; set TMPDIR to a folder with room", verb, folder(),
         strerror(errno));
}

struct spool spool_open(void)
{
    char *path = text_format("%s/eigenpnm.XXXXXX", folder());
    const int descriptor = mkstemp(path);
    if (descriptor < 0 || unlink(path) != 0)
        fail_spool("make");
    free(path);
    return (struct spool){.descriptor = descriptor};
}

void spool_append(struct spool *spool, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        const ssize_t step = write(spool->descriptor, (const char *)bytes + done, count - done);
        if (step <= 0)
            fail_spool("write");
        done += (size_t)step;
    }
    spool->size += count;
}

void spool_read(const struct spool *spool, size_t offset, void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        const ssize_t step =
            pread(spool->descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (step <= 0)
            fail_spool("read");
        done += (size_t)step;
    }
}

void spool_close(struct spool *spool)
{
    close(spool->descriptor);
}
