/* Fixes of a whole match, and the way to each kind of edit. */
#include "fix/edits/rewrite.h"
#include "base/fs.h"
#include "fix/edits/edits.h"
#include "fix/edits/fit.h"
#include "fix/edits/pasting.h"
#include "fix/edits/recurrence.h"
#include "fix/format/columns.h"
#include "syntax/lex/c_text.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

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

    if (path.len &&
        str_eq(path, str_slice(tokens->text, match->start + delimiter, match->end - delimiter)))
        return;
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
    w.owns_comments =
        place->with_comments || ranges_hold(&place->source->tokens.comments, place->start);
    write_template(&w, text, 0, text->text.len);
    writer_finish(&w);
}

/* What else has to change is worked out once all moves are known: see fix/moves/moves.h. */
static void move_file(const struct evaluation *e, const struct match *match,
                      const struct template *fix, struct finding *finding)
{
    const struct str path = expand_whole(e, fix);
    struct writer w = writer_start(e, match->source, finding, 0, 0);

    if (!path.len)
        finding_give_up(finding, "the fix gives the file no new path");
    if (!path.len || str_is(path, finding->file->name))
        return;
    w.edit.kind = EDIT_MOVE;
    write_bytes(&w, path);
    writer_finish(&w);
}

static void refuse_pasted(const struct capture *place, struct finding *finding)
{
    if (!finding->rule->pasted && is_pasted_argument(place, finding->rule->preserves))
        finding_give_up(finding, "a macro pastes this argument into another name");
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

/* Puts a statement that is the lone body of an if or a loop into braces, when its line would pass
 * the column. False when that does not apply. */
static bool rewrite_with_braces(const struct evaluation *e, const struct match *match,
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

void rewrite_match(const struct evaluation *e, const struct match *match,
                   const struct remedy *remedy, struct finding *finding)
{
    const struct capture whole = capture_of_match(match);

    if (match->pattern->kind == PATTERN_FILE) {
        move_file(e, match, remedy->fix, finding);
        return;
    }
    note_recurring_fix(e, match, remedy, finding);
    if (match->crosses_directive)
        finding_give_up(finding, "a directive stands inside the match");
    else if (match->pattern->kind == PATTERN_INCLUDE)
        rewrite_include(e, match, remedy->fix, finding);
    else if (match->pattern->kind == PATTERN_REGEX)
        replace_range(e, &whole, remedy->fix, finding);
    else if (is_for_calls_only(match, remedy->fix))
        finding->includes.count = finding->blocks.count = 0;
    else if (misfit(match, remedy->fix))
        finding_give_up(finding, misfit(match, remedy->fix));
    else if (!remedy->fix->text.len && !needs_braces(match, remedy->fix))
        remove_range(e, &whole, EDIT_REMOVE, finding);
    else if (!rewrite_with_braces(e, match, remedy, finding))
        rewrite_tokens(e, match, remedy, finding);
    if (finding->status != STATUS_MANUAL)
        refuse_pasted(&whole, finding);
}

/* What a line break at `offset` stands in: a comment, a token, or parentheses, which may be those
 * of a macro and then take no directive. Empty where it stands between statements. */
static struct range spanning(const struct tokens *tokens, uint32_t offset)
{
    const struct token *next = &tokens->items[token_at(tokens, offset)];
    const size_t list = next->kind == TOKEN_CLOSE && next->partner ? next->partner : next->parent;

    if (ranges_hold(&tokens->comments, offset))
        return tokens->comments.items[range_at(&tokens->comments, offset)];
    if (next->start < offset && offset < next->end)
        return (struct range){next->start, next->end};
    if (token_is(tokens, list, "(") && tokens->items[list].partner)
        return (struct range){tokens->items[list].start,
                              tokens->items[tokens->items[list].partner].end};
    return (struct range){offset, offset};
}

/* The fewest whole lines around the place that a directive can stand before and after. */
static struct capture lines_around(struct capture place)
{
    const struct tokens *tokens = &place.source->tokens;
    const size_t top = bom_length(tokens->text);

    for (uint32_t known = 0; known != place.end - place.start;) {
        known = place.end - place.start;
        place.start = (uint32_t)MAX(line_start(tokens->text, place.start), top);
        place.end = (uint32_t)line_end(tokens->text, place.end);
        const struct range above = spanning(tokens, place.start - (place.start > top));
        if (above.end > above.start)
            place.start = MIN(place.start, above.start);
        place.end = MAX(place.end, spanning(tokens, place.end).end);
    }
    place.text = str_slice(tokens->text, place.start, place.end);
    return place;
}

/* The lines of the place, with the edits in them, go under #if, and as they were under #else. */
static void branch_lines(struct edit_site site, struct str condition)
{
    const struct tokens *tokens = &site.place.source->tokens;
    const struct str text = tokens->text, ending = line_ending(text, site.place.start);
    const struct capture lines = lines_around(site.place);
    const struct range span = source_tokens(lines.source, lines.start, lines.end);

    for (size_t at = span.start; at < span.end; at++)
        if (tokens->items[at].in_directive) {
            finding_give_up(site.finding, "the fix needs an #if where a directive stands");
            return;
        }
    struct writer w = writer_start(site.e, lines.source, site.finding, lines.start, lines.end);
    write_bytes(&w, str_of(format(site.e->arena, "#if %.*s%.*s", SPAN(condition), SPAN(ending))));
    write_capture(&w, &lines);
    if (piece_is_copy(&LAST(w.edit.pieces)))
        LAST(w.edit.pieces).columns = column_limit(site.e->arena, w.edit.file->path);
    write_bytes(&w, str_of(format(site.e->arena, "%.*s#else%.*s", SPAN(ending), SPAN(ending))));
    write_bytes(&w, str_slice(text, lines.start, lines.end));
    write_bytes(&w, str_of(format(site.e->arena, "%.*s#endif", SPAN(ending))));
    writer_finish(&w);
}

static void edit_place(struct edit_site site, const struct action *action)
{
    const struct str text =
        action->kind == ACTION_REMOVE ? S("") : expand_whole(site.e, action->text);
    struct range item;

    switch (action->kind) {
    case ACTION_REPLACE:
        replace_range(site.e, &site.place, action->text, site.finding);
        refuse_pasted(&site.place, site.finding);
        break;
    case ACTION_REMOVE:
        item = item_around(&site.place);
        site.place.start = item.start;
        site.place.end = item.end;
        if (item.end > item.start)
            remove_range(site.e, &site.place, EDIT_REMOVE_ITEM, site.finding);
        break;
    case ACTION_ADD_AFTER:
    case ACTION_ADD_BEFORE:
        add_item(site, text, action->kind == ACTION_ADD_BEFORE ? SIDE_BEFORE : SIDE_AFTER);
        break;
    case ACTION_ADD_INTO:
        add_item_into(site, text);
        break;
    case ACTION_INSERT_BEFORE:
    case ACTION_INSERT_AFTER:
        insert_statement(site, text,
                         action->kind == ACTION_INSERT_BEFORE ? SIDE_BEFORE : SIDE_AFTER);
        break;
    case ACTION_BRANCH:
        branch_lines(site, text);
        break;
    }
}

static void edit_capture(const struct evaluation *e, const struct action *action,
                         struct finding *finding)
{
    const struct capture *bound = capture_named(&e->captures, str_of(action->capture));

    if (!bound || !bound->source)
        finding_give_up(finding,
                        format(lasting(), "the fix edits $%s, which is no place in a file here",
                               action->capture));
    else if (source_lex(bound->source)->problem)
        finding_give_up(finding, format(lasting(), "the fix edits %s, which cannot be understood",
                                        bound->source->version.file->name));
    else
        edit_place((struct edit_site){e, *bound, finding}, action);
}

void rewrite_action(const struct evaluation *e, const struct action *action,
                    struct finding *finding)
{
    note_recurring_action(action, finding);
    if (!action->each)
        edit_capture(e, action, finding);
    for (size_t i = 0; action->each && i < e->captures.count; i++) {
        struct evaluation row = *e;

        /* What was bound just before a place belongs to it. */
        row.captures.count = i + 1;
        if (str_is(e->captures.items[i].name, action->capture))
            edit_capture(&row, action, finding);
    }
}

void check_counted_pack(const struct match *match, struct finding *finding)
{
    bool edits_list = false;

    EACH (edit, finding->edits)
        edits_list |= edit->file == match->source->version.file && edit->kind != EDIT_CLAIM &&
                      edit->end > match->counted_pack.start &&
                      edit->start < match->counted_pack.end;
    if (edits_list)
        finding_give_up(finding, "a parameter pack hides which argument is which");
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
