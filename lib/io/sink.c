#include "io/sink.h"

#include "base/memory.h"
#include "base/progress.h"
#include "io/destination.h"
#include "io/failure_mark.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 64 * 1024, SIGNAL_PATIENCE_MS = 500 };

struct sink {
    struct destination destination;
    struct sink *next;
    bool open, begun, terminal;
    off_t start; /* in a regular file; else -1 */
    size_t used;
    char buffer[BUFFER_BYTES];
};

/* Those that are open, or closed and waiting for the others. */
static struct sink *unpublished;

static void abandon_all(int patience_ms)
{
    for (const struct sink *sink = unpublished; sink; sink = sink->next) {
        struct pollfd stream = {.fd = sink->destination.descriptor, .events = POLLOUT};
        destination_abandon(&sink->destination);
        if (sink->begun && !sink->destination.final_path && !sink->terminal && stream.fd >= 0 &&
            poll(&stream, 1, patience_ms) == 1 && stream.revents == POLLOUT &&
            write(stream.fd, FAILURE_MARK, FAILURE_MARK_LENGTH) < 0 && sink->start >= 0)
            /* A full disk has no room for the mark, but an empty file is refused too. */
            (void)!ftruncate(stream.fd, sink->start);
    }
}

static void on_failure(void)
{
    signal(SIGPIPE, SIG_IGN);
    abandon_all(-1);
}

static void on_signal(int number)
{
    abandon_all(SIGNAL_PATIENCE_MS);
    raise(number);
}

static void watch_for_the_end(void)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                                  SIGXCPU, SIGUSR1, SIGUSR2, SIGABRT, SIGSEGV, SIGBUS};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
    }
    fail_set_cleanup(on_failure);
}

struct sink *sink_open(const char *path)
{
    watch_for_the_end();
    struct sink *sink = allocate(1, sizeof *sink);
    sink->destination = destination_open(path);
    for (const struct sink *other = unpublished; other; other = other->next)
        if (destination_equal(&sink->destination, &other->destination)) {
            destination_abandon(&sink->destination);
            fail("%s: two outputs cannot both go there", sink->destination.name);
        }
    const int descriptor = sink->destination.descriptor;
    struct stat status;
    const bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const bool appends = fcntl(descriptor, F_GETFL) & O_APPEND;
    sink->start = !regular ? -1 : appends ? status.st_size : lseek(descriptor, 0, SEEK_CUR);
    sink->terminal = isatty(descriptor);
    sink->open = true;
    sink->begun = false;
    sink->used = 0;
    sink->next = unpublished;
    unpublished = sink;
    /* A pipe that holds a whole block lets both of its ends work at once. */
    fcntl(descriptor, F_SETPIPE_SZ, MEBIBYTE);
    return sink;
}

static void send(struct sink *sink, const char *bytes, size_t count)
{
    if (sink->terminal && count)
        progress_stop();
    for (size_t done = 0; done < count;) {
        sink->begun = true;
        const ssize_t step = write(sink->destination.descriptor, bytes + done, count - done);
        if (step < 0)
            fail("%s: %s", sink->destination.name, strerror(errno));
        done += (size_t)step;
    }
}

static void flush(struct sink *sink)
{
    send(sink, sink->buffer, sink->used);
    sink->used = 0;
}

void sink_write(struct sink *sink, const void *bytes, size_t count)
{
    if (sink->used + count > BUFFER_BYTES)
        flush(sink);
    if (count >= BUFFER_BYTES) {
        send(sink, bytes, count);
    } else {
        memcpy(sink->buffer + sink->used, bytes, count);
        sink->used += count;
    }
}

void sink_print(struct sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    sink_write(sink, text, strlen(text));
    free(text);
}

bool sink_is_terminal(const struct sink *sink)
{
    return sink->terminal;
}

void sink_expect_binary(const struct sink *sink, const char *hint)
{
    if (sink->terminal)
        fail("will not write binary data to a terminal; %s", hint);
}

bool sink_can_rewrite(const struct sink *sink)
{
    return sink->start >= 0 && !(fcntl(sink->destination.descriptor, F_GETFL) & O_APPEND);
}

void sink_rewrite_start(struct sink *sink, const void *bytes, size_t count)
{
    flush(sink);
    if (pwrite(sink->destination.descriptor, bytes, count, sink->start) != (ssize_t)count)
        fail("%s: %s", sink->destination.name, strerror(errno));
}

void sink_close(struct sink *sink)
{
    flush(sink);
    destination_finish(&sink->destination);
    sink->open = false;
    for (const struct sink *other = unpublished; other; other = other->next)
        if (other->open)
            return;
    while ((sink = unpublished)) {
        destination_publish(&sink->destination);
        unpublished = sink->next;
        free(sink->destination.final_path);
        free(sink->destination.temporary_path);
        free(sink);
    }
}
