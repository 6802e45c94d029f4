#include "base/regex.h"
#include "fix/edits/fit.h"
#include "fix/format/formatter.h"
#include "syntax/lex/lines.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

#include <stdlib.h>

static strings arguments_for(struct arena *arena, const struct format_request *request,
                             const char *style)
{
    struct line_counter counter = {.text = request->text};
    strings arguments = {0};

    PUSH(arena, arguments, format(arena, "--style=%s", style));
    PUSH(arena, arguments, "--fallback-style=none");
    /* Sorting would move lines that no fix has changed, and the order of includes can matter. */
    PUSH(arena, arguments, "--sort-includes=false");
    PUSH(arena, arguments, "--output-replacements-xml");
    PUSH(arena, arguments, format(arena, "--assume-filename=%s", request->path));
    EACH (range, request->changed) {
        const unsigned first = position_of(&counter, range->start).line;

        PUSH(arena, arguments,
             format(arena, "--lines=%u:%u", first, position_of(&counter, range->end - 1).line));
    }
    return arguments;
}

static struct str unescape(struct arena *arena, struct str xml)
{
    static const struct {
        const char *entity;
        char byte;
    } escapes[] = {{"&#10;", '\n'}, {"&#13;", '\r'}, {"&lt;", '<'}, {"&amp;", '&'}};
    struct buf out = {.arena = arena};

    while (xml.len) {
        size_t i = 0;

        while (i < COUNT(escapes) && !str_starts(xml, escapes[i].entity))
            i++;
        buf_add(&out, (struct str){i < COUNT(escapes) ? &escapes[i].byte : xml.ptr, 1});
        xml = str_from(xml, i < COUNT(escapes) ? strlen(escapes[i].entity) : 1);
    }
    return buf_str(&out);
}

/* The tokens that are laid out together with this one: a directive, or a statement up to its ; or
 * the { of its body. */
static struct range laid_out_with(const struct tokens *tokens, size_t at)
{
    size_t start = enclosing_directive(tokens, at), end;

    if (start)
        return (struct range){(uint32_t)start, tokens->items[start].partner};
    start = end = statement_start(tokens, at);
    while (token_kind(tokens, end) != TOKEN_EDGE && token_kind(tokens, end) != TOKEN_DIRECTIVE &&
           !(end >= at && token_among(tokens, end, "; { }")))
        end = unit_end(tokens, end);
    return (struct range){(uint32_t)start,
                          (uint32_t)MAX(at, end - (end > at && !token_among(tokens, end, "; {")))};
}

/* clang-format also shifts the lines below a changed one, if they are indented otherwise. */
static ranges widen_to_statements(struct arena *arena, const struct format_request *request,
                                  const struct tokens *tokens)
{
    ranges wide = {0};

    EACH (lines, request->changed) {
        const size_t first = token_at(tokens, lines->start), past = token_at(tokens, lines->end);
        struct range range = {lines->start, (uint32_t)line_end(request->text, lines->end - 1)};

        if (first < past) {
            const size_t last = past - 1 - (token_kind(tokens, past - 1) == TOKEN_END);

            range.start = MIN(range.start, tokens->items[laid_out_with(tokens, first).start].start);
            range.end = MAX(range.end, tokens->items[laid_out_with(tokens, last).end].end);
        }
        range.end -= range.end > range.start && request->text.ptr[range.end - 1] == '\r';
        while (wide.count && LAST(wide).end >= range.start) {
            range =
                (struct range){MIN(range.start, LAST(wide).start), MAX(range.end, LAST(wide).end)};
            wide.count--;
        }
        PUSH(arena, wide, range);
    }
    return wide;
}

static bool is_layout(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_space(text.ptr[i]) && text.ptr[i] != '\\')
            return false;
    return true;
}

static void keep_if_wanted(struct arena *arena, struct str source, const ranges *wanted,
                           struct respacing respacing, respacings *out)
{
    const struct str old = str_slice(source, respacing.start, respacing.end);

