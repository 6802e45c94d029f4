#include "match/suppress.h"

struct suppression {
    const char *id;
    struct range comment, covers;
    bool open, used;
};

typedef LIST(struct suppression) suppressions;

const struct rule *unused_suppression_rule(void)
{
    static const struct pack_source source = {.name = "cushift", .doc = ""};
    static const struct pack pack = {.source = &source};
    static const struct rule rule = {
        "cushift/unused-suppression", "A suppression comment silences nothing",
        "Remove the comment, or correct the rule id in it.", &pack, .order = SIZE_MAX};

    return &rule;
}

/* Its own line or, for a comment that stands alone, the next one that is no comment. */
static struct range line_covered(const struct source *source, size_t at)
{
    const struct tokens *tokens = &source->tokens;
    size_t line = line_start(source->text, at);

    if (tokens->language == LANGUAGE_TEXT) {
        for (size_t i = line; i < at; i++)
            if (is_word(source->text.ptr[i]))
                return (struct range){(uint32_t)line, (uint32_t)line_after(source->text, at)};
        line = line_after(source->text, at);
    } else {
        while (line < source->text.len &&
               tokens->items[token_at(tokens, line)].start >= line_after(source->text, line) &&
               in_comment(tokens, line + line_indent(source->text, line).len))
            line = line_after(source->text, line);
    }
    return (struct range){(uint32_t)line, (uint32_t)line_after(source->text, line)};
}

static void add_suppression(struct source *source, struct str verb, const char *id,
                            struct range comment, suppressions *list)
{
    struct suppression suppression = {id, comment, {0, UINT32_MAX}, str_is(verb, "disable"), false};

    if (str_is(verb, "enable")) {
        EACH (earlier, *list)
            if (earlier->open && (same(earlier->id, id) || id_covers(id, earlier->id))) {
                earlier->covers.end = comment.start;
                earlier->open = false;
            }
        return;
    }
    if (!str_is(verb, "file-ignore"))
        suppression.covers = suppression.open ? (struct range){comment.start, UINT32_MAX}
                                              : line_covered(source, comment.start);
    PUSH(source->arena, *list, suppression);
}

static suppressions read_suppressions(struct source *source)
{
    static struct regex *_Atomic slot;
    struct regex *form =
        regex_once(&slot, SUPPRESSION_WORD
                   ":[ \\t]*(ignore|file-ignore|disable|enable)\\b(?:[ \\t]*\\[([^]\\r\\n]*)\\])?");
    suppressions list = {0};
    struct regex_match m;

    for (size_t from = 0; regex_find(form, source->text, from, &m) == REGEX_MATCH;
         from = m.groups[0].end) {
        const struct range comment = {(uint32_t)m.groups[0].start, (uint32_t)m.groups[0].end};
        struct str ids = regex_group(&m, source->text, 2), id;

        if (source->tokens.language != LANGUAGE_TEXT && !in_comment(&source->tokens, comment.start))
            continue;
        if (!ids.len)
            PUSH(source->arena, list, {.id = "", .comment = comment});
        while (str_next(&ids, ',', &id))
            add_suppression(source, regex_group(&m, source->text, 1),
                            str_cstr(source->arena, str_trim(id)), comment, &list);
    }
    return list;
}

/* What to say about a comment that silenced nothing; NULL when this run cannot tell. */
static const char *complaint(const struct suppression *suppression, const struct ruleset *rules)
{
    size_t known = 0, selected = 0;
    struct error err;

    if (!*suppression->id)
        return "this suppression names no rule: write ignore[ID]";
    if (!catalog_check_id(rules->catalog, suppression->id, &err))
        return format(lasting(), "this suppression names an %s", err.message);
    EACH (rule, rules->catalog->rules)
        known += id_covers(suppression->id, rule->id);
    EACH (rule, rules->rules)
        selected += id_covers(suppression->id, (*rule)->id);
    return selected == known ? format(lasting(), "unused suppression of %s", suppression->id)
                             : NULL;
}

void apply_suppressions(struct source *source, const struct ruleset *rules, findings *found)
{
    const suppressions list = read_suppressions(source);
    const size_t count = found->count;

    EACH (suppression, list) {
        for (size_t i = 0; i < count; i++) {
            struct finding *finding = found->items[i];

            if (finding->start < suppression->covers.end &&
                MAX(finding->end, finding->start + 1) > suppression->covers.start &&
                id_covers(suppression->id, finding->rule->id))
                finding->suppressed = suppression->used = true;
        }
        const char *message = suppression->used || source->tokens.language == LANGUAGE_TEXT
                                  ? NULL
                                  : complaint(suppression, rules);
        if (!message)
            continue;
        PUSH(lasting(), *found, NEW(lasting(), struct finding));
        *LAST(*found) = (struct finding){unused_suppression_rule(),  source->version.file,
                                         suppression->comment.start, suppression->comment.end,
                                         .message = message,         .status = STATUS_MANUAL};
    }
}
