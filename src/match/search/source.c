#include "match/search/source.h"
#include "syntax/evaluator/directive.h"
#include "syntax/lex/c_text.h"
#include "syntax/phrase/scope.h"

struct source *source_open(struct arena *arena, struct tree *tree, struct version version,
                           struct str text)
{
    struct source *source = NEW(arena, struct source);

    *source =
        (struct source){arena, tree, version, text,
                        .tokens = {syntax_of(version.file->language, version.file->name), text}};
    return source;
}

const struct tokens *source_lex(struct source *source)
{
    if (!source->tokens.count)
        source->tokens = lex(source->arena, source->tokens.language, source->text);
    return &source->tokens;
}

const struct skim *source_skim(struct source *source)
{
    if (!source->skim && !source->version.text.ptr)
        source->skim = source->version.file->skim;
    if (!source->skim) {
        const struct skim skim = skim_text(source->arena, source->text);

        source->skim = arena_copy(source->arena, &skim, sizeof skim);
    }
    return source->skim;
}

const struct outline *source_outline(struct source *source)
{
    const struct outline *known = source->version.text.ptr ? NULL : source->version.file->outline;

    return known ? known : &source_skim(source)->outline;
}

static const ranges *find_comments(struct source *source)
{
    const enum language language = source->tokens.language;

    if (!source->tokens.count && has_python_syntax(language)) {
        const ranges comments = python_comments(source->arena, language, source->text);

        return arena_copy(source->arena, &comments, sizeof comments);
    }
    /* A skim cannot tell whether a bare CR makes a text unreadable. */
    return source->tokens.count || language != LANGUAGE_CUDA ||
                   c_next_bare_cr(source->text, 0) < source->text.len
               ? &source_lex(source)->comments
               : &source_skim(source)->comments;
}

const ranges *source_comments(struct source *source)
{
    if (!source->comments)
        source->comments = find_comments(source);
    return source->comments;
}

const struct word_set *source_words(struct source *source)
{
    if (!source->words && !source->version.text.ptr)
        source->words = file_words(source->tree, source->version.file, &source->text);
    if (!source->words)
        source->words = dictionary_scan(
            source->arena, source->tree->dictionary, source->text,
            source->tokens.language == LANGUAGE_CUDA ? source_comments(source) : NULL);
    return source->words;
}

static bool may_name_one_of(struct source *source, const assumptions *assumed)
{
    EACH (assumption, *assumed)
        if (may_be_in_code(source->tree->dictionary, source_words(source),
                           str_of(assumption->macro)))
            return true;
    return false;
}

bool source_rules_out(struct source *source, size_t offset, const assumptions *assumed)
{
    enum { FATE_OPEN, FATE_POSSIBLE, FATE_RULED_OUT };

    if (!assumed->count || source->tokens.language != LANGUAGE_CUDA)
        return false;
    if (source->assumed != assumed)
        source->branch_fates = may_name_one_of(source, assumed)
                                   ? NEW_ARRAY(source->arena, unsigned char,
                                               source_outline(source)->branches.count + 1)
                                   : NULL;
    source->assumed = assumed;
    if (!source->branch_fates)
        return false;
    const struct outline *outline = source_outline(source);
    unsigned char *fate = &source->branch_fates[branch_at(outline, offset) - NO_BRANCH];
    if (*fate == FATE_OPEN)
        *fate = ruled_out(outline, source->text, offset, assumed) ? FATE_RULED_OUT : FATE_POSSIBLE;
    return *fate == FATE_RULED_OUT;
}

size_t source_declaration_of(struct source *source, size_t at)
{
    const struct str name = token_text(&source->tokens, at);
    struct waypoint *known = map_get(&source->waypoints, name);

    if (!known)
        map_put(source->arena, &source->waypoints, name,
                known = NEW(source->arena, struct waypoint));
    return declaration_by_waypoint(&source->tokens, at, known);
}

struct range source_tokens(const struct source *source, uint32_t start, uint32_t end)
{
    size_t first = token_at(&source->tokens, start),
           last = end > start ? token_at(&source->tokens, end - 1) : first;

    last += end > start && source->tokens.items[last].start < end;
    return (struct range){(uint32_t)first, (uint32_t)MIN(last, source->tokens.count - 1)};
}

const struct capture *capture_named(const captures *list, struct str name)
{
    for (size_t i = list->count; i--;)
        if (str_eq(list->items[i].name, name))
            return &list->items[i];
    return NULL;
}
