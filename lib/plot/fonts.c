#include "plot/fonts.h"

#include "base/memory.h"

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

bool fonts_have(const wchar_t *characters, size_t count)
{
    static char words[][10] = {"fc-list", "--quiet"};
    char *pattern = text_format(":charset=");
    for (size_t i = 0; i < count; i++) {
        char *longer = text_format("%s %x", pattern, (unsigned)characters[i]);
        free(pattern);
        pattern = longer;
    }
    pid_t child;
    int status;
    signal(SIGCHLD, SIG_DFL);
    const bool found = posix_spawnp(&child, words[0], NULL, NULL,
                                    (char *[]){words[0], words[1], pattern, NULL}, environ) == 0 &&
                       waitpid(child, &status, 0) == child && status == 0;
    free(pattern);
    return found;
}
