/* Where a finder matches in a source. Token patterns are in tokens.c. */
#include "base/path.h"
#include "match/search/mentions.h"
#include "match/search/unless.h"

/* False when the finder only looks for files, and for none of this name. */
static bool may_have_name(const struct finder *finder, const struct file *file)
{
    EACH (pattern, finder->patterns)
        if (pattern->kind != PATTERN_FILE || regex_test(pattern->regex, str_of(file->name)))
            return true;
    return !finder->patterns.count;
}

bool finder_takes_name(const struct finder *finder, const struct file *file)
{
    bool listed = !finder->paths.count;

    for (size_t i = 0; !listed && i < finder->paths.count; i++)
        listed = !(finder->endings.items[i] & ~file->endings) &&
                 glob_matches(finder->paths.items[i], file->name);
    return listed && may_have_name(finder, file);
}

bool finder_applies(const struct finder *finder, const struct file *file)
{
    return (finder->languages & languages_seeing(file->language, NULL)) &&
           (finder->languages & languages_seeing(file->language, file->name)) &&
           finder_takes_name(finder, file);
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
static size_t outside_region(struct source *source, enum region region, size_t start, size_t *near)
{
    const ranges *comments = source_comments(source);

    if (ranges_hold(comments, start))
        return region == REGION_COMMENTS ? 0 : comments->items[range_at(comments, start)].end;
    if (region == REGION_COMMENTS || region == REGION_UNCOMMENTED)
        return region == REGION_COMMENTS ? start + 1 : 0;
    if (!source->tokens.count && source->tokens.language == LANGUAGE_CUDA &&
        !may_be_in_literal(&source_skim(source)->literals, start))
        return region == REGION_STRINGS ? start + 1 : 0;
    const struct tokens *tokens = source_lex(source);
    *near = token_near(tokens, start, *near);
    const struct token *token = &tokens->items[*near];
    const bool in_string = token->kind == TOKEN_STRING && token->start <= start;
    if (region == REGION_STRINGS)
        return in_string ? 0 : start + 1;
    return in_string && token->start < start ? token->end : 0;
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

/* A text with an LF for each CRLF. A cut lies just past that LF, so the LF stands for the CR. */
static struct uncommented with_plain_line_ends(struct arena *arena, struct str text)
{
    struct uncommented view = {.text = text};
    struct buf out = {.arena = arena};

    for (size_t at; (at = str_find(text, S("\r\n"))) != NOT_FOUND; text = str_from(text, at + 2)) {
        buf_add(&out, str_slice(text, 0, at));
        buf_addc(&out, '\n');
        PUSH(arena, view.cuts, {(uint32_t)out.len, (uint32_t)view.cuts.count + 1});
    }
    if (view.cuts.count) {
        buf_add(&out, text);
        view.text = buf_str(&out);
    }
    return view;
}

/* What a regex searches, which is the source after two steps. */
struct regex_subject {
    struct uncommented code, lines;
};

static void move_to_source(const struct regex_subject *subject, struct regex_match *groups)
{
    for (size_t i = 0; (subject->code.cuts.count || subject->lines.cuts.count) && i < groups->count;
         i++) {
        size_t *start = &groups->groups[i].start, *end = &groups->groups[i].end;

        if (*start == NOT_FOUND)
            continue;
        *start = offset_in_source(&subject->code, offset_in_source(&subject->lines, *start));
        *end = offset_in_source(&subject->code, offset_in_source(&subject->lines, *end));
    }
}

static bool search_subject(struct source *source, const struct finder *finder,
                           const struct pattern *pattern, const struct regex_subject *subject,
                           const assumptions *until_in_force, matches *found)
{
    const bool plain = finder->language == LANGUAGE_TEXT || finder->region == REGION_ANYWHERE;
    const struct str text = subject->lines.text;
    struct regex_match groups;
    bool was_empty = false;

    for (size_t from = 0, near = 0; from <= text.len;) {
        const enum regex_result result =
            (was_empty ? regex_find_after_empty : regex_find)(pattern->regex, text, from, &groups);

        if (result != REGEX_MATCH)
            return result == REGEX_NO_MATCH;
        const size_t start = groups.groups[0].start, end = groups.groups[0].end;
        move_to_source(subject, &groups);
        const size_t skip_to =
            plain ? 0 : outside_region(source, finder->region, groups.groups[0].start, &near);
        if (!skip_to && start <= end) {
            PUSH(source->arena, *found, from_groups(source, pattern, &groups, 0));
            if (until_in_force && !source_rules_out(source, LAST(*found).start, until_in_force))
                break;
        }
        was_empty = !skip_to && start == end && (end > from || (end == from && !was_empty));
        const size_t next =
            skip_to ? offset_in_view(&subject->lines, offset_in_view(&subject->code, skip_to))
                    : end;
        from = was_empty ? end : MAX(next, MAX(from, start) + 1);
    }
    return true;
}

/* With assumptions, it stops at the first match that they do not rule out. */
static bool find_regex(struct source *source, const struct finder *finder,
                       const struct pattern *pattern, const assumptions *until_in_force,
                       matches *found)
{
    struct regex_subject subject = {.code = subject_of(source, finder)};
    struct arena scratch = {0};

    subject.lines = !str_has(subject.code.text, '\r') || regex_sees_cr(pattern->regex)
                        ? (struct uncommented){.text = subject.code.text}
                        : with_plain_line_ends(&scratch, subject.code.text);
    const bool searched = search_subject(source, finder, pattern, &subject, until_in_force, found);
    arena_release(&scratch);
    return searched;
}

/* Several rules look for one thing, such as an old architecture, and differ in their conditions. */
static bool find_regex_once(struct source *source, const struct finder *finder,
                            const struct pattern *pattern, matches *found)
{
    const size_t place = finder->language == LANGUAGE_TEXT ? REGION_ANYWHERE : finder->region;
    const struct str text = str_of(regex_text(pattern->regex));
    matches *known = map_get(&source->searched[place], text);

    if (!known) {
        known = NEW(source->arena, matches);
        if (!find_regex(source, finder, pattern, NULL, known))
            return false;
        map_put(source->arena, &source->searched[place], text, known);
    }
    EACH (match, *known) {
        PUSH(source->arena, *found, *match);
        LAST(*found).pattern = pattern;
    }
    return true;
}

/* The skim has seen the plain includes, which spares most files the lexer. */
static bool may_include(struct source *source, const struct pattern *pattern)
{
    if (source->tokens.count || source->tokens.language != LANGUAGE_CUDA ||
        source->version.text.ptr)
        return true;
    const include_list *includes = file_includes(source->tree, source->version.file, &source->text);
    EACH (include, *includes)
        if (regex_test(pattern->regex, str_of(include->path)) || strchr(include->path, '\\'))
            return true;
    for (struct str rest = S(INCLUDES_BEYOND_SKIM), word; str_next(&rest, ' ', &word);)
        if (may_be_in_code(source->tree->dictionary, source_words(source), word) &&
            holds_word(source, word, false))
            return true;
    return false;
}

static void find_includes(struct source *source, const struct pattern *pattern, matches *found)
{
    struct regex_match groups;

    if (!may_include(source, pattern))
        return;
    EACH (token, *source_lex(source))
        if (token->kind == TOKEN_HEADER &&
            regex_find(pattern->regex, str_slice(source->text, token->start + 1, token->end - 1), 0,
                       &groups) == REGEX_MATCH) {
            PUSH(source->arena, *found, from_groups(source, pattern, &groups, token->start + 1));
            LAST(*found).start = token->start;
            LAST(*found).end = token->end;
        }
}

/* The match is the start of the file. Fixes do not change its name, so only the first pass looks.
 */
static void find_file(struct source *source, const struct pattern *pattern, matches *found)
{
    const struct str name = str_of(source->version.file->name);
    const strings *names = regex_names(pattern->regex);
    struct match match = {source, .pattern = pattern};
    struct regex_match groups;

    if (source->version.text.ptr || regex_find(pattern->regex, name, 0, &groups) != REGEX_MATCH)
        return;
    source_lex(source);
    for (size_t i = 1; i < names->count; i++)
        PUSH(source->arena, match.captures,
             {str_of(names->items[i]), regex_group(&groups, name, i), .many = true});
    PUSH(source->arena, *found, match);
}

static int compare_matches(const void *a, const void *b)
{
    const struct match *x = a, *y = b;

    return x->start != y->start       ? ORDER(x->start, y->start)
           : x->pattern != y->pattern ? ORDER(x->pattern, y->pattern)
                                      : ORDER(x->end, y->end);
}

static bool find_pattern(struct source *source, const struct finder *finder,
                         const struct pattern *pattern, matches *found)
{
    switch (pattern->kind) {
    case PATTERN_INCLUDE:
        find_includes(source, pattern, found);
        return true;
    case PATTERN_FILE:
        find_file(source, pattern, found);
        return true;
    case PATTERN_REGEX:
        return find_regex_once(source, finder, pattern, found);
    default:
        return !may_match_unlexed(source, pattern) || find_tokens(source, pattern, S(""), found);
    }
}

bool find_any(struct source *source, const struct finder *finder, const assumptions *assumed,
              matches *found)
{
    EACH (pattern, finder->patterns) {
        if (pattern->kind == PATTERN_REGEX ? !find_regex(source, finder, pattern, assumed, found)
                                           : !find_pattern(source, finder, pattern, found))
            return false;
        EACH (match, *found)
            if (!source_rules_out(source, match->start, assumed))
                return true;
        found->count = 0;
    }
    return true;
}

bool find_lazily(struct source *source, const struct finder *finder, const bool *possible,
                 matches *found)
{
    const size_t first = found->count;

    for (size_t i = 0; i < finder->patterns.count; i++)
        if ((!possible || possible[i]) &&
            !find_pattern(source, finder, &finder->patterns.items[i], found))
            return false;
    if (finder->patterns.count > 1)
        SORT(*found, compare_matches);
    if (!finder->unless || found->count == first)
        return true;
    source_lex(source);
    return drop_migrated(source, finder->unless, found, first);
}

bool find_all(struct source *source, const struct finder *finder, const bool *possible,
              matches *found)
{
    const bool searched = find_lazily(source, finder, possible, found);

    if (found->count)
        source_lex(source);
    return searched;
}
