#include "base/fs.h"
#include "base/lifetime.h"
#include "base/parallel.h"
#include "base/path.h"
#include "project/tree.h"

#include <errno.h>

enum { LARGEST_KEPT = 16000, KEPT_LIMIT = 16 << 20, SKIM_LIMIT = 8 << 20 };

struct kept_texts {
    struct lifetime *lifetime;
    atomic_size_t bytes, skim_bytes;
};

const char *real_path_so_far(struct arena *arena, const char *path)
{
    const char *real = fs_real_path(arena, path);

    return real ? real
                : path_resolve(arena, real_path_so_far(arena, path_folder(arena, path)),
                               path_name(path));
}

const char *file_label(const struct tree *tree, const struct file *file)
{
    return path_relative(lasting(), tree->cwd, file->path);
}

void file_overlay(struct file *file, struct str text)
{
    file->overlaid = true;
    file->overlay = fs_padded(lasting(), text);
}

void tree_keep_texts(struct tree *tree, bool on)
{
    tree->kept = on ? NEW(lasting(), struct kept_texts) : NULL;
    if (on)
        tree->kept->lifetime = lifetime_current();
}

void file_keep(const struct tree *tree, struct file *file, struct str text)
{
    struct kept_texts *kept = tree->kept;

    if (!kept || file->kept || text.len > LARGEST_KEPT || kept->bytes > KEPT_LIMIT ||
        kept->lifetime != lifetime_current())
        return;
    kept->bytes += text.len;
    text = fs_padded(lasting(), text);
    SET_ONCE(file->kept, (const struct str *)arena_copy(lasting(), &text, sizeof text));
}

void file_keep_skim(const struct tree *tree, struct file *file, const struct skim *skim)
{
    struct kept_texts *kept = tree->kept;

    if (!kept || kept->skim_bytes > SKIM_LIMIT)
        return;
    struct skim *copy = NEW(lasting(), struct skim);
    *copy =
        (struct skim){outline_copy(lasting(), &skim->outline), LIST_COPY(lasting(), skim->comments),
                      .literals = LIST_COPY(lasting(), skim->literals)};
    kept->skim_bytes += (skim->comments.count + skim->literals.count) * sizeof(struct range) +
                        skim->outline.branches.count * sizeof(struct branch) +
                        skim->outline.includes.count * sizeof(struct include);
    SET_ONCE(file->outline, &copy->outline);
    SET_ONCE(file->skim, (const struct skim *)copy);
}

bool file_read(const struct tree *tree, struct file *file, struct arena *arena, struct str *text,
               struct error *err)
{
    if (tree->kept && file->kept && !file->overlaid) {
        *text = *file->kept;
        return true;
    }
    if (file->overlaid)
        *text = file->overlay;
    else if (!fs_read(arena, file->saved_at ? file->saved_at : file->path, text))
        return fail(err, "cannot read %s: %s", file_label(tree, file), fs_read_problem(errno));
    uint64_t hash = str_hash(*text), first = 0;
    if (!atomic_compare_exchange_strong(&file->hash, &first, hash) && first != hash)
        return fail(err, "%s changed since it was read; it is left as it is",
                    file_label(tree, file));
    if (file->language == LANGUAGE_BY_CONTENT)
        file->language = language_of_file(file->name, *text);
    if (first || file->language != LANGUAGE_CUDA)
        file_keep(tree, file, *text);
    return true;
}

enum language file_language(const struct tree *tree, struct file *file)
{
    struct arena scratch = {0};

    if (file->language == LANGUAGE_BY_CONTENT &&
        !file_read(tree, file, &scratch, &(struct str){0}, &(struct error){0}))
        file->language = LANGUAGE_TEXT;
    arena_release(&scratch);
    return file->language;
}

static struct str text_or_nothing(const struct tree *tree, struct file *file, struct arena *arena)
{
    struct str text;

    return file_read(tree, file, arena, &text, &(struct error){0}) ? text : fs_padded(arena, S(""));
}

const struct outline *file_outline(const struct tree *tree, struct file *file,
                                   const struct str *text)
{
    struct arena scratch = {0};

    if (!file->outline)
        SET_ONCE(file->outline,
                 outline_of(lasting(), text ? *text : text_or_nothing(tree, file, &scratch)));
    arena_release(&scratch);
    return file->outline;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(struct file *const *)a)->path, (*(struct file *const *)b)->path);
}

void files_sort(files *list)
{
    SORT(*list, compare_paths);
}
