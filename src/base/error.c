#include "base/error.h"
#include "base/text.h"

#include <stdatomic.h>
#include <stdio.h>

static atomic_size_t errors;

static const char *vformat(const char *form, va_list args)
{
    struct buf out = {.arena = lasting()};

    buf_vprintf(&out, form, args);
    return out.ptr;
}

static void print(const char *origin, const char *level, const char *message)
{
    const char *line = format(lasting(), "%s: %s: %s", origin, level, message);

    fprintf(stderr, "%s\n", text_of_lines(lasting(), str_of(line)));
}

void error_set(struct error *err, const char *form, ...)
{
    va_list args;

    va_start(args, form);
    *err = (struct error){.message = vformat(form, args)};
    va_end(args);
}

void error_print(const struct error *err)
{
    const struct location *at = &err->at;

    errors++;
    print(at->path ? format(lasting(), "%s:%u:%u", at->path, at->line, at->column) : "cushift",
          "error", err->message);
}

void complain(const char *form, ...)
{
    va_list args;

    va_start(args, form);
    error_print(&(struct error){.message = vformat(form, args)});
    va_end(args);
}

void notice(const char *form, ...)
{
    va_list args;

    va_start(args, form);
    print("cushift", "note", vformat(form, args));
    va_end(args);
}

size_t error_count(void)
{
    return errors;
}

/* Edit distance, in which swapping two neighbours counts as one step. */
static size_t distance(struct str a, struct str b)
{
    enum { LONGEST = 64 };
    size_t cost[LONGEST + 1][LONGEST + 1] = {{0}};

    if (a.len > LONGEST || b.len > LONGEST)
        return NOT_FOUND;
    for (size_t i = 0; i <= a.len; i++)
        for (size_t j = 0; j <= b.len; j++) {
            size_t best = i + j;

            if (i && j) {
                best = cost[i - 1][j - 1] + ((a.ptr[i - 1] | 32) != (b.ptr[j - 1] | 32));
                best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a.len][b.len];
}

const char *suggestion(const char *word, const strings *choices)
{
    size_t limit = 2 + strlen(word) / 3, best_distance = 0;
    const char *best = NULL;

    EACH (choice, *choices) {
        const size_t apart = distance(str_of(word), str_of(*choice));
        const size_t steps = strlen(word) > 2 && strstr(*choice, word) ? MIN(apart, 2) : apart;

        if (steps < limit || (steps == limit && apart < best_distance)) {
            limit = steps;
            best_distance = apart;
            best = *choice;
        }
    }
    return best ? format(lasting(), "; did you mean '%s'?", best) : "";
}

const char *suggestion_among(const char *word, const char *choices)
{
    strings list = {0};

    for (struct str rest = str_of(choices), choice; str_next(&rest, ' ', &choice);)
        PUSH(lasting(), list, str_cstr(lasting(), choice));
    return suggestion(word, &list);
}
