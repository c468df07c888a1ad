/* Running another program. */
#ifndef PLOT_CHILD_H
#define PLOT_CHILD_H

#include <spawn.h>
#include <stdbool.h>

struct outcome {
    int error; /* as errno, if it could not be started; else 0 */
    bool succeeded;
};

/* Runs words[0] from the PATH, and waits for it. `actions` may be NULL. */
struct outcome child_run(char *const words[], const posix_spawn_file_actions_t *actions);

#endif
