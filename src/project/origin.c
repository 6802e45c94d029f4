#include "project/origin.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "syntax/lex/lexer.h"
#include "syntax/lex/lines.h"

#include <limits.h>
#include <unistd.h>

enum { BANNER_REACH = 2048 };

static const char *const template_endings[] = {".in", ".tmpl",  ".template",
                                               ".j2", ".jinja", ".mako"};

/* Whether the .gitmodules of the repository around the folder names it. */
static bool is_submodule(struct arena *arena, const char *folder)
{
    const char *top = fs_find_above(arena, path_folder(arena, folder), ".gitmodules");
    struct str text, key;

    if (!top || !fs_read(arena, path_join(arena, top, ".gitmodules"), &text))
        return false;
    for (struct str line; str_next(&text, '\n', &line);) {
        if (!str_next(&line, '=', &key) || !str_is(str_trim(key), "path"))
            continue;
        line = str_trim(line);
        line = str_starts(line, "\"") ? string_content(line) : line;
        if (same(path_resolve(arena, top, str_cstr(arena, line)), folder))
            return true;
    }
    return false;
}

const char *submodule_of(struct arena *arena, const struct tree *tree, const char *path)
{
    for (const char *folder = path_folder(arena, path);
         path_below(tree->root, folder) && !same(folder, tree->root);
         folder = path_folder(arena, folder))
        if (fs_exists(path_join(arena, folder, ".git")) && is_submodule(arena, folder))
            return folder;
    return NULL;
}

/* git leaves an empty folder in a submodule's place, or none. */
static const char *hollow_above(struct arena *arena, const char *path)
{
    strings names = {0};

    for (; !fs_exists(path); path = path_folder(arena, path))
        if (is_submodule(arena, path))
            return path;
    return fs_list(arena, path, &names) && !names.count ? path : NULL;
}

const char *absent_submodule_of(struct arena *arena, const char *path)
{
    const char *folder = hollow_above(arena, path);

    return folder && is_submodule(arena, folder) ? folder : NULL;
}

bool links_into_absent_submodule(const char *path)
{
    char target[PATH_MAX] = "";
    struct arena scratch = {0};

    if (fs_is_file(path) || fs_is_folder(path) || readlink(path, target, sizeof target - 1) < 0)
        return false;
    const bool absent =
        hollow_above(&scratch, path_resolve(&scratch, path_folder(&scratch, path), target));
    arena_release(&scratch);
    return absent;
}

static bool is_template(const struct file *file)
{
    for (size_t i = 0; i < COUNT(template_endings); i++)
        if (str_ends(str_of(file->name), template_endings[i]))
            return true;
    return false;
}

static unsigned banner_in(struct arena *arena, enum language language, struct str text)
{
    static struct regex *_Atomic generated, *_Atomic forbidden;
    const struct tokens tokens = lex(arena, language, text);

    for (size_t next = 0; next < tokens.comments.count;) {
        const struct range run = ranges_take_run(&tokens.comments, text, &next);
        const struct str comment = str_slice(text, run.start, run.end);

        if (first_on_line(text, run.start) &&
            regex_test(regex_once(&generated, "(?i)generate"), comment) &&
            regex_test(regex_once(&forbidden,
                                  "(?i)@generated\\b|\\b(?:do not|don't) (?:edit|modify)"
                                  "(?! (?:below|between|the (?:following|lines)))"),
                       comment))
            return position_of(&(struct line_counter){.text = text}, run.start).line;
    }
    return 0;
}

unsigned generated_banner(struct tree *tree, struct file *file)
{
    struct arena scratch = {0};
    struct str text;
    unsigned line = 0;

    /* A template holds the banner of what is made from it. */
    if (!is_template(file) && file_read(tree, file, &scratch, &text, &(struct error){0}))
        line = banner_in(&scratch, file->language,
                         fs_padded(&scratch, str_slice(text, 0, MIN(text.len, BANNER_REACH))));
    arena_release(&scratch);
    return line;
}

struct file *template_of(struct arena *arena, struct tree *tree, const struct file *file)
{
    for (size_t i = 0; i < COUNT(template_endings); i++) {
        const files *named = tree_files_named(
            tree, format(arena, "%s%s", path_name(file->path), template_endings[i]));

        if (named && named->count == 1)
            return named->items[0];
    }
    return NULL;
}
