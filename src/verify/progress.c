#include "verify/progress.h"

#include <stdio.h>

static void draw(const struct progress *progress, size_t done)
{
    static const char bar[] = "==============================";
    const int width = sizeof bar - 1;

    if (progress->shown && progress->total)
        fprintf(stderr, "\r%s [%-*.*s] %zu/%zu\033[K", progress->activity, width,
                (int)(done * width / progress->total), bar, done, progress->total);
}

void progress_start(struct progress *progress, const char *activity, size_t total)
{
    progress->activity = activity;
    progress->total = total;
    progress->done = 0;
    draw(progress, 0);
}

void progress_step(struct progress *progress)
{
    draw(progress, ++progress->done);
}

void progress_clear(const struct progress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
}
