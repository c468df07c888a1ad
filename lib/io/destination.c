#include "io/destination.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, NEW_FILE_MODE = 0666 };

static _Noreturn void fail_file(const char *name)
{
    fail("%s: %s", name, strerror(errno));
}

static char *folder_of(const char *path)
{
    char *copy = text_format("%s", path);
    char *folder = text_format("%s", dirname(copy));
    free(copy);
    return folder;
}

/* A file behind /dev/fd is already open in the shell, which would not see its replacement. */
static bool names_descriptor(const char *path)
{
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

/* The regular file, old or new, that `path` leads to; NULL for a stream or a device. */
static char *file_to_replace(const char *path)
{
    char *file = text_format("%s", path);
    char link[PATH_MAX];
    for (int i = 0; i < MOST_LINKS && !names_descriptor(file); i++) {
        const ssize_t length = readlink(file, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *folder = folder_of(file);
        free(file);
        file = *link == '/' ? text_format("%s", link) : text_format("%s/%s", folder, link);
        free(folder);
    }
    struct stat status;
    if (names_descriptor(file) || (lstat(file, &status) == 0 && !S_ISREG(status.st_mode))) {
        free(file);
        return NULL;
    }
    return file;
}

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

void destination_check(const char *path)
{
    if (is_standard_output(path))
        return;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        fail("%s: %s", path, strerror(EISDIR));
    char *file = file_to_replace(path);
    char *folder = file ? folder_of(file) : NULL;
    if ((access(path, W_OK) != 0 && errno != ENOENT) || (folder && access(folder, W_OK) != 0))
        fail_file(path);
    free(folder);
    free(file);
}

/* The address, which is random, keeps apart equal process numbers of hosts that share a folder. */
static char *temporary_name(const struct destination *destination)
{
    static unsigned serial;
    char *folder = folder_of(destination->final_path);
    char *name = text_format("%s/.eigenpnm.%lx.%d.%u", folder, (unsigned long)destination,
                             (int)getpid(), serial++);
    free(folder);
    return name;
}

/* A nameless file leaves nothing even after SIGKILL, but NFS cannot make one. */
static void open_replacement(struct destination *destination)
{
    char *folder = folder_of(destination->final_path);
    destination->descriptor = access("/proc/self/fd", F_OK) == 0
                                  ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE)
                                  : -1;
    free(folder);
    if (destination->descriptor < 0) {
        destination->temporary_path = temporary_name(destination);
        destination->descriptor = open(destination->temporary_path,
                                       O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    }
    struct stat old;
    if (destination->descriptor >= 0 && stat(destination->final_path, &old) == 0) {
        /* Where the group cannot be kept, its rights must not pass to another. */
        const bool same_group = fchown(destination->descriptor, old.st_uid, old.st_gid) == 0 ||
                                fchown(destination->descriptor, (uid_t)-1, old.st_gid) == 0;
        fchmod(destination->descriptor, old.st_mode & (same_group ? 0777U : 0707U));
    }
}

struct destination destination_open(const char *path)
{
    if (is_standard_output(path))
        return (struct destination){.name = "standard output", .descriptor = STDOUT_FILENO};
    destination_check(path);
    struct destination destination = {.name = path, .final_path = file_to_replace(path)};
    if (destination.final_path)
        open_replacement(&destination);
    else
        destination.descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (destination.descriptor < 0)
        fail_file(path);
    return destination;
}

/* The file may not exist yet, so only its folder can be resolved. */
static char *resolved(const char *path)
{
    char *folder = folder_of(path);
    char *real = realpath(folder, NULL);
    if (!real)
        fail_file(path);
    const char *slash = strrchr(path, '/');
    char *whole = text_format("%s/%s", real, slash ? slash + 1 : path);
    free(real);
    free(folder);
    return whole;
}

bool destination_equal(const struct destination *a, const struct destination *b)
{
    if (!a->final_path || !b->final_path)
        return a->descriptor == b->descriptor;
    char *one = resolved(a->final_path);
    char *other = resolved(b->final_path);
    const bool equal = strcmp(one, other) == 0;
    free(one);
    free(other);
    return equal;
}

void destination_finish(struct destination *destination)
{
    if (destination->final_path && !destination->temporary_path) {
        char *open_file = text_format("/proc/self/fd/%d", destination->descriptor);
        destination->temporary_path = temporary_name(destination);
        if (linkat(AT_FDCWD, open_file, AT_FDCWD, destination->temporary_path, AT_SYMLINK_FOLLOW))
            fail_file(destination->name);
        free(open_file);
    }
    /* Closing a copy reports a delayed error, and keeps standard output for another writer. */
    const bool shared = destination->descriptor == STDOUT_FILENO;
    if (close(shared ? dup(STDOUT_FILENO) : destination->descriptor) != 0)
        fail_file(destination->name);
    if (!shared)
        destination->descriptor = -1;
}

void destination_publish(struct destination *destination)
{
    if (destination->final_path && rename(destination->temporary_path, destination->final_path))
        fail_file(destination->name);
}

void destination_abandon(const struct destination *destination)
{
    if (destination->temporary_path)
        unlink(destination->temporary_path);
}
