#include "fix/edits/alignment.h"

#include "fix/edits/fit.h"

/* Whether only blanks part the bytes from the block comment that follows or precedes them. */
static bool is_attached(const struct tokens *tokens, struct range comment, struct range bytes)
{
    const struct str between = comment.start >= bytes.end
                                   ? str_slice(tokens->text, bytes.end, comment.start)
                                   : str_slice(tokens->text, comment.end, bytes.start);

    return tokens->text.ptr[comment.start + 1] == '*' && !str_trim(between).len &&
           !str_has(between, '\n');
}

void take_comments_along(const struct alignment *a, size_t atom, struct new_part *part)
{
    const struct tokens *tokens = &a->match->source->tokens;
    const ranges *comments = &tokens->comments;
    const struct capture *capture = part->capture;

    if (tokens->language != LANGUAGE_CUDA || !capture || capture->source != a->match->source ||
        capture->start <= a->match->start || capture->end >= a->match->end ||
        range_at(comments, a->match->start) == range_at(comments, a->match->end) ||
        !is_whole_argument(&a->fix->tokens,
                           (struct range){(uint32_t)atom + 1, (uint32_t)atom + 2}) ||
        !is_whole_argument(tokens, source_tokens(capture->source, capture->start, capture->end)))
        return;
    struct range bytes = {capture->start, capture->end};
    const size_t before = range_at(comments, bytes.start), after = range_at(comments, bytes.end);
    if (before && is_attached(tokens, comments->items[before - 1], bytes))
        bytes.start = comments->items[before - 1].start;
    if (after < comments->count && comments->items[after].start < a->match->end &&
        is_attached(tokens, comments->items[after], bytes))
        bytes.end = comments->items[after].end;
    struct capture *wide = arena_copy(a->e->arena, capture, sizeof *capture);
    wide->start = bytes.start;
    wide->end = bytes.end;
    wide->text = str_slice(tokens->text, bytes.start, bytes.end);
    part->commented = wide->text.len > capture->end - capture->start;
    part->capture = part->commented ? wide : capture;
}

/* What keeping `old` as `part` is worth; 0 when they differ. */
static unsigned worth(const struct old_part *old, const struct new_part *part)
{
    if (part->parenthesised)
        return 0;
    if (old->is_capture)
        return part->capture && part->capture->source && part->capture->start == old->start &&
                       str_eq(part->capture->name, old->text)
                   ? 4
                   : 0;
    return str_eq(old->text, part->text);
}

static size_t *longest_pairing(const struct alignment *a)
{
    const size_t olds = a->olds.count, news = a->news.count, width = news + 1;
    unsigned *best = NEW_ARRAY(a->e->arena, unsigned, (olds + 1) * width);
    size_t *kept = NEW_ARRAY(a->e->arena, size_t, olds + 1);

    for (size_t i = 1; i <= olds; i++)
        for (size_t j = 1; j <= news; j++) {
            const unsigned gain = worth(&a->olds.items[i - 1], &a->news.items[j - 1]);

            best[i * width + j] = MAX(MAX(best[(i - 1) * width + j], best[i * width + j - 1]),
                                      gain ? best[(i - 1) * width + j - 1] + gain : 0);
        }
    for (size_t i = olds, j = news; i;) {
        const unsigned gain = j ? worth(&a->olds.items[i - 1], &a->news.items[j - 1]) : 0;

        if (gain && best[i * width + j] == best[(i - 1) * width + j - 1] + gain)
            kept[--i] = --j;
        else if (j && best[i * width + j] == best[i * width + j - 1])
            j--;
        else
            kept[--i] = NOT_FOUND;
    }
    return kept;
}

/* The `);` of a statement stays with it, and does not go to one that the fix adds after it. */
static void keep_statements_whole(const struct alignment *a, size_t *kept)
{
    for (size_t i = 0, previous = NOT_FOUND; i < a->olds.count; i++) {
        const struct old_part *old = &a->olds.items[i];
        size_t earlier = NOT_FOUND, j = previous + 1;

        if (kept[i] == NOT_FOUND)
            continue;
        for (bool ended = false; previous != NOT_FOUND && j < kept[i] && !ended; j++) {
            if (worth(old, &a->news.items[j]) && (earlier == NOT_FOUND || str_is(old->text, ")")))
                earlier = j;
            ended = str_is(a->news.items[j].text, ";");
            kept[i] = ended && earlier != NOT_FOUND ? earlier : kept[i];
        }
        previous = kept[i];
    }
}

/* A capture that is written outside its own edit is plain text, which only a later pass can fix,
 * and such a pass leaves alone what this rule has made. */
static bool moves_a_site(const struct alignment *a, const size_t *kept)
{
    const struct pattern *pattern = a->match->pattern;

    for (size_t i = 0; pattern->anchor < pattern->elements.count && i < a->olds.count; i++) {
        const struct element *anchor = &pattern->elements.items[pattern->anchor];
        const struct old_part *old = &a->olds.items[i];
        const struct range span = source_tokens(a->match->source, old->start, old->end);

        if (!old->is_capture || old->is_name || kept[i] != NOT_FOUND)
            continue;
        for (size_t at = span.start; at < span.end; at++)
            if (anchor->names
                    ? map_get(anchor->names, token_text(&a->match->source->tokens, at)) != NULL
                    : str_eq(token_text(&a->match->source->tokens, at), anchor->text))
                return true;
    }
    return false;
}

static bool needs_new_layout(const struct alignment *a)
{
    EACH (part, a->news)
        if (part->moved)
            return true;
    return false;
}

size_t *pair_up(const struct alignment *a)
{
    const size_t olds = a->olds.count, news = a->news.count;
    size_t *kept = longest_pairing(a);

    keep_statements_whole(a, kept);
    const bool whole = needs_new_layout(a) || (a->finding->recurring && moves_a_site(a, kept));
    for (size_t i = 0; whole && i < olds; i++)
        kept[i] = NOT_FOUND;
    /* Text added at either end takes its neighbour along, so that it is plainly inside the match.
     */
    if (olds && kept[0] != NOT_FOUND && kept[0] > 0)
        kept[0] = NOT_FOUND;
    if (olds && kept[olds - 1] != NOT_FOUND && kept[olds - 1] + 1 < news)
        kept[olds - 1] = NOT_FOUND;
    /* So does a repeated capture: a later pass can only fix text that replaced something. */
    for (size_t i = 1; i < olds; i++)
        for (size_t j = kept[i - 1] + 1;
             kept[i - 1] != NOT_FOUND && kept[i] != NOT_FOUND && j < kept[i]; j++)
            if (a->news.items[j].capture && a->news.items[j].capture->source)
                kept[i] = NOT_FOUND;
    return kept;
}
