#include "validate/build/call.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/wire.h"
#include "project/units/flags.h"
#include "syntax/lex/language.h"

#include <time.h>
#include <unistd.h>

bool call_record(struct arena *arena, const char *scratch, const struct compiler_call *call)
{
    struct buf record = {.arena = arena};
    struct timespec now;

    wire_put_text(&record, call->folder);
    wire_put_strings(&record, &call->argv);
    wire_put_number(&record, call->failed);
    wire_put(&record, call->output);
    wire_put_strings(&record, &call->reads);
    wire_put_strings(&record, &call->products);
    clock_gettime(CLOCK_MONOTONIC, &now);
    return fs_write(format(arena, "%s/" CALLS_FOLDER "/%012lld%09ld-%d", scratch,
                           (long long)now.tv_sec, now.tv_nsec, (int)getpid()),
                    buf_str(&record));
}

compiler_calls calls_collect(struct arena *arena, const char *scratch)
{
    const char *folder = path_join(arena, scratch, CALLS_FOLDER);
    strings names = {0};
    compiler_calls list = {0};

    fs_list(arena, folder, &names);
    EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        struct wire in = {0};

        fs_read(arena, path, &in.rest);
        struct compiler_call call = {.folder = wire_get(&in).ptr};
        call.argv = wire_strings(arena, &in);
        call.failed = wire_number(&in);
        call.output = wire_get(&in);
        call.reads = wire_strings(arena, &in);
        call.products = wire_strings(arena, &in);
        if (!in.broken && call.argv.count)
            PUSH(arena, list, call);
        unlink(path);
    }
    return list;
}

size_t calls_count(const char *scratch)
{
    struct arena arena = {0};
    strings names = {0};

    fs_list(&arena, path_join(&arena, scratch, CALLS_FOLDER), &names);
    arena_release(&arena);
    return names.count;
}

bool call_is_nvcc(const strings *argv)
{
    return same(path_name(argv->items[0]), "nvcc");
}

bool call_links(const strings *argv)
{
    EACH (word, *argv) {
        const struct nvcc_option option = nvcc_option_of(str_of(*word));

        if ((option.traits & OPTION_SKIPS_LINK && !str_among(option.name, "-lib -dlink")) ||
            same(*word, "-fsyntax-only"))
            return false;
    }
    return true;
}

const char *call_output(struct arena *arena, const strings *argv)
{
    const flags list = flags_read(arena, argv);

    EACH (flag, list)
        if (flag->value && str_is(nvcc_option_of(str_of(flag->words.items[0])).name, "-o"))
            return flag->value;
    return "";
}

strings call_for_device_pass(struct arena *arena, const strings *argv)
{
    const flags list = flags_read(arena, argv);
    strings words = {0};

    EACH (flag, list) {
        const char *first = flag->words.items[0];
        const struct str name = nvcc_option_of(str_of(first)).name;

        if (str_is(name, "-dc"))
            PUSH(arena, words, "-rdc=true");
        else if (!str_among(name, "-c -o -lib -link -ptx -cubin -fatbin") &&
                 (*first == '-' || flag == list.items ||
                  dialect_of_name(path_name(first)) != DIALECT_HEADER))
            strings_add_all(arena, &words, &flag->words);
    }
    PUSH(arena, words, "-fatbin");
    return words;
}
