/* What is remembered of a file once its text is gone: its includes and its words. */
#include "base/fs.h"
#include "base/parallel.h"
#include "project/tree.h"
#include "syntax/lex/c_text.h"

/* The macros that a file defines or undefines. Each is a few bits in `filter`, which rules out most
 * names, and has a short hash, since a few dozen macros set all the bits. */
struct macro_notes {
    uint64_t filter;
    uint32_t count;
    uint16_t hashes[];
};

static uint64_t macro_bits(uint64_t hash)
{
    return 1ULL << hash % 64 | 1ULL << hash / 64 % 64;
}

static void note_macros(struct file *file, struct str text, const macro_lines *definitions)
{
    static const struct macro_notes none;
    struct macro_notes *notes =
        definitions->count
            ? arena_alloc(lasting(), sizeof *notes + definitions->count * sizeof *notes->hashes)
            : NULL;

    for (size_t i = 0; i < definitions->count; i++) {
        const struct range line = definitions->items[i].rest;
        const size_t start = MIN(c_skip_trivia(text, line.start), line.end);
        size_t end = start;

        while (c_is_name_byte(text.ptr[end]))
            end++;
        const uint64_t hash = str_hash(str_slice(text, start, end));
        notes->filter |= macro_bits(hash);
        notes->hashes[notes->count++] = (uint16_t)(hash >> 48);
    }
    SET_ONCE(file->defined, notes ? (const struct macro_notes *)notes : &none);
}

static void note_includes(struct file *file, const struct outline *outline)
{
    static const include_list none;
    const include_list includes = LIST_COPY(lasting(), outline->includes);
    const include_list *kept =
        includes.count ? arena_copy(lasting(), &includes, sizeof includes) : &none;

    file->read_once = outline->once_end;
    EACH (branch, outline->branches)
        if (branch->stops && branch->parent == outline->guard)
            file->may_stop = true;
    SET_ONCE(file->includes, kept);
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
    return plain || (!words->count && !words->spliced) ? words : NULL;
}

void file_note_skim(const struct tree *tree, struct file *file, struct str text,
                    const struct skim *skim)
{
    if (tree->dictionary && !file->words) {
        const struct word_set *words = words_at_a_glance(tree->dictionary, file, text, true);

        SET_ONCE(file->words,
                 words ? words
                       : dictionary_scan(lasting(), tree->dictionary, text, &skim->comments));
    }
    if (file->includes)
        return;
    note_macros(file, text, &skim->definitions);
    note_includes(file, &skim->outline);
}

static void take_notes(const struct tree *tree, struct file *file, const struct str *given,
                       bool with_includes)
{
    struct arena scratch = {0};
    struct str text = given ? *given : S("");

    if (given || file_read(tree, file, &scratch, &text, &(struct error){0})) {
        const struct word_set *words = with_includes || !tree->dictionary
                                           ? NULL
                                           : words_at_a_glance(tree->dictionary, file, text, false);

        if (words) {
            SET_ONCE(file->words, words);
        } else if (with_includes || tree->dictionary) {
            const struct skim skim = skim_text(&scratch, text);

            file_note_skim(tree, file, text, &skim);
        }
    } else if (with_includes) {
        note_macros(file, text, &(macro_lines){0});
        note_includes(file, &(struct outline){0});
    }
    arena_release(&scratch);
}

const include_list *file_includes(const struct tree *tree, struct file *file,
                                  const struct str *text)
{
    if (!file->includes)
        take_notes(tree, file, text, true);
    return file->includes;
}

bool file_may_define(const struct tree *tree, struct file *file, struct str macro)
{
    file_includes(tree, file, NULL);
    const struct macro_notes *notes = file->defined;
    const uint64_t hash = str_hash(macro);

    if (~notes->filter & macro_bits(hash))
        return false;
    for (uint32_t i = 0; i < notes->count; i++)
        if (notes->hashes[i] == hash >> 48)
            return true;
    return false;
}

bool file_may_stop(const struct tree *tree, struct file *file)
{
    file_includes(tree, file, NULL);
    return file->may_stop;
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

bool file_may_hold(const struct tree *tree, struct file *file, struct str word)
{
    const uint32_t *number =
        tree->dictionary ? dictionary_find(tree->dictionary, IN_CODE, word) : NULL;

    if (file_language(tree, file) != LANGUAGE_CUDA)
        return false;
    if (number)
        return word_set_has(file_words(tree, file, NULL), *number);
    if (file->words && file->words->signature)
        return signature_has_word(file->words->signature, word);
    if (!file->other_words) {
        struct arena scratch = {0};
        struct str text;
        const bool read = file_read(tree, file, &scratch, &text, &(struct error){0});

        SET_ONCE(file->other_words,
                 signature_of_words(lasting(), read ? text : fs_padded(&scratch, S(""))));
        arena_release(&scratch);
    }
    return signature_has_word(file->other_words, word);
}
