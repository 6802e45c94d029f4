#include "cli/console.h"
#include "base/map.h"
#include "base/text.h"

#include <pthread.h>
#include <stdio.h>

static struct {
    pthread_mutex_t lock;
    bool shows_progress, bar_is_shown, skips_repeats;
    struct arena arena;
    struct map shown;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void clear_bar(void)
{
    if (state.bar_is_shown)
        fputs("\r\033[K", stderr);
    state.bar_is_shown = false;
}

static bool is_repeat(const char *line)
{
    if (!state.skips_repeats)
        return false;
    if (map_get(&state.shown, str_of(line)))
        return true;
    map_add(&state.arena, &state.shown, str_copy(&state.arena, str_of(line)));
    return false;
}

static void print_message(struct sink *sink, enum level level, const struct error *message)
{
    static const char *const levels[] = {"note", "warning", "error"};
    const struct location *at = &message->at;
    struct arena scratch = {0};
    const char *origin =
        at->path ? format(&scratch, "%s:%u:%u", at->path, at->line, at->column) : "cushift";
    const char *line = format(&scratch, "%s: %s: %s", origin, levels[level], message->message);

    (void)sink;
    pthread_mutex_lock(&state.lock);
    if (!is_repeat(line)) {
        clear_bar();
        fprintf(stderr, "%s\n", text_for_log(&scratch, text_of_lines(&scratch, str_of(line))));
    }
    pthread_mutex_unlock(&state.lock);
    arena_release(&scratch);
}

static void print_progress(struct sink *sink, const char *activity, size_t done, size_t total)
{
    static const char bar[] = "==============================";
    const int width = sizeof bar - 1;

    (void)sink;
    pthread_mutex_lock(&state.lock);
    if (!activity)
        clear_bar();
    else if (state.shows_progress && total)
        fprintf(stderr, "\r%s [%-*.*s] %zu/%zu\033[K", activity, width,
                (int)(MIN(done, total) * width / total), bar, done, total);
    else if (state.shows_progress)
        fprintf(stderr, "\r%s: %zu\033[K", activity, done);
    state.bar_is_shown = activity && state.shows_progress;
    pthread_mutex_unlock(&state.lock);
}

struct sink *console(void)
{
    static struct sink sink = {print_message, .progress = print_progress};

    return &sink;
}

void console_show_progress(void)
{
    state.shows_progress = true;
}

void console_skip_repeats(void)
{
    state.skips_repeats = true;
}
