/* What goes with a removed item depends on which of its neighbours go too, so it is settled
 * when a selection is rendered, not when the item is matched. */
#include "plan/render.h"
#include "source/c_text.h"

struct removal {
    struct str text;
    struct range limits;
    size_t start, end;
};

static size_t skip_blanks(const struct removal *r, size_t at)
{
    while (at < r->limits.end && is_blank(r->text.ptr[at]))
        at++;
    return at;
}

static size_t back_over(const struct removal *r, size_t at, const char *bytes)
{
    while (at > r->limits.start && is_one_of(r->text.ptr[at - 1], bytes))
        at--;
    return at;
}

static bool ends_line(const struct removal *r, size_t at)
{
    return last_on_line(r->text, at) || c_skip_splices(r->text, at) > at;
}

static void take_separator(struct removal *r, const char *separators)
{
    const size_t after = skip_blanks(r, r->end), before = back_over(r, r->start, " \t\r\n");

    if (after < r->limits.end && is_one_of(r->text.ptr[after], separators))
        r->end = after + 1;
    else if (before > r->limits.start && is_one_of(r->text.ptr[before - 1], separators) &&
             !(first_on_line(r->text, r->start) && last_on_line(r->text, r->end) &&
               *separators != ','))
        r->start = before - 1;
}

static void take_line(struct removal *r)
{
    const size_t start = line_start(r->text, r->start), end = line_after(r->text, r->end);
    const size_t before = back_over(r, start, "\r\n");
    const bool continued =
        before > r->limits.start && start - before <= 2 && r->text.ptr[before - 1] == '\\';

    if (start < r->limits.start || end > r->limits.end)
        return;
    /* The last line of a continued list takes the backslash before it along. */
    if (continued && last_on_line(r->text, r->end)) {
        r->start = back_over(r, before - 1, " \t");
        r->end = line_end(r->text, r->end);
    } else if (continued || last_on_line(r->text, r->end)) {
        r->start = start;
        r->end = end;
    }
}

static void take_space(struct removal *r)
{
    const size_t after = skip_blanks(r, r->end);
    const bool last = ends_line(r, after) || is_one_of(r->text.ptr[after], ")]};,");
    const bool closes_string = after == r->end && is_one_of(r->text.ptr[after], "\"'");

    if (first_on_line(r->text, r->start) && ends_line(r, after)) {
        r->end = after;
        take_line(r);
    } else if ((last || closes_string) && !first_on_line(r->text, r->start)) {
        r->start = back_over(r, r->start, " \t");
    } else if (first_on_line(r->text, r->start) ||
               is_one_of(r->text.ptr[r->start - 1], " \t([{\"';=")) {
        r->end = after;
    }
}

static bool only_separates(struct str between, const char *separators)
{
    for (size_t i = 0; i < between.len; i++)
        if (!is_space(between.ptr[i]) && between.ptr[i] != '\\' &&
            !is_one_of(between.ptr[i], separators))
            return false;
    return true;
}

void tidy_removals(splices *list, enum language language, struct str text, struct range limits)
{
    const char *separators = language == LANGUAGE_CUDA    ? ","
                             : language == LANGUAGE_MAKE  ? ""
                             : language == LANGUAGE_CMAKE ? ";"
                                                          : ",;";
    size_t kept = 0;

    for (size_t i = 0; i < list->count; i++) {
        struct splice splice = list->items[i];

        if (splice.kind == EDIT_REMOVE || splice.kind == EDIT_REMOVE_ITEM) {
            while (
                i + 1 < list->count && splice.kind == EDIT_REMOVE_ITEM &&
                list->items[i + 1].kind == splice.kind &&
                only_separates(str_slice(text, splice.end, list->items[i + 1].start), separators))
                splice.end = list->items[++i].end;
            struct removal r = {
                text,
                {kept ? (uint32_t)list->items[kept - 1].end : limits.start,
                 i + 1 < list->count ? (uint32_t)list->items[i + 1].start : limits.end},
                splice.start,
                splice.end};
            if (splice.kind == EDIT_REMOVE_ITEM)
                take_separator(&r, separators);
            take_space(&r);
            splice.start = r.start;
            splice.end = r.end;
        }
        list->items[kept++] = splice;
    }
    list->count = kept;
}
