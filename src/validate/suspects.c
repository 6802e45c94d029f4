#include "validate/suspects.h"

#include <limits.h>

#define COMMON_WORDS                                                                               \
    "auto bool char class const double float if inline int long return short sizeof static "       \
    "struct template typename unsigned void"

static strings words_in(struct arena *arena, struct str text)
{
    strings words = {0};

    for (struct str word; next_word(&text, &word);)
        if (!is_digit(*word.ptr) && !str_among(word, COMMON_WORDS))
            PUSH(arena, words, str_cstr(arena, word));
    return words;
}

static void add_lacking(struct arena *arena, const strings *words, const strings *others,
                        strings *list)
{
    struct map known = {0};

    EACH (word, *others)
        map_add(arena, &known, str_of(*word));
    EACH (word, *words)
        if (map_add(arena, &known, str_of(*word)))
            PUSH(arena, *list, *word);
}

static void add_names(struct arena *arena, struct str text, const struct edit *edit,
                      struct suspect *suspect)
{
    struct buf written = {.arena = arena};

    EACH (piece, edit->pieces)
        buf_add(&written,
                piece_is_copy(piece) ? str_slice(text, piece->start, piece->end) : piece->text);
    const strings old = words_in(arena, str_slice(text, edit->start, edit->end)),
                  new = words_in(arena, buf_str(&written));
    add_lacking(arena, &old, &new, &suspect->names);
    add_lacking(arena, &new, &old, &suspect->names);
}

static void add_edits(struct arena *arena, const struct edited *edited, struct suspect *all)
{
    const struct file *file = edited->file;
    struct line_counter counter = {.text = edited->original};

    EACH (item, edited->change->edits) {
        const struct edit *edit = *item;
        struct suspect *suspect = &all[edit->fix->id];
        struct error_site site = {.original_path = file->path, 1, UINT_MAX, true};

        if (!file->is_new && edit->end <= edited->original.len) {
            site.first_line = position_of(&counter, edit->start).line;
            site.last_line =
                site.first_line +
                (unsigned)str_count(str_slice(edited->original, edit->start, edit->end), '\n');
            if (edit->finding && edit->kind != EDIT_CLAIM && edit->kind != EDIT_MOVE)
                add_names(arena, edited->original, edit, suspect);
        }
        PUSH(arena, suspect->sites, site);
    }
}

static void add_needs(struct arena *arena, const struct fix *fix, struct suspect *all,
                      struct suspect *suspect)
{
    EACH (needed, fix->needs)
        if (!(*needed)->findings.count) {
            EACH (site, all[(*needed)->id].sites)
                PUSH(arena, suspect->sites, *site);
            add_needs(arena, *needed, all, suspect);
        }
}

const struct suspect *suspects_of(struct arena *arena, const struct plan *plan,
                                  const struct state *state)
{
    struct suspect *all = NEW_ARRAY(arena, struct suspect, plan->fixes.count);

    EACH (edited, state->files)
        if ((*edited)->change)
            add_edits(arena, *edited, all);
    EACH (item, plan->fixes) {
        const struct fix *fix = *item;
        struct suspect *suspect = &all[fix->id];

        suspect->id = fix->id;
        if (!fix->findings.count)
            continue;
        suspect->rule = fix->findings.items[0]->rule->order;
        EACH (finding, fix->findings)
            PUSH(arena, suspect->sites,
                 {.original_path = (*finding)->file->path,
                  (*finding)->from.line,
                  (*finding)->to.line,
                  false});
        add_needs(arena, fix, all, suspect);
    }
    return all;
}