    if (is_layout(respacing.text) && is_layout(old)) {
        if (!touches_any(wanted, respacing.start, respacing.end + 1))
            return;
        /* Above a statement, only its indentation is its own. */
        if (!ranges_hold(wanted, respacing.start) && str_has(old, '\n')) {
            if (!str_has(respacing.text, '\n'))
                return;
            respacing.start = line_start(source, respacing.end);
            respacing.text =
                str_from(respacing.text, line_start(respacing.text, respacing.text.len));
        }
    }
    PUSH(arena, *out, respacing);
}

static bool list_replacements(struct arena *arena, const struct format_request *request,
                              const char *style, respacings *out, struct error *err)
{
    static struct regex *_Atomic slot;
    struct regex *entry =
        regex_once(&slot, "<replacement offset='(\\d+)' length='(\\d+)'>([^<]*)</replacement>");
    const strings arguments = arguments_for(arena, request, style);
    struct regex_match groups;
    struct str xml;

    *out = (respacings){0};
    if (!formatter_run(arena, request, &arguments, request->text, &xml, err))
        return false;
    if (str_find(xml, S("<replacements")) == NOT_FOUND)
        return fail(err, "clang-format gave no list of replacements");
    for (size_t from = 0; regex_find(entry, xml, from, &groups) == REGEX_MATCH;
         from = groups.groups[0].end) {
        const size_t start = strtoul(regex_group(&groups, xml, 1).ptr, NULL, 10),
                     end = start + strtoul(regex_group(&groups, xml, 2).ptr, NULL, 10);

        if ((out->count && start < LAST(*out).end) || end < start || end > request->text.len)
            return fail(err, "clang-format gave a replacement that does not fit the text");
        PUSH(arena, *out, {start, end, unescape(arena, regex_group(&groups, xml, 3))});
    }
    return true;
}

static bool is_replaced(const respacings *all, size_t offset)
{
    size_t at;

    FIRST_WHERE(at, all->count, all->items[at].end > offset);
    return at < all->count && all->items[at].start <= offset;
}

/* Asked about some lines, clang-format removes or adds a brace there and leaves its partner. */
static bool removes_half_a_pair(const struct tokens *tokens, const respacings *all)
{
    EACH (one, *all)
        for (size_t at = token_at(tokens, one->start);
             token_kind(tokens, at) != TOKEN_EDGE && tokens->items[at].start < one->end; at++)
            if (token_among(tokens, at, "{ }") &&
                !is_replaced(all, tokens->items[tokens->items[at].partner].start))
                return true;
    return false;
}

static bool adds_half_a_pair(const respacings *all)
{
    size_t open = 0;

    EACH (one, *all) {
        open += str_count(one->text, '{');
        if (str_count(one->text, '}') > open)
            return true;
        open -= str_count(one->text, '}');
    }
    return open;
}

bool run_clang_format(struct arena *arena, const struct format_request *request, respacings *out,
                      struct error *err)
{
    const struct tokens tokens = lex(arena, LANGUAGE_CUDA, request->text);
    const ranges wanted = widen_to_statements(arena, request, &tokens);
    respacings all;

    if (!list_replacements(arena, request, "file", &all, err))
        return false;
    /* Each key is named only to a clang-format that has just shown that it knows it. */
    const bool removes = removes_half_a_pair(&tokens, &all), adds = adds_half_a_pair(&all);
    if ((removes || adds) &&
        !list_replacements(arena, request,
                           format(arena, "{BasedOnStyle: InheritParentConfig%s%s}",
                                  removes ? ", RemoveBracesLLVM: false" : "",
                                  adds ? ", InsertBraces: false" : ""),
                           &all, err))
        return false;
    if (removes_half_a_pair(&tokens, &all) || adds_half_a_pair(&all))
        return fail(err, "clang-format would leave a brace without its partner");
    EACH (respacing, all)
        keep_if_wanted(arena, request->text, &wanted, *respacing, out);
    return true;
}
