#include "base/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 4, SILENT_TICKS = 5 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const char *program, *stage;
    size_t done, total;
    bool changed, shown, stopped;
} line = {.stage = "working"};

static void draw(unsigned seconds)
{
    char count[64] = "";
    if (line.total)
        snprintf(count, sizeof count, " %zu%%", 100 * line.done / line.total);
    else if (line.done)
        snprintf(count, sizeof count, " %zu", line.done);
    fprintf(stderr, "\r%s: %s%s (%u s)\033[K", line.program, line.stage, count, seconds);
    line.shown = true;
}

/* A thread draws, because one LAPACK call can last minutes. */
static void *tick(void *unused)
{
    const struct timespec pause = {.tv_nsec = 1000000000 / TICKS_A_SECOND};
    clock_t before = clock();
    for (unsigned ticks = 1;; ticks++) {
        nanosleep(&pause, NULL);
        /* A filter that only waits, on a pager or a keyboard, leaves the terminal alone. */
        const bool busy = clock() - before > CLOCKS_PER_SEC / 100;
        const pid_t foreground = tcgetpgrp(STDERR_FILENO);
        before = clock();
        pthread_mutex_lock(&lock);
        if (ticks >= SILENT_TICKS && !line.stopped && (busy || line.changed) &&
            (foreground < 0 || foreground == getpgrp()))
            draw(ticks / TICKS_A_SECOND);
        line.changed = false;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_start(const char *program)
{
    pthread_t thread;
    line.program = program;
    if (isatty(STDERR_FILENO) && pthread_create(&thread, NULL, tick, NULL) == 0) {
        pthread_detach(thread);
        atexit(progress_stop);
    }
}

void progress_update(const char *stage, size_t done, size_t total)
{
    pthread_mutex_lock(&lock);
    line.stage = stage;
    line.done = done;
    line.total = total;
    line.changed = true;
    pthread_mutex_unlock(&lock);
}

void progress_erase(void)
{
    pthread_mutex_lock(&lock);
    if (line.shown)
        fputs("\r\033[K", stderr);
    line.shown = false;
    pthread_mutex_unlock(&lock);
}

void progress_stop(void)
{
    pthread_mutex_lock(&lock);
    line.stopped = true;
    pthread_mutex_unlock(&lock);
    progress_erase();
}
