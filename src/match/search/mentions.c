#include "match/search/mentions.h"
#include "syntax/lex/c_text.h"

/* A finder, and the words noted of one text. */
struct notes {
    const struct dictionary *dictionary;
    const struct word_set *words;
    bool in_comments_too;
    const struct tree *tree; /* these two are set where the text is not at hand */
    struct file *file;
};

static enum truth noted_in(const struct notes *notes, enum word_place place, struct str word)
{
    const uint32_t *number = dictionary_find(notes->dictionary, place, word);

    return !number ? UNKNOWN : word_set_has(notes->words, *number) ? YES : NO;
}

static enum truth noted(const struct notes *notes, struct str word)
{
    const enum truth in_code = noted_in(notes, IN_CODE, word);

    if (in_code == UNKNOWN && notes->file && !notes->in_comments_too && !str_has(word, '*'))
        return file_may_hold(notes->tree, notes->file, word) ? UNKNOWN : NO;
    if (in_code == YES || !notes->in_comments_too)
        return in_code;
    const enum truth in_comments = noted_in(notes, IN_COMMENTS, word);
    return in_comments == NO ? in_code : in_comments;
}

/* With a source, what the notes leave unknown is looked up in its text. */
static enum truth has_one_of(const struct notes *notes, const word_choice *choice,
                             struct source *source)
{
    enum truth result = NO;

    EACH (word, *choice) {
        const enum truth truth = noted(notes, *word);

        if (truth == YES ||
            (truth == UNKNOWN && source &&
             (notes->words->spliced || holds_word(source, *word, notes->in_comments_too))))
            return YES;
        result = truth == UNKNOWN && !source ? UNKNOWN : result;
    }
    return result;
}

static enum truth has_all(const struct notes *notes, const struct pattern *pattern,
                          struct source *source)
{
    enum truth result = YES;

