/* Turns a build's call of a compiler into one for the old toolkit. */
#include "base/path.h"
#include "base/regex.h"
#include "project/units/flags.h"
#include "validate/build/call.h"
#include "validate/build/watch.h"

#include <stdlib.h>

unsigned call_architecture(struct arena *arena, const strings *argv)
{
    static struct regex *_Atomic slot;
    const flags list = flags_read(arena, argv);
    struct regex_match match;
    unsigned newest = 0;

    EACH (flag, list)
        for (size_t at = 0; flag->role == FLAG_TARGET &&
                            regex_find(regex_once(&slot, "(?:sm|compute)_(\\d+)"),
                                       str_of(flag->value), at, &match) == REGEX_MATCH;
             at = match.groups[0].end)
            newest = MAX(newest, (unsigned)strtoul(flag->value + match.groups[1].start, NULL, 10));
    return newest;
}

/* Machine code alone, or the features of one GPU, cannot be had as PTX for all newer ones. */
static bool needs_its_own_gpu(const strings *argv)
{
    static struct regex *_Atomic slot;

    EACH (word, *argv)
        if (regex_test(regex_once(&slot, "^--?cubin$|(?:sm|compute)_\\d+[af]\\b"), str_of(*word)))
            return true;
    return false;
}

/* The build may name the headers and libraries of the toolkit that judges, or of a version that is
 * no longer installed beside it. */
static const char *in_old_toolkit(struct arena *arena, const char *word)
{
    for (struct str rest = str_of(watch_variable(WATCH_NEW_TOOLKIT)), root;
         str_next(&rest, ':', &root);) {
        const size_t at = str_find(str_of(word), root);

        if (at == NOT_FOUND || memchr(word, '/', at))
            continue;
        const char *below = word + at + root.len + strspn(word + at + root.len, "-.0123456789");
        if (str_starts(str_of(below), "/targets/"))
            below = strchrnul(below + strlen("/targets/"), '/');
        if (*below == '/')
            return format(arena, "%.*s%s%s", (int)at, word, watch_variable(WATCH_OLD_TOOLKIT),
                          below);
    }
    return word;
}

/* PTX runs on any newer GPU, and that for one before Volta keeps its warps in lock step there. */
strings call_for_old_side(struct arena *arena, const strings *argv)
{
    const unsigned given = (unsigned)strtoul(watch_variable(WATCH_OLD_ARCHITECTURE), NULL, 10);
    const flags list = flags_read(arena, argv);
    const unsigned newest = call_architecture(arena, argv);
    const bool retargets = call_is_nvcc(argv) && newest && !needs_its_own_gpu(argv);
    strings words = {0};

    PUSH(arena, words, call_is_nvcc(argv) ? watch_variable(WATCH_OLD_NVCC) : argv->items[0]);
    EACH (flag, list)
        for (size_t i = flag == list.items;
             i < flag->words.count && !(retargets && flag->role == FLAG_TARGET); i++)
            PUSH(arena, words, in_old_toolkit(arena, flag->words.items[i]));
    if (retargets) {
        const unsigned target = MAX(given ? given : newest, (unsigned)PASCAL);

        PUSH(arena, words,
             format(arena, "-gencode=arch=compute_%u,code=compute_%u", target, target));
    }
    return words;
}
