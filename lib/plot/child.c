#include "plot/child.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct outcome child_run(char *const words[], const posix_spawn_file_actions_t *actions)
{
    pid_t child;
    int status;
    /* A parent that ignores it would keep us from learning the exit status. */
    signal(SIGCHLD, SIG_DFL);
    const int error = posix_spawnp(&child, words[0], actions, NULL, words, environ);
    return (struct outcome){error, !error && waitpid(child, &status, 0) == child && status == 0};
}
