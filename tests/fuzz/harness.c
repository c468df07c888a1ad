/*
 * The library ends a failure with _exit, holding a lock and its memory. The linker's --wrap sends
 * those calls here, so that we can jump out and release what it held.
 */
#include "harness.h"

#include "base/parallel.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Declares wrap_NAME, which takes the calls, and real_NAME. */
#define WRAP(type, name, ...)                               \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
    type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name)

WRAP(void *, malloc, size_t size);
WRAP(void *, realloc, void *old, size_t size);
WRAP(void *, calloc, size_t count, size_t size);
WRAP(void, free, void *memory);
WRAP(int, vasprintf, char **text, const char *format, va_list arguments);
WRAP(FILE *, fopencookie, void *cookie, const char *mode, cookie_io_functions_t calls);
WRAP(void, _exit, int status);
WRAP(int, pthread_mutex_lock, pthread_mutex_t *lock);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_HELD = 1 << 16, MOST_OPEN = 4 };

static _Thread_local bool running;
static jmp_buf refusal;
static void *held[MOST_HELD];
static size_t held_count;
static FILE *netpbm_file;

static void *hold(void *memory)
{
    if (running && memory) {
        if (held_count == MOST_HELD)
            abort();
        held[held_count++] = memory;
    }
    return memory;
}

static void let_go(const void *memory)
{
    for (size_t i = running && memory ? held_count : 0; i-- > 0;)
        if (held[i] == memory) {
            held[i] = held[--held_count];
            return;
        }
}

void *wrap_malloc(size_t size)
{
    return hold(real_malloc(size));
}

void *wrap_realloc(void *old, size_t size)
{
    void *memory = real_realloc(old, size);
    if (memory)
        let_go(old);
    return hold(memory);
}

void *wrap_calloc(size_t count, size_t size)
{
    return hold(real_calloc(count, size));
}

void wrap_free(void *memory)
{
    let_go(memory);
    real_free(memory);
}

int wrap_vasprintf(char **text, const char *format, va_list arguments)
{
    const int length = real_vasprintf(text, format, arguments);
    hold(length < 0 ? NULL : *text);
    return length;
}

FILE *wrap_fopencookie(void *cookie, const char *mode, cookie_io_functions_t calls)
{
    return netpbm_file = real_fopencookie(cookie, mode, calls);
}

void wrap__exit(int status)
{
    if (running)
        longjmp(refusal, 1);
    real__exit(status);
}

int wrap_pthread_mutex_lock(pthread_mutex_t *lock)
{
    return running ? 0 : real_pthread_mutex_lock(lock);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[32];
    const int file = memfd_create("input", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    parallel_set_threads(1);
    running = true;
    if (setjmp(refusal) == 0) {
        fuzz_file(path, size);
        if (held_count) /* a leak */
            abort();
    }
    running = false;
    while (held_count)
        real_free(held[--held_count]);
    if (netpbm_file)
        __fpurge(netpbm_file);
    for (int i = 0; i < MOST_OPEN; i++)
        close(file + i);
    return 0;
}
