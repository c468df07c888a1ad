/* How a filter that fails after it has begun to write tells the next one in the pipe. */
#ifndef IO_FAILURE_MARK_H
#define IO_FAILURE_MARK_H

/* Not a comment, so that numpy and R stop at it too. */
#define FAILURE_LINE "eigenpnm:FAILED:this-output-is-incomplete"
#define FAILURE_MARK "\n" FAILURE_LINE "\n"
#define FAILURE_MESSAGE "is incomplete: the filter that wrote it failed"

enum { FAILURE_MARK_LENGTH = sizeof FAILURE_MARK - 1 };

#endif
