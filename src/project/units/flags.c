#include "project/units/flags.h"
#include "base/fs.h"
#include "base/map.h"
#include "base/path.h"
#include "base/shell.h"

#include <errno.h>

enum { OPTION_FILE_DEPTH = 16 };

/* A host compiler's -oFILE, which several of nvcc's options resemble. */
static bool is_joined_output(const char *word)
{
    return str_starts(str_of(word), "-o") && strchr(word, '.') && !strchr(word, '=');
}

/* After an option that the table lacks, such a word is its value: nvcc's -Werror takes one, and the
 * host compiler's does not. */
static bool is_no_file(const char *word)
{
    return !is_one_of(*word, "-@") && !strpbrk(word, "./");
}

flags flags_read(struct arena *arena, const strings *args)
{
    flags list = {0};

    for (size_t at = 0; at < args->count; at += LAST(list).words.count) {
        const bool has_next = at + 1 < args->count;
        const char *word = args->items[at], *next = has_next ? args->items[at + 1] : "";
        const struct nvcc_option option = nvcc_option_of(str_of(word));
        struct flag flag = {*word == '-' ? option.role : FLAG_INPUT,
                            option.clang,
                            option.has_value ? option.value.ptr : NULL,
                            {args->items + at, 1, 0}};
        const bool has_value = option.has_value || (option.takes_next && has_next);

        if (option.takes_next && has_next)
            flag.value = next, flag.words.count = 2;
        if (*word == '@')
            flag = (struct flag){FLAG_OPTION_FILE, NULL, word + 1, {args->items + at, 1, 0}};
        else if (flag.role == FLAG_OTHER && !has_value && is_joined_output(word))
            flag.role = FLAG_OUTPUT;
        else if (flag.role == FLAG_OTHER && !has_value && has_next && is_no_file(next))
            flag.words.count = 2;
        PUSH(arena, list, flag);
    }
    return list;
}

/* nvcc splits most values at commas. */
static strings split_commas(struct arena *arena, const char *value)
{
    strings parts = {0};

    for (struct str rest = str_of(value), part; str_next(&rest, ',', &part);)
        PUSH(arena, parts, str_cstr(arena, part));
    return parts;
}

static bool expand(struct arena *arena, const strings *args, const char *folder, unsigned depth,
                   strings *out, struct error *err)
{
    const flags list = flags_read(arena, args);

    EACH (flag, list) {
        if (flag->role != FLAG_OPTION_FILE) {
            strings_add_all(arena, out, &flag->words);
            continue;
        }
        const strings names = split_commas(arena, flag->value);
        EACH (name, names) {
            const char *path = path_resolve(arena, folder, *name);
            strings words = {0};
            struct str text;

            if (depth > OPTION_FILE_DEPTH)
                return fail(err, "options file %s includes itself", path);
            if (!fs_read(arena, path, &text))
                return fail(err, "cannot read options file %s: %s", path, fs_read_problem(errno));
            if (!shell_split(arena, text, &words))
                return fail(err, "options file %s leaves a quote open", path);
            if (!expand(arena, &words, folder, depth + 1, out, err))
                return false;
        }
    }
    return true;
}

bool flags_expand(struct arena *arena, const strings *args, const char *folder, strings *out,
                  struct error *err)
{
    return expand(arena, args, folder, 0, out, err);
}

strings flags_keep(const strings *args)
{
    strings kept = {NEW_ARRAY(lasting(), const char *, args->count), 0, args->count};

    EACH (word, *args)
        kept.items[kept.count++] = intern(str_of(*word));
    return args->count ? kept : (strings){0};
}

static void add_for_clang(const struct flag *flag, const char *value, const char *folder,
                          strings *out)
{
    const char *absolute = path_resolve(lasting(), folder, value);

    if (flag->role == FLAG_FOLDER || (flag->role == FLAG_FORCED && fs_exists(absolute)))
        value = absolute;
    if (flag->role == FLAG_PLAIN) {
        PUSH(lasting(), *out, format(lasting(), "%s%s", flag->clang, value));
    } else {
        PUSH(lasting(), *out, flag->clang);
        PUSH(lasting(), *out, value);
    }
}

void flags_for_clang(const strings *args, const char *folder, bool is_nvcc, strings *out)
{
    const flags list = flags_read(lasting(), args);

    EACH (flag, list)
        if (flag->role == FLAG_HOST) {
            strings parts = split_commas(lasting(), flag->value), words = {0};

            EACH (part, parts)
                shell_split(lasting(), str_of(*part), &words);
            flags_for_clang(&words, folder, false, out);
        } else if (flag->clang && !flag->value) {
            PUSH(lasting(), *out, flag->clang);
        } else if (flag->clang && is_nvcc && !strchr(flag->value, '"')) {
            strings values = split_commas(lasting(), flag->value);

            EACH (value, values)
                add_for_clang(flag, *value, folder, out);
        } else if (flag->clang) {
            add_for_clang(flag, flag->value, folder, out);
        }
}

void flags_folders(const strings *args, const char *folder, strings *out)
{
    struct arena scratch = {0};
    const flags list = flags_read(&scratch, args);

    EACH (flag, list) {
        strings values = flag->role == FLAG_FOLDER && flag->value
                             ? split_commas(&scratch, flag->value)
                             : (strings){0};

        EACH (value, values) {
            const char *path = path_resolve(&scratch, folder, *value),
                       *real = fs_real_path(&scratch, path);

            strings_add_new(lasting(), out, intern(str_of(real ? real : path)));
        }
    }
    arena_release(&scratch);
}
