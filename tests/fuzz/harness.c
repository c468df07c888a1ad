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

#define REAL(name) __asm__("__real_" #name)
#define WRAP(name) __asm__("__wrap_" #name)

void *real_realloc(void *old, size_t size) REAL(realloc);
void *real_calloc(size_t count, size_t size) REAL(calloc);
void real_free(void *memory) REAL(free);
int real_vasprintf(char **text, const char *format, va_list arguments) REAL(vasprintf);
FILE *real_fopencookie(void *cookie, const char *mode, cookie_io_functions_t calls)
    REAL(fopencookie);
_Noreturn void real_exit(int status) REAL(_exit);
int real_lock(pthread_mutex_t *lock) REAL(pthread_mutex_lock);

void *wrap_realloc(void *old, size_t size) WRAP(realloc);
void *wrap_calloc(size_t count, size_t size) WRAP(calloc);
void wrap_free(void *memory) WRAP(free);
int wrap_vasprintf(char **text, const char *format, va_list arguments) WRAP(vasprintf);
FILE *wrap_fopencookie(void *cookie, const char *mode, cookie_io_functions_t calls)
    WRAP(fopencookie);
_Noreturn void wrap_exit(int status) WRAP(_exit);
int wrap_lock(pthread_mutex_t *lock) WRAP(pthread_mutex_lock);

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

void wrap_exit(int status)
{
    if (running)
        longjmp(refusal, 1);
    real_exit(status);
}

int wrap_lock(pthread_mutex_t *lock)
{
    return running ? 0 : real_lock(lock);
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
