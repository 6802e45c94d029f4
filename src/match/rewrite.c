/* Fixes of a whole match, and the structural edits of `edits`. */
#include "match/rewrite.h"
#include "base/fs.h"
#include "match/fit.h"
#include "source/scope.h"
#include "source/syntax.h"

static void remove_range(const struct evaluation *e, const struct capture *place,
                         enum edit_kind kind, struct finding *finding)
{
    struct writer w = writer_start(e, place->source, finding, place->start, place->end);

    w.edit.kind = kind;
    w.whole_tokens = true;
    writer_finish(&w);
}

static void rewrite_include(const struct evaluation *e, const struct match *match,
                            const struct template *fix, struct finding *finding)
{
    const struct tokens *tokens = &match->source->tokens;
    const struct str path = expand_whole(e, fix);
    const size_t delimiter = path.len && !is_one_of(*path.ptr, "<\"");
    const struct token *directive =
        &tokens->items[tokens->items[token_at(tokens, match->start)].parent];

    if (path.len) {
        struct writer w = writer_start(e, match->source, finding, match->start + delimiter,
                                       match->end - delimiter);

        write_text(&w, path);
        writer_finish(&w);
    } else if (directive->kind == TOKEN_DIRECTIVE) {
        remove_range(e,
                     &(struct capture){
                         .source = match->source, .start = directive->start, .end = match->end},
                     EDIT_REMOVE, finding);
    } else {
        finding_give_up(finding, "the path is tested here, not included");
    }
}

static void replace_range(const struct evaluation *e, const struct capture *place,
                          const struct template *text, struct finding *finding)
{
    struct writer w = writer_start(e, place->source, finding, place->start, place->end);

    if (str_eq(expand_whole(e, text), place->text))
        return;
    w.owns_comments = ranges_hold(&place->source->tokens.comments, place->start);
    write_template(&w, text, 0, text->text.len);
    writer_finish(&w);
}

void rewrite_match(const struct evaluation *e, const struct match *match,
                   const struct remedy *remedy, struct finding *finding)
{
    const struct capture whole = capture_of_match(match);

    if (match->crosses_directive)
        finding_give_up(finding, "a directive stands inside the match");
    else if (match->pattern->kind == PATTERN_INCLUDE)
        rewrite_include(e, match, remedy->fix, finding);
    else if (match->pattern->kind == PATTERN_REGEX)
        replace_range(e, &whole, remedy->fix, finding);
    else if (misfit(match, remedy->fix))
        finding_give_up(finding, misfit(match, remedy->fix));
    else if (!remedy->fix->text.len && !needs_braces(match, remedy->fix))
        remove_range(e, &whole, EDIT_REMOVE, finding);
    else if (!rewrite_with_braces(e, match, remedy, finding))
        rewrite_tokens(e, match, remedy, finding);
}

/* One level of indentation, as the block around a token shows it. */
static const char *indent_step(const struct evaluation *e, const struct source *source, size_t at)
{
    const struct token *block = &source->tokens.items[source->tokens.items[at].parent];
    const struct str inner = line_indent(source->text, source->tokens.items[at].start);
    const struct str outer =
        block->partner ? line_indent(source->text, source->tokens.items[block->partner].start)
                       : S("");

    return inner.len > outer.len ? str_cstr(e->arena, str_from(inner, outer.len)) : "    ";
}

bool rewrite_with_braces(const struct evaluation *e, const struct match *match,
                         const struct remedy *remedy, struct finding *finding)
{
    struct source *source = match->source;
    const struct tokens *tokens = &source->tokens;
    const size_t first = token_at(tokens, match->start);

    if (!remedy->braces || first_on_line(source->text, match->start) ||
        !last_on_line(source->text, match->end) || !is_lone_body(tokens, first) ||
        range_at(&tokens->comments, match->start) != range_at(&tokens->comments, match->end))
        return false;
    if (match->start - line_start(source->text, match->start) + expand_whole(e, remedy->fix).len <=
        (size_t)remedy->braces)
        return false;
    struct writer w = writer_start(e, source, finding, match->start, match->end);
    write_text(&w, str_of(format(e->arena, "{\n%s", indent_step(e, source, first))));
    write_template(&w, remedy->fix, 0, remedy->fix->text.len);
    write_text(&w, S("\n}"));
    writer_finish(&w);
    return true;
}

/* The whole argument or list item that a place is part of. */
static struct range item_around(const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    struct range span = source_tokens(place->source, place->start, place->end);
    const size_t list = tokens->items[span.start].parent;

    if (tokens->language != LANGUAGE_STARLARK || !list ||
        tokens->items[span.start].start != place->start ||
        tokens->items[span.end - 1].end != place->end)
        return (struct range){place->start, place->end};
    while (span.start - 1 > list && !token_is(tokens, span.start - 1, ","))
        span.start = token_kind(tokens, span.start - 1) == TOKEN_CLOSE
                         ? tokens->items[span.start - 1].partner
                         : span.start - 1;
    while (span.end < tokens->items[list].partner && !token_is(tokens, span.end, ",") &&
           !token_is(tokens, span.end - 1, ","))
        span.end = (uint32_t)unit_end(tokens, span.end);
    span.end -= token_is(tokens, span.end - 1, ",");
    return (struct range){tokens->items[span.start].start, tokens->items[span.end - 1].end};
}

