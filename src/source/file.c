#include "base/fs.h"
#include "base/path.h"
#include "source/c_text.h"
#include "source/tree.h"

#include <errno.h>

const char *file_label(const struct tree *tree, const struct file *file)
{
    return path_relative(lasting(), tree->cwd, file->path);
}

void file_overlay(struct file *file, struct str text)
{
    file->overlaid = true;
    file->overlay = fs_padded(lasting(), text);
}

bool file_read(const struct tree *tree, struct file *file, struct arena *arena, struct str *text,
               struct error *err)
{
    if (file->overlaid)
        *text = file->overlay;
    else if (!fs_read(arena, file->saved_at ? file->saved_at : file->path, text))
        return fail(err, "cannot read %s: %s", file_label(tree, file), fs_read_problem(errno));
    uint64_t hash = str_hash(*text), first = 0;
    if (!atomic_compare_exchange_strong(&file->hash, &first, hash) && first != hash)
        return fail(err, "%s changed since it was read; it is left as it is",
                    file_label(tree, file));
    if (file->language == LANGUAGE_BY_CONTENT)
        file->language = language_of_content(*text);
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
        file->outline = outline_of(lasting(), text ? *text : text_or_nothing(tree, file, &scratch));
    arena_release(&scratch);
    return file->outline;
}

static void note_includes(struct file *file, const struct outline *outline)
{
    static const include_list none;
    const include_list includes = includes_copy(lasting(), &outline->includes);

    file->read_once = outline->once_end;
    file->includes = includes.count ? arena_copy(lasting(), &includes, sizeof includes) : &none;
}

/* The words, unless telling them from those in comments takes a skim. */
static const struct word_set *words_at_a_glance(const struct dictionary *dictionary,
                                                const struct file *file, struct str text,
                                                bool will_skim)
{
    /* So that the file is looked at in full, and refused with the reason. */
    static const struct word_set unknown = {.everything = true};

    if (encoding_problem(text))
        return &unknown;
    const bool plain = file->language != LANGUAGE_CUDA || c_next_bare_cr(text, 0) < text.len;
    if (!plain && (will_skim || !dictionary_is_small(dictionary)))
        return NULL;
    const struct word_set *words = dictionary_scan(lasting(), dictionary, text, NULL);
    return plain || !words->count ? words : NULL;
}

static void take_notes(const struct tree *tree, struct file *file, const struct str *given,
                       bool with_includes)
{
    struct arena scratch = {0};
    struct str text = given ? *given : S("");
    const bool read = given || file_read(tree, file, &scratch, &text, &(struct error){0});
    const bool wants_words = read && tree->dictionary && !file->words;
    const struct word_set *words =
        wants_words ? words_at_a_glance(tree->dictionary, file, text, with_includes) : NULL;

    if (with_includes || (wants_words && !words)) {
        const struct skim skim = read ? skim_text(&scratch, text) : (struct skim){0};

        if (wants_words && !words)
            words = dictionary_scan(lasting(), tree->dictionary, text, &skim.comments);
        if (!file->includes)
            note_includes(file, &skim.outline);
    }
    if (words)
        file->words = words;
    arena_release(&scratch);
}

const include_list *file_includes(const struct tree *tree, struct file *file,
                                  const struct str *text)
{
    if (!file->includes)
        take_notes(tree, file, text, true);
    return file->includes;
}

bool file_is_read_once(const struct tree *tree, struct file *file)
{
    file_includes(tree, file, NULL);
    return file->read_once;
}

const struct word_set *file_words(const struct tree *tree, struct file *file,
                                  const struct str *text)
{
    static const struct word_set none;

    if (!file->words)
        take_notes(tree, file, text, false);
    return file->words ? file->words : &none;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(struct file *const *)a)->path, (*(struct file *const *)b)->path);
}

void files_sort(files *list)
{
    SORT(*list, compare_paths);
}