    EACH (choice, pattern->words) {
        const enum truth truth = notes->words->everything ? YES : has_one_of(notes, choice, source);

        if (truth == NO)
            return NO;
        result = truth == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

static struct notes notes_for(const struct tree *tree, const struct file *file,
                              const struct word_set *words, const struct finder *finder)
{
    return (struct notes){tree->dictionary, words,
                          .in_comments_too =
                              file->language == LANGUAGE_CUDA && finder_sees_comments(finder)};
}

enum truth noted_words_suit(const struct tree *tree, struct file *file, const struct finder *finder)
{
    const bool is_code = file->language == LANGUAGE_CUDA;
    struct notes notes =
        notes_for(tree, file, is_code ? file_words(tree, file, NULL) : file->words, finder);
    enum truth result = NO;

    notes.tree = tree;
    /* A few rules ask about few words, and a signature of all would not pay. */
    notes.file = is_code && !dictionary_is_small(tree->dictionary) ? file : NULL;
    if (!notes.words)
        return UNKNOWN;
    EACH (pattern, finder->patterns) {
        const enum truth truth = has_all(&notes, pattern, NULL);

        if (truth == YES)
            return YES;
        result = truth == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

bool holds_words_of_pattern(struct source *source, const struct finder *finder,
                            const struct pattern *pattern)
{
    const struct notes notes =
        notes_for(source->tree, source->version.file, source_words(source), finder);

    return has_all(&notes, pattern, NULL) != NO && has_all(&notes, pattern, source) == YES;
}

bool holds_words_of(struct source *source, const struct finder *finder)
{
    EACH (pattern, finder->patterns)
        if (holds_words_of_pattern(source, finder, pattern))
            return true;
    return false;
}

/* The offset of the next one from `at` on, also in comments; or NOT_FOUND. */
static size_t next_occurrence(struct str text, size_t at, struct str word)
{
    const bool open_start = str_starts(word, "*"), open_end = str_ends(word, "*");
    const struct str bare = str_slice(word, open_start, word.len - open_end);

    for (size_t ahead; at < text.len && (ahead = str_find(str_from(text, at), bare)) != NOT_FOUND;
         at++) {
        at += ahead;
        if ((open_start || !at || !is_word(text.ptr[at - 1])) &&
            (open_end || !is_word(text.ptr[at + bare.len])))
            return at;
    }
    return NOT_FOUND;
}

static bool search_for_word(struct source *source, struct str word, bool in_comments_too)
{
    for (size_t at = 0; (at = next_occurrence(source->text, at, word)) != NOT_FOUND; at++)
        if (in_comments_too || source->tokens.language != LANGUAGE_CUDA ||
            !ranges_hold(source_comments(source), at))
            return true;
    return false;
}

bool holds_word(struct source *source, struct str word, bool in_comments_too)
{
    struct map *known = &source->holds[in_comments_too];
    const char *answer = map_get(known, word);

    if (!answer)
        map_put(source->arena, known, str_copy(source->arena, word),
                answer = search_for_word(source, word, in_comments_too) ? "yes" : "");
    return *answer;
}

/* Whether element `e` takes one token that its text tells. A comma beside a $$$ may be left out. */
static bool is_spelt_out(const struct pattern *pattern, size_t e)
{
    if (e >= pattern->elements.count)
        return false;
    const struct element *element = &pattern->elements.items[e];
    if (element->kind != ELEMENT_LITERAL)
        return element->names ? element->takes != CAPTURE_ACCESS
                              : element->kind == ELEMENT_ONE && element->takes == CAPTURE_NAME &&
                                    !element->lenient;
    if (str_is(element->text, ","))
        return e && e + 1 < pattern->elements.count && element[-1].kind != ELEMENT_MANY &&
               element[1].kind != ELEMENT_MANY;
    return element->text.len;
}

/* The word, or else the character, at an end of the text. */
static struct str outermost(struct str text, bool at_end)
{
    size_t len = 0;

    while (len < text.len && c_is_name_byte(text.ptr[at_end ? text.len - 1 - len : len]))
        len++;
    len = MIN(MAX(len, 1), text.len);
    return at_end ? str_from(text, text.len - len) : str_slice(text, 0, len);
}

/* Takes the element's token off an end of `rest`. A comment or a splice there could hide it, and
 * leaves `rest` empty. */
static bool take_neighbour(struct str *rest, const struct element *element, bool at_end)
{
    bool crossed_line = false;

    for (; rest->len && is_space(rest->ptr[at_end ? rest->len - 1 : 0]); rest->len--) {
        crossed_line |= at_end && rest->ptr[rest->len - 1] == '\n';
        rest->ptr += !at_end;
    }
    struct str next = outermost(*rest, at_end);
    if (!next.len || crossed_line || is_one_of(*next.ptr, "/\\")) {
        rest->len = 0;
        return true;
    }
    if (element->kind == ELEMENT_LITERAL && element->text.len <= rest->len)
        next = at_end ? str_from(*rest, rest->len - element->text.len)
                      : str_slice(*rest, 0, element->text.len);
    *rest = at_end ? str_slice(*rest, 0, rest->len - next.len) : str_from(*rest, next.len);
    if (element->kind == ELEMENT_LITERAL)
        return str_eq(next, element->text);
    return element->names ? map_get(element->names, next) != NULL : c_is_name_byte(*next.ptr);
}

/* Whether the word of element `e` stands somewhere between its spelt-out neighbours. */
static bool stands_in_place(struct str text, const struct pattern *pattern, size_t e,
                            struct str word)
{
    const struct element *elements = pattern->elements.items;

    for (size_t at = 0; (at = next_occurrence(text, at, word)) != NOT_FOUND; at++) {
        struct str before = str_slice(text, 0, at), after = str_from(text, at + word.len);
        bool fits = true;

        for (size_t i = e + 1; fits && after.len && is_spelt_out(pattern, i); i++)
            fits = take_neighbour(&after, &elements[i], false);
        for (size_t i = e; fits && before.len && i && is_spelt_out(pattern, i - 1); i--)
            fits = take_neighbour(&before, &elements[i - 1], true);
        if (fits)
            return true;
    }
    return false;
}

bool may_match_unlexed(struct source *source, const struct pattern *pattern)
{
    const struct element *elements = pattern->elements.items;
    size_t best = NOT_FOUND;

    if (source->tokens.count || source->tokens.language != LANGUAGE_CUDA ||
        source_words(source)->everything || source_words(source)->spliced)
        return true;
    for (size_t e = 0; e < pattern->elements.count; e++)
        if (elements[e].kind == ELEMENT_LITERAL && elements[e].token == TOKEN_NAME &&
            ((e && is_spelt_out(pattern, e - 1)) || is_spelt_out(pattern, e + 1)) &&
            (best == NOT_FOUND || elements[e].text.len > elements[best].text.len))
            best = e;
    return best == NOT_FOUND || stands_in_place(str_from(source->text, bom_length(source->text)),
                                                pattern, best, elements[best].text);
}
