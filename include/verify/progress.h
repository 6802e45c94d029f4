/* progress.h - a bar on the terminal, which any thread may advance. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct progress {
    bool shown;
    const char *activity;
    size_t total;
    atomic_size_t done;
};

void progress_start(struct progress *progress, const char *activity, size_t total);
void progress_step(struct progress *progress);
void progress_clear(const struct progress *progress);