static void insert_at(const struct evaluation *e, const struct capture *place, size_t at,
                      struct str text, struct finding *finding)
{
    struct writer w = writer_start(e, place->source, finding, at, at);

    w.indent_from = place->start;
    write_text(&w, text);
    writer_finish(&w);
}

static void add_item(const struct evaluation *e, struct capture place, struct str text,
                     struct finding *finding)
{
    const struct tokens *tokens = &place.source->tokens;
    const struct range item = item_around(&place);
    const size_t next = token_at(tokens, item.end);
    const bool commas = tokens->language == LANGUAGE_STARLARK || tokens->language == LANGUAGE_CUDA;
    const bool has_comma = commas && token_is(tokens, next, ",");
    const size_t end_of_line =
        line_end(tokens->text, has_comma ? tokens->items[next].end : item.end);

    place.start = item.start;
    if (tokens->language == LANGUAGE_MAKE || !first_on_line(tokens->text, item.start) ||
        tokens->items[next + has_comma].start < end_of_line) {
        insert_at(e, &place, item.end,
                  str_of(format(e->arena, "%s %.*s", commas ? "," : "", SPAN(text))), finding);
        return;
    }
    if (commas && !has_comma)
        insert_at(e, &place, item.end, S(","), finding);
    insert_at(e, &place, end_of_line,
              str_of(format(e->arena, "\n%.*s%s", SPAN(text), has_comma ? "," : "")), finding);
}

static struct range statement_around(const struct tokens *tokens, size_t at)
{
    size_t start = at, end;

    if (tokens->language == LANGUAGE_CUDA) {
        start = statement_start(tokens, at);
        return (struct range){(uint32_t)start, (uint32_t)statement_end(tokens, start)};
    }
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

static void insert_statement(const struct evaluation *e, struct capture place, struct str text,
                             bool before, struct finding *finding)
{
    const struct tokens *tokens = &place.source->tokens;
    const struct range span = statement_around(tokens, token_at(tokens, place.start));
    size_t at = place.start = tokens->items[span.start].start;

    if (tokens->language == LANGUAGE_CUDA &&
        token_among(tokens, span.start, "if else for while do case default")) {
        finding_give_up(finding, "the statement that the fix adds needs braces here");
        return;
    }
    if (!before) {
        at = tokens->items[span.end].end;
        if (line_end(tokens->text, at) <= tokens->items[MIN(span.end + 1, tokens->count - 1)].start)
            at = line_end(tokens->text, at);
        insert_at(e, &place, at, str_of(format(e->arena, "\n%.*s", SPAN(text))), finding);
        return;
    }
    /* A comment right above the statement stays with it. */
    for (size_t i = range_at(&tokens->comments, at); i-- && first_on_line(tokens->text, at);) {
        const struct range comment = tokens->comments.items[i];

        if (line_after(tokens->text, comment.end) != line_start(tokens->text, at) ||
            !first_on_line(tokens->text, comment.start) || !comment.start)
            break;
        at = comment.start;
    }
    insert_at(e, &place, at, str_of(format(e->arena, "%.*s\n", SPAN(text))), finding);
}

void rewrite_action(const struct evaluation *e, const struct action *action,
                    struct finding *finding)
{
    const struct capture *bound = capture_named(&e->captures, str_of(action->capture));

    if (!bound || !bound->source) {
        finding_give_up(finding,
                        format(lasting(), "the fix edits $%s, which is no place in a file here",
                               action->capture));
        return;
    }
    struct capture place = *bound;
    if (place.source->tokens.problem) {
        finding_give_up(finding, format(lasting(), "the fix edits %s, which cannot be understood",
                                        place.source->version.file->name));
    } else if (action->kind == ACTION_REPLACE) {
        replace_range(e, &place, action->text, finding);
    } else if (action->kind == ACTION_REMOVE) {
        const struct range item = item_around(&place);

        place.start = item.start;
        place.end = item.end;
        if (item.end > item.start)
            remove_range(e, &place, EDIT_REMOVE_ITEM, finding);
    } else if (action->kind == ACTION_ADD_ITEM) {
        add_item(e, place, expand_whole(e, action->text), finding);
    } else {
        insert_statement(e, place, expand_whole(e, action->text),
                         action->kind == ACTION_INSERT_BEFORE, finding);
    }
}

size_t find_block(struct arena *scratch, const struct tokens *tokens, struct str block,
                  size_t around)
{
    const struct tokens wanted = lex(scratch, tokens->language, fs_padded(scratch, block));
    const size_t count = wanted.count - 2;

    for (size_t at = around > count ? around - count + 1 : 1;
         count && at + count < tokens->count && (!around || at <= around); at++) {
        size_t i = 0;

        while (i < count && str_eq(token_text(tokens, at + i), token_text(&wanted, i + 1)))
            i++;
        if (i == count)
            return tokens->items[at].start;
    }
    return NOT_FOUND;
}
