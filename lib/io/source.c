#include "io/source.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_BYTES = 96 * 1024 };

struct source *source_open(const char *path)
{
    static bool input_taken;
    const bool standard = strcmp(path, "-") == 0;
    if (standard && input_taken)
        fail_usage("standard input can be read only once; name a file for the other input");
    input_taken |= standard;

    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        fail("%s: %s", path, strerror(errno));
    /* As in sink.c, for a writer that is not ours. */
    if (standard)
        fcntl(descriptor, F_SETPIPE_SZ, MEBIBYTE);
    struct source *source = allocate(1, sizeof *source);
    *source = (struct source){
        .name = standard ? "standard input" : path,
        .path = path,
        .descriptor = descriptor,
        .buffer = allocate(BUFFER_BYTES, 1),
        .capacity = BUFFER_BYTES,
    };
    return source;
}

void source_close(struct source *source)
{
    if (source->descriptor != STDIN_FILENO)
        close(source->descriptor);
    free(source->buffer);
    free(source);
}

/* The failure mark is sought here, where it cannot pass for the last samples of a raster. */
static size_t receive(struct source *source, char *to, size_t most)
{
    const ssize_t count = read(source->descriptor, to, most);
    if (count < 0)
        fail("%s: %s", source->name, strerror(errno));
    const size_t fresh = size_min((size_t)count, FAILURE_MARK_LENGTH);
    memmove(source->tail, source->tail + fresh, FAILURE_MARK_LENGTH - fresh);
    memcpy(source->tail + FAILURE_MARK_LENGTH - fresh, to + (size_t)count - fresh, fresh);
    if (memcmp(source->tail, FAILURE_MARK, FAILURE_MARK_LENGTH) == 0)
        fail("%s: " FAILURE_MESSAGE, source->name);
    source->ended = count == 0;
    return (size_t)count;
}

struct bytes source_peek(struct source *source, size_t wanted)
{
    if (source->end - source->start < wanted && !source->ended && source->start) {
        memmove(source->buffer, source->buffer + source->start, source->end - source->start);
        source->end -= source->start;
        source->start = 0;
    }
    while (source->end - source->start < wanted && !source->ended) {
        source->buffer = reserve(source->buffer, &source->capacity, source->end + 1, 1);
        source->end +=
            receive(source, source->buffer + source->end, source->capacity - source->end);
    }
    return (struct bytes){source->buffer + source->start, source->end - source->start};
}

void source_skip(struct source *source, size_t count)
{
    source->start += count;
    source->position += count;
}

void source_unskip(struct source *source, size_t count)
{
    source->start -= count;
    source->position -= count;
}

size_t source_read(struct source *source, void *to, size_t count)
{
    size_t done = 0;
    while (done < count && (source->start < source->end || !source->ended)) {
        size_t step;
        if (source->start == source->end && count - done >= BUFFER_BYTES / 2) {
            step = receive(source, (char *)to + done, count - done);
            source->position += step;
        } else {
            const struct bytes ahead = source_peek(source, 1);
            step = size_min(ahead.size, count - done);
            memcpy((char *)to + done, ahead.data, step);
            source_skip(source, step);
        }
        done += step;
    }
    return done;
}

bool source_line(struct source *source, size_t longest, struct bytes *line)
{
    for (size_t searched = 0;; searched = line->size) {
        *line = source_peek(source, searched + 1);
        const char *newline = memchr(line->data + searched, '\n', line->size - searched);
        if (newline)
            line->size = (size_t)(newline - line->data);
        if (line->size > longest)
            fail("%s: has a line of more than %zu bytes", source->name, longest);
        if (newline || line->size == searched) {
            source_skip(source, line->size + (newline != NULL));
            return newline || line->size;
        }
    }
}
