#include "match/source.h"
#include "base/path.h"
#include "source/c_text.h"

struct source *source_open(struct arena *arena, struct tree *tree, struct version version,
                           struct str text)
{
    struct source *source = NEW(arena, struct source);

    *source = (struct source){arena, tree, version, text, .tokens = {version.file->language, text}};
    return source;
}

const struct tokens *source_lex(struct source *source)
{
    if (!source->tokens.count)
        source->tokens = lex(source->arena, source->tokens.language, source->text);
    return &source->tokens;
}

static const struct skim *skimmed(struct source *source)
{
    if (!source->skim) {
        const struct skim skim = skim_text(source->arena, source->text);

        source->skim = arena_copy(source->arena, &skim, sizeof skim);
    }
    return source->skim;
}

const struct outline *source_outline(struct source *source)
{
    const struct outline *known = source->version.text.ptr ? NULL : source->version.file->outline;

    return known ? known : &skimmed(source)->outline;
}

const ranges *source_comments(struct source *source)
{
    /* A skim knows only C, and cannot tell whether a bare CR makes a text unreadable. */
    if (!source->comments)
        source->comments = source->tokens.count || source->tokens.language != LANGUAGE_CUDA ||
                                   c_next_bare_cr(source->text, 0) < source->text.len
                               ? &source_lex(source)->comments
                               : &skimmed(source)->comments;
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

bool finder_applies(const struct finder *finder, const struct file *file)
{
    return (finder->languages & (language_bit(file->language) | language_bit(LANGUAGE_TEXT))) &&
           (!finder->paths.count || globs_match(&finder->paths, file->name));
}

bool finder_sees_comments(const struct finder *finder)
{
    return finder->language == LANGUAGE_TEXT || finder->region == REGION_COMMENTS ||
           finder->region == REGION_ANYWHERE;
}

static struct uncommented subject_of(struct source *source, const struct finder *finder)
{
    if (finder_sees_comments(finder))
        return (struct uncommented){.text = source->text};
    if (!source->uncommented.text.ptr)
        source->uncommented = uncomment(source->arena, source->text, source_comments(source),
                                        source->tokens.language == LANGUAGE_CUDA);
    return source->uncommented;
}

/* Where to go on looking when a match may not start here; 0 when it may. */
static size_t outside_region(const struct source *source, enum region region, size_t start,
                             size_t *near)
{
    const struct tokens *tokens = &source->tokens;
    const struct token *token = &tokens->items[ *near = token_near(tokens, start, *near)];
    const bool in_string = token->kind == TOKEN_STRING && token->start <= start;

    if (region == REGION_CODE && in_string && token->start < start)
        return token->end;
    if ((region == REGION_STRINGS && !in_string) ||
        (region == REGION_COMMENTS && !ranges_hold(&tokens->comments, start)))
        return start + 1;
    if ((region == REGION_CODE || region == REGION_UNCOMMENTED) && token->start > start &&
        ranges_hold(&tokens->comments, start))
        return tokens->comments.items[range_at(&tokens->comments, start)].end;
    return 0;
}

static struct str group_number(size_t group)
{
    static const char pairs[2 * REGEX_MAX_GROUPS + 1] =
        "00010203040506070809101112131415161718192021222324252627282930313233343536373839";

    return group < 10 ? (struct str){pairs + 2 * group + 1, 1} : (struct str){pairs + 2 * group, 2};
}

static struct match from_groups(struct source *source, const struct pattern *pattern,
                                const struct regex_match *groups, size_t base)
{
    const strings *names = regex_names(pattern->regex);
    struct match match = {source, pattern, (uint32_t)(base + groups->groups[0].start),
                          .end = (uint32_t)(base + groups->groups[0].end)};

    match.captures.capacity = names->count;
    EACH (name, *names)
        match.captures.capacity += *name != NULL;
    match.captures.items =
        arena_alloc_raw(source->arena, match.captures.capacity * sizeof(struct capture));
    for (size_t i = 0; i < names->count; i++) {
        const bool took_part = i < groups->count && groups->groups[i].start != NOT_FOUND;
        struct capture capture = {
            .source = source, .start = match.end, .end = match.end, .many = true};

        if (took_part) {
            capture.start = (uint32_t)(base + groups->groups[i].start);
            capture.end = (uint32_t)(base + groups->groups[i].end);
        }
        capture.text = str_slice(source->text, capture.start, capture.end);
        capture.name = str_of(names->items[i] ? names->items[i] : "");
        if (capture.name.len && (took_part || !capture_named(&match.captures, capture.name)))
            PUSH(source->arena, match.captures, capture);
        capture.name = group_number(i);
        PUSH(source->arena, match.captures, capture);
    }
    return match;
}

static bool find_regex(struct source *source, const struct finder *finder,
                       const struct pattern *pattern, matches *found)
{
    const bool plain = finder->language == LANGUAGE_TEXT || finder->region == REGION_ANYWHERE;
    const struct uncommented view = subject_of(source, finder);
    enum regex_result result = REGEX_NO_MATCH;
    size_t near = 0;
    struct regex_match groups;

    for (size_t from = 0;
         from <= view.text.len &&
         (result = regex_find(pattern->regex, view.text, from, &groups)) == REGEX_MATCH;) {
        const size_t past_start = MAX(from, groups.groups[0].start) + 1, end = groups.groups[0].end;

        for (size_t i = 0; view.cuts.count && i < groups.count; i++)
            if (groups.groups[i].start != NOT_FOUND) {
                groups.groups[i].start = offset_in_source(&view, groups.groups[i].start);
                groups.groups[i].end = offset_in_source(&view, groups.groups[i].end);
            }
        source_lex(source);
        const size_t skip_to =
            plain ? 0 : outside_region(source, finder->region, groups.groups[0].start, &near);
        if (!skip_to && groups.groups[0].start <= groups.groups[0].end)
            PUSH(source->arena, *found, from_groups(source, pattern, &groups, 0));
        from = MAX(skip_to ? offset_in_view(&view, skip_to) : end, past_start);
    }
    return result != REGEX_TOO_COSTLY;
}

static void find_includes(struct source *source, const struct pattern *pattern, matches *found)
{
    struct regex_match groups;

    EACH (token, *source_lex(source))
        if (token->kind == TOKEN_HEADER &&
            regex_find(pattern->regex, str_slice(source->text, token->start + 1, token->end - 1), 0,
                       &groups) == REGEX_MATCH) {
            PUSH(source->arena, *found, from_groups(source, pattern, &groups, token->start + 1));
            LAST(*found).start = token->start;
            LAST(*found).end = token->end;
        }
}

static int compare_matches(const void *a, const void *b)
{
    const struct match *x = a, *y = b;

    return x->start != y->start       ? ORDER(x->start, y->start)
           : x->pattern != y->pattern ? ORDER(x->pattern, y->pattern)
                                      : ORDER(x->end, y->end);
}

bool find_all(struct source *source, const struct finder *finder, const bool *possible,
              matches *found)
{
    for (size_t i = 0; i < finder->patterns.count; i++) {
        const struct pattern *pattern = &finder->patterns.items[i];

        if (possible && !possible[i])
            continue;
        if (pattern->kind == PATTERN_INCLUDE)
            find_includes(source, pattern, found);
        else if (pattern->kind == PATTERN_REGEX ? !find_regex(source, finder, pattern, found)
                                                : !find_tokens(source, pattern, found))
            return false;
    }
    if (finder->patterns.count > 1)
        SORT(*found, compare_matches);
    return true;
}
