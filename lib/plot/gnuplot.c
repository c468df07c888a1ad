#include "plot/gnuplot.h"

#include "base/memory.h"
#include "base/spool.h"
#include "plot/child.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { STREAMS = STDERR_FILENO + 1 };

static bool run(const struct spool streams[STREAMS])
{
    /* Unless it is named as a file, gnuplot reads its standard input a byte at a time. */
    static char words[][20] = {"gnuplot", "--default-settings", "/dev/stdin"};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor, i);
    /* The script is UTF-8, and gnuplot complains of that in other locales. */
    setenv("LC_ALL", "C.UTF-8", 1);
    const struct outcome outcome =
        child_run((char *[]){words[0], words[1], words[2], NULL}, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (outcome.error == ENOENT)
        fail("needs gnuplot, which is not on the PATH; on Debian, install gnuplot-nox");
    if (outcome.error)
        fail("cannot run gnuplot: %s", strerror(outcome.error));
    return outcome.succeeded;
}

/* What the child wrote, with a NUL after it. */
static char *contents(struct spool *spool)
{
    spool->size = (size_t)lseek(spool->descriptor, 0, SEEK_END);
    char *bytes = allocate_zeroed(spool->size + 1, 1);
    spool_read(spool, 0, bytes, spool->size);
    return bytes;
}

/* gnuplot first quotes the script, and gives its reason last. */
static const char *last_line(char *text)
{
    const char *last = "it gave no reason";
    for (const char *line; (line = strsep(&text, "\n"));)
        if (line[strspn(line, " \t")])
            last = line + strspn(line, " \t");
    return last;
}

void gnuplot_draw(const char *script, struct sink *out)
{
    struct spool streams[STREAMS] = {spool_open(), spool_open(), spool_open()};
    spool_append(&streams[STDIN_FILENO], script, strlen(script));
    lseek(streams[STDIN_FILENO].descriptor, 0, SEEK_SET);
    const bool good = run(streams);
    char *picture = contents(&streams[STDOUT_FILENO]);
    char *messages = contents(&streams[STDERR_FILENO]);
    if (!good || !streams[STDOUT_FILENO].size)
        fail("gnuplot failed: %s", last_line(messages));
    if (*messages)
        report_note("gnuplot: %s", last_line(messages));
    /* Text begins with a form feed, even under nofeed. */
    const size_t feed = *picture == '\f';
    sink_write(out, picture + feed, streams[STDOUT_FILENO].size - feed);
    free(picture);
    free(messages);
    for (int i = 0; i < STREAMS; i++)
        spool_close(&streams[i]);
}
