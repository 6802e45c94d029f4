/* Changes of files, as the protocol spells them. */
#include "fix/plan/render.h"
#include "lsp/channel.h"
#include "lsp/worker_replies.h"
#include "match/suppress.h"

static const struct open_text *open_text_at(const struct analysis *analysis, const char *path)
{
    EACH (text, analysis->texts)
        if (same(text->path, path))
            return text;
    return NULL;
}

/* NULL when one of them is not UTF-8. */
static json_t *text_edits(const struct analysis *analysis, const struct rewrite *rewrite,
                          bool on_disk)
{
    struct arena scratch = {0};
    struct text_map map =
        text_map_of(&scratch, rewrite->before, analysis->client->encoding, on_disk);
    json_t *list = json_array();
    bool ok = true;

    /* Editors disagree on the order of edits that touch, so those are sent as one. */
    for (size_t i = 0; ok && i < rewrite->splices.count;) {
        const struct splice *first = &rewrite->splices.items[i];
        struct buf text = {.arena = &scratch};
        size_t end = first->start;

        for (; i < rewrite->splices.count && rewrite->splices.items[i].start == end; i++) {
            buf_add(&text, rewrite->splices.items[i].text);
            end = rewrite->splices.items[i].end;
        }
        json_t *new_text = json_stringn(buf_str(&text).ptr, text.len);
        ok = new_text &&
             json_array_append_new(list, json_pack("{so so}", "range",
                                                   range_between(&map, first->start, end),
                                                   "newText", new_text)) == 0;
    }
    arena_release(&scratch);
    if (!ok)
        json_decref(list);
    return ok ? list : NULL;
}

static json_t *empty_edit(const struct client *client)
{
    return client->takes_document_changes ? json_pack("{s[]}", "documentChanges")
                                          : json_pack("{s{}}", "changes");
}

static bool add_rewrite(const struct analysis *analysis, const struct rewrite *rewrite,
                        json_t *edit)
{
    struct arena scratch = {0};
    const struct open_text *open = open_text_at(analysis, rewrite->file->path);
    json_t *list = member(edit, "documentChanges"),
           *uri = json_string(open ? open->uri : uri_of_path(&scratch, rewrite->file->path)),
           *edits = text_edits(analysis, rewrite, !open);
    const bool possible = edits && (!rewrite->creates || analysis->client->creates_files) &&
                          (!rewrite->removes || analysis->client->deletes_files);

    if (rewrite->creates || rewrite->removes)
        json_array_append_new(
            list, json_pack("{ss sO}", "kind", rewrite->creates ? "create" : "delete", "uri", uri));
    if (possible && !list)
        json_object_set(member(edit, "changes"), json_string_value(uri), edits);
    else if (possible && !rewrite->removes)
        json_array_append_new(list,
                              json_pack("{s{sO so?} sO}", "textDocument", "uri", uri, "version",
                                        open ? json_integer(open->version) : NULL, "edits", edits));
    json_decref(uri);
    json_decref(edits);
    arena_release(&scratch);
    return possible;
}

json_t *workspace_edit(const struct analysis *analysis, const struct plan *plan,
                       const bool *selection)
{
    json_t *edit = empty_edit(analysis->client);
    bool ok = true, any = false;

    EACH (change, plan->changes) {
        struct arena scratch = {0};
        struct rewrite rewrite;

        if (ok && change_is_selected(*change, selection)) {
            ok = rewrite_of(&scratch, plan, *change, NULL, selection, &rewrite,
                            &(struct error){0}) &&
                 add_rewrite(analysis, &rewrite, edit);
            any = true;
        }
        arena_release(&scratch);
    }
    if (!ok || !any)
        json_decref(edit);
    return ok && any ? edit : NULL;
}

/* Whether a line that is put in before this one would break a statement, a string or a comment. */
static bool continues(const struct tokens *tokens, size_t line)
{
    const struct token *token = &tokens->items[token_at(tokens, line)];
    const struct str before = str_slice(tokens->text, 0, line);

    return line && line < tokens->text.len &&
           (str_ends(before, "\\\n") || str_ends(before, "\\\r\n") ||
            (token->start < line && line < token->end) ||
            (ranges_hold(&tokens->comments, line) && ranges_hold(&tokens->comments, line - 1)));
}

/* The lines of the outermost `define` around a line, in which make takes a comment for text; or the
 * line itself. */
static struct range define_around(struct str text, struct range line)
{
    static struct regex *_Atomic slot;
    struct regex *directive = regex_once(
        &slot,
        "(?m)^ *(?:(?:export|override|private)[ \\t]+)*(?:(define)[ \\t]+[^\\s=:+?!]|endef\\b)");
    struct regex_match m;
    size_t depth = 0, start = 0;

    for (size_t at = 0;
         (depth || at <= line.start) && regex_find(directive, text, at, &m) == REGEX_MATCH;
         at = m.groups[0].end) {
        const size_t end = line_after(text, m.groups[0].start);

        if (regex_group(&m, text, 1).len)
            start = depth++ ? start : m.groups[0].start;
        else if (depth && !--depth && start < line.start && line.start < end)
            return (struct range){(uint32_t)start, (uint32_t)end};
    }
    return line;
}

static struct splice comment_at(struct arena *arena, const struct tokens *tokens, size_t at,
                                size_t first_line, const char *verb, const struct finding *finding)
{
    const struct str text = tokens->text, ending = line_ending(text, finding->start);
    const bool is_xml = tokens->language == LANGUAGE_MSBUILD;
    /* After a tab, make would hand the comment to the shell. */
    const struct str indent =
        tokens->language == LANGUAGE_MAKE ? S("") : line_indent(text, first_line);

    return (struct splice){
        at, at,
        str_of(format(arena, "%s%.*s%s " SUPPRESSION_WORD ": %s[%s]%s%.*s",
                      at == text.len && !str_ends(text, "\n") ? str_cstr(arena, ending) : "",
                      SPAN(indent),
                      is_xml                              ? "<!--"
                      : tokens->language == LANGUAGE_CUDA ? "//"
                                                          : "#",
                      verb, finding->rule->id, is_xml ? " -->" : "", SPAN(ending))),
        EDIT_REPLACE};
}

json_t *suppression_edit(const struct analysis *analysis, const struct finding *finding)
{
    if (finding->file->language == LANGUAGE_TEXT)
        return NULL;
    struct arena scratch = {0};
    const struct str text = finding->file->overlay;
    const struct tokens tokens = lex(&scratch, finding->file->language, text);
    struct rewrite rewrite = {finding->file, .before = text};
    const struct range line = {(uint32_t)line_start(text, finding->start),
                               (uint32_t)line_after(text, finding->start)},
                       lines = tokens.language == LANGUAGE_MAKE ? define_around(text, line) : line;
    size_t first = lines.start, after = lines.end;
    const bool stands_apart = first == line.start && !continues(&tokens, first);
    json_t *edit = empty_edit(analysis->client);

    while (continues(&tokens, first))
        first = line_start(text, first - 1);
    while (continues(&tokens, after))
        after = line_after(text, after);
    PUSH(&scratch, rewrite.splices,
         comment_at(&scratch, &tokens, first, first, stands_apart ? "ignore" : "disable", finding));
    if (!stands_apart)
        PUSH(&scratch, rewrite.splices,
             comment_at(&scratch, &tokens, after, first, "enable", finding));
    add_rewrite(analysis, &rewrite, edit);
    arena_release(&scratch);
    return edit;
}
