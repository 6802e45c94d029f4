#include "fix/edits/edits.h"
#include "fix/edits/fit.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

/* Its last token is the end. */
static struct range command_around(const struct tokens *tokens, size_t at)
{
    size_t start = at, end;

    while (tokens->items[start].parent)
        start = tokens->items[start].parent;
    if (tokens->language == LANGUAGE_CMAKE) {
        start = token_kind(tokens, start) == TOKEN_CLOSE ? tokens->items[start].partner : start;
        start -= token_kind(tokens, start) == TOKEN_OPEN;
        return (struct range){(uint32_t)start, (uint32_t)unit_end(tokens, start + 1) - 1};
    }
    for (end = start;
         token_kind(tokens, end) != TOKEN_END && token_kind(tokens, end) != TOKEN_EDGE;)
        end = unit_end(tokens, end);
    while (start > 1 && token_kind(tokens, start - 1) != TOKEN_END)
        start--;
    return (struct range){(uint32_t)start, (uint32_t)end};
}

/* A directive other than #define is a statement of its own. Gives its #, or 0. */
static size_t directive_around(const struct tokens *tokens, size_t at)
{
    const size_t hash = enclosing_directive(tokens, at);

    return hash == at || !token_is(tokens, hash + 1, "define") ? hash : 0;
}

/* Why nothing can go on that side of the statement from `start`, which holds `at`; or NULL. */
static const char *obstacle(const struct tokens *tokens, size_t start, size_t at, enum side side)
{
    const bool ends = whole_statement_end(tokens, start) > start;
    const bool in_head = at > start && token_among(tokens, start, "if for while switch");

    if (token_among(tokens, start, "else catch case default") ||
        (token_is(tokens, start, "while") && ends && token_is(tokens, start - 1, "}") &&
         token_is(tokens, MAX(tokens->items[start - 1].partner, 1) - 1, "do")))
        return "no statement can be added in the middle of this one";
    if (in_head && (side == SIDE_AFTER || token_among(tokens, start, "for while")))
        return "the statement that the fix adds would not run together with this condition";
    if (!ends && (side == SIDE_AFTER || is_lone_body(tokens, start)))
        return "the statement has no ; of its own here, so none can be added beside it";
    return NULL;
}

static void insert_ranked(struct edit_site site, size_t at, struct str text, uint32_t rank)
{
    insert_at(site, at, text);
    if (site.finding->status != STATUS_MANUAL)
        LAST(site.finding->edits).rank = rank;
}

static bool ends_its_line(const struct tokens *tokens, size_t last)
{
    return line_end(tokens->text, tokens->items[last].end) <=
           tokens->items[MIN(last + 1, tokens->count - 1)].start;
}

/* Equal braces of several fixes merge, and their ranks keep them outside all that is added. */
static void add_braces(struct edit_site site, struct range span, bool on_own_lines)
{
    const struct tokens *tokens = &site.place.source->tokens;
    const size_t end = tokens->items[span.end].end, head = span.start - 1;

    insert_ranked(site, tokens->items[head].end, S(" {"), 1);
    if (!on_own_lines) {
        insert_ranked(site, end, S(" }"), UINT32_MAX);
        return;
    }
    site.place.start =
        tokens->items[token_is(tokens, head, ")") ? tokens->items[head].partner : head].start;
    insert_lines_below(site, end, S("}"));
    if (site.finding->status != STATUS_MANUAL)
        LAST(site.finding->edits).rank = UINT32_MAX;
}

/* A comment right above the statement stays with it. */
static size_t above_comments(const struct tokens *tokens, size_t at)
{
    for (size_t i = range_at(&tokens->comments, at); i-- && first_on_line(tokens->text, at);) {
        const struct range comment = tokens->comments.items[i];

        if (line_after(tokens->text, comment.end) != line_start(tokens->text, at) ||
            !first_on_line(tokens->text, comment.start) || !comment.start)
            break;
        at = comment.start;
    }
    return at;
}

static void insert_beside(struct edit_site site, struct range span, struct str text, enum side side)
{
    const struct tokens *tokens = &site.place.source->tokens;
    const size_t start = site.place.start = tokens->items[span.start].start,
                 end = tokens->items[span.end].end;
    const bool lone = tokens->language == LANGUAGE_CUDA && is_lone_body(tokens, span.start) &&
                      token_kind(tokens, span.start) != TOKEN_DIRECTIVE,
               own_lines = first_on_line(tokens->text, start) && ends_its_line(tokens, span.end);
    const char *gap = lone && !own_lines && !str_has(text, '\n') && !str_has(text, '#') &&
                              str_find(text, S("//")) == NOT_FOUND
                          ? " "
                          : "\n";

    if (lone)
        add_braces(site, span, own_lines || (*gap == '\n' && ends_its_line(tokens, span.end)));
    if (side == SIDE_BEFORE)
        insert_at(site, above_comments(tokens, start),
                  str_of(format(site.e->arena, "%.*s%s", SPAN(text), gap)));
    else if (*gap == '\n' && ends_its_line(tokens, span.end))
        insert_lines_below(site, end, text);
    else
        insert_at(site, end, str_of(format(site.e->arena, "%s%.*s", gap, SPAN(text))));
}

void insert_statement(struct edit_site site, struct str text, enum side side)
{
    const struct tokens *tokens = &site.place.source->tokens;
    const size_t at = token_at(tokens, site.place.start);

    if (tokens->language != LANGUAGE_CUDA) {
        insert_beside(site, command_around(tokens, at), text, side);
        return;
    }
    const size_t hash = directive_around(tokens, at);
    if (hash) {
        insert_beside(site, (struct range){(uint32_t)hash, tokens->items[hash].partner - 1}, text,
                      side);
        return;
    }
    const size_t start = innermost_statement(tokens, at),
                 end = MAX(whole_statement_end(tokens, start), start + 1);
    if (obstacle(tokens, start, at, side))
        finding_give_up(site.finding, obstacle(tokens, start, at, side));
    else
        insert_beside(site, (struct range){(uint32_t)start, (uint32_t)end - 1}, text, side);
}
