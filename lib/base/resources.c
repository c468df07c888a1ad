#include "base/resources.h"

#include "base/memory.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

size_t resources_cpus(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)CPU_COUNT(&allowed);
}

/* The number that a file begins with, or `otherwise`. */
static size_t number_in(const char *path, size_t otherwise)
{
    char text[32] = "";
    char *end;
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;
    const bool read = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    const size_t number = strtoul(text, &end, 10);
    return read && end != text ? number : otherwise;
}

/* A limit on any ancestor binds too, and a container sees its own group at the root. */
static size_t limit_along(const char *root, char *group, const char *file)
{
    size_t least = SIZE_MAX;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char *path = text_format("%s%s/%s", root, group, file);
        least = size_min(least, number_in(path, SIZE_MAX));
        free(path);
    }
    return least;
}

static size_t cgroup_memory(void)
{
    size_t least = SIZE_MAX;
    char line[PATH_MAX];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return least;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strchr(line, '/');
        if (group && strncmp(line, "0::", 3) == 0)
            least = size_min(least, limit_along("/sys/fs/cgroup", group, "memory.max"));
        else if (group && strstr(line, ":memory:"))
            least = size_min(least,
                             limit_along("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
    fclose(groups);
    return least;
}

size_t resources_address_space(void)
{
    struct rlimit space;
    struct rlimit data;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    if (space.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY)
        return SIZE_MAX;
    const size_t limit = size_min(space.rlim_cur, data.rlim_cur);
    const size_t mapped = number_in("/proc/self/statm", 0) * (size_t)getpagesize();
    return limit - size_min(limit, mapped);
}

size_t resources_memory(void)
{
    const size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
    return size_min(size_min(installed, cgroup_memory()), resources_address_space());
}
