/* The folder of the tree that a path in a build file names. */
#include "base/path.h"
#include "model/buildfile/project.h"
#include "syntax/lex/references.h"

/* Stands for the tree's root, so that a path which leaves the tree is told from one that does not.
 */
#define ROOT "/:root"

enum { EXPANSION_LIMIT = 8 };

static const char *own_folder(struct project *project, const struct build_file *file)
{
    return path_folder(project->arena, path_join(project->arena, ROOT, file->name));
}

static bool add_expanded(struct project *project, const struct build_file *file, struct str text,
                         struct buf *out, unsigned depth);

static bool add_variable(struct project *project, const struct build_file *file, struct str name,
                         struct buf *out, unsigned depth)
{
    if (str_among(name, "CURDIR PWD srcdir CMAKE_CURRENT_SOURCE_DIR CMAKE_CURRENT_LIST_DIR") ||
        str_is(name, "shell pwd") || str_find(name, S("MAKEFILE_LIST")) != NOT_FOUND) {
        buf_printf(out, "%s/", own_folder(project, file));
        return true;
    }
    EACH (other, project->files) {
        const clauses *changes = &variable_named(*other, name)->changes;

        if (changes->count)
            return changes->count == 1 && assigns(changes->items[0]) &&
                   changes->items[0]->words.count == 1 &&
                   changes->items[0]->source == VALUE_WRITTEN &&
                   add_expanded(project, *other, text_in(*other, changes->items[0]->text), out,
                                depth + 1);
    }
    if (!str_ends(name, "_SOURCE_DIR") && !str_is(name, "top_srcdir"))
        return false;
    buf_adds(out, ROOT);
    return true;
}

static bool add_expanded(struct project *project, const struct build_file *file, struct str text,
                         struct buf *out, unsigned depth)
{
    text = str_trim(text);
    for (size_t at = 0; at < text.len && depth < EXPANSION_LIMIT;) {
        const struct reference_text reference = reference_at(file->language, text, at);
        struct str function, rest;

        if (reference.end == at) {
            if (!is_one_of(text.ptr[at++], "\"'"))
                buf_addc(out, text.ptr[at - 1]);
            continue;
        }
        if (split_make_call(reference.inner, &function, &rest) &&
                    str_among(function, "abspath realpath")
                ? !add_expanded(project, file, rest, out, depth + 1)
                : !add_variable(project, file, reference.inner, out, depth))
            return false;
        at = reference.end;
    }
    return depth < EXPANSION_LIMIT && out->len < 4096;
}

const char *folder_named(struct project *project, const struct clause *clause, struct str text)
{
    struct buf path = {.arena = project->arena};

    if (!add_expanded(project, clause->file, text, &path, 0) || !path.len)
        return NULL;
    const char *below =
        path_below(ROOT, path_resolve(project->arena, own_folder(project, clause->file), path.ptr));
    return below && *below ? format(project->arena, "%s/", below) : below;
}

bool is_folder_above(const struct build_file *file, const struct build_file *other)
{
    return file != other && same(path_name(file->name), "CMakeLists.txt") &&
           same(path_name(other->name), "CMakeLists.txt") &&
           path_within_folder_of(file->name, other->name);
}
