#include "rules/pattern/regex_words.h"
#include "base/regex_syntax.h"

/* In a fragment this stands for the edge of a word, whatever makes it. */
#define EDGE " "

enum { FRAGMENT_LIMIT = 2000, SHORTEST_WORD = 3, CHOICES_KEPT = 3 };

/* A match up to here ends in one of the fragments, and has met the demands. */
struct prefix {
    strings fragments;
    word_choices demands;
};

struct regex_reader {
    struct arena *arena;
    const char *at;
    bool extended, hopeless;
};

static struct prefix read_alternatives(struct regex_reader *r, const strings *before,
                                       bool looks_ahead);

static strings only(struct arena *arena, const char *fragment)
{
    return (strings){arena_copy(arena, &fragment, sizeof fragment), 1, 1};
}

static bool is_keyword(struct str word)
{
    return str_among(word,
                     "from import def class self name include define return const void struct "
                     "template");
}

/* Whole words and prefixes can be noted in one pass, and long ones are rare, but for keywords. */
static size_t worth_of(struct str word)
{
    if (is_keyword(word))
        return 1;
    return word.len - 2 * (size_t)str_ends(word, "*") + (*word.ptr == '*' ? 0 : 8);
}

static size_t least_worth(const word_choice *choice)
{
    size_t least = SIZE_MAX;

    EACH (word, *choice)
        least = MIN(least, worth_of(*word));
    return least;
}

static int compare_choices(const void *a, const void *b)
{
    return ORDER(least_worth(b), least_worth(a));
}

static struct str best_word(struct arena *arena, const char *fragment)
{
    struct str best = S("");

    for (struct str rest = str_of(fragment), word; next_word(&rest, &word);) {
        if (word.len < SHORTEST_WORD)
            continue;
        word = word.ptr == fragment ? str_of(str_concat(arena, S("*"), word)) : word;
        word = rest.len ? word : str_of(str_concat(arena, word, S("*")));
        best = !best.len || worth_of(word) > worth_of(best) ? word : best;
    }
    return best;
}

static bool all_end_at_edges(const strings *fragments)
{
    EACH (fragment, *fragments)
        if (!str_ends(str_of(*fragment), EDGE))
            return false;
    return true;
}

/* Turns the fragments into a demand, and starts anew. */
static void settle(struct arena *arena, struct prefix *p, bool keeps_edge)
{
    struct map seen = {0};
    word_choice choice = {0};
    bool complete = true;

    for (size_t i = 0; complete && i < p->fragments.count; i++) {
        const struct str word = best_word(arena, p->fragments.items[i]);

        if ((complete = word.len) && map_add(arena, &seen, word))
            PUSH(arena, choice, word);
    }
    if (complete)
        PUSH(arena, p->demands, choice);
    p->fragments = only(arena, keeps_edge && all_end_at_edges(&p->fragments) ? EDGE : "");
}

static void append(struct arena *arena, struct prefix *p, struct str text)
{
    strings longer = {0};

    EACH (fragment, p->fragments)
        PUSH(arena, longer, str_concat(arena, str_of(*fragment), text));
    p->fragments = longer;
    if (str_is(text, EDGE))
        settle(arena, p, true);
}

/* Whether a class or an escape matches only what is no part of a word. */
static bool is_edge(struct str item)
{
    if (*item.ptr != '[')
        return item.len == 1 ? !is_word(*item.ptr) && *item.ptr != '.'
                             : item.len == 2 &&
                                   (!is_word(item.ptr[1]) || is_one_of(item.ptr[1], "bAzZsWhnrtR"));
    if (item.ptr[1] == '^')
        return str_find(item, S("\\w")) != NOT_FOUND;
    for (size_t at = 1; at + 1 < item.len; at += 1 + (item.ptr[at] == '\\'))
        if (item.ptr[at] == '\\'
                ? !is_edge(str_slice(item, at, at + 2))
                : is_word(item.ptr[at]) || (item.ptr[at] == '-' && at > 1 && at + 2 < item.len))
            return false;
    return true;
}

/* Gives what follows the opening of a group, and notes its options. NULL for a group whose text
 * is not part of the match as it is written. */
static const char *skip_opening(struct regex_reader *r)
{
    const char *at = r->at + 1;

    r->hopeless |= *at == '*' || str_starts(str_of(at), "?(");
    if (*at++ != '?')
        return at - 1;
    if (is_one_of(*at, ":>|="))
        return at + 1;
    if (at[*at == 'P'] == '<' && is_word(at[(*at == 'P') + 1]))
        return strchr(at, '>') + 1;
    const size_t options = strspn(at, "imnsxJU");
    const bool any_case = memchr(at, 'i', options);
    r->hopeless |= (any_case && at[options] != ':') || is_one_of(at[options], "-^'ar");
    r->extended |= memchr(at, 'x', options) != NULL;
    if (!options || any_case || !is_one_of(at[options], ":)"))
        return NULL;
    return at + options + (at[options] == ':');
}

static void read_group(struct regex_reader *r, struct prefix *p)
{
    const struct str group = str_of(r->at);
    const bool was_extended = r->extended, looks_ahead = str_starts(group, "(?=");
    const char *inside = skip_opening(r);

    r->at = inside ? inside : r->at + 2;
    const strings before = looks_ahead ? only(r->arena, "") : p->fragments;
    const struct prefix inner = read_alternatives(r, &before, looks_ahead);
    /* An option ends with its group, unless it is all that the group holds. */
    if (r->at != inside || inside[-1] == ':')
        r->extended = was_extended;
    r->at += *r->at != '\0';
    if (inside) {
        p->fragments = looks_ahead ? p->fragments : inner.fragments;
        EACH (demand, inner.demands)
            PUSH(r->arena, p->demands, *demand);
    } else if (str_starts(group, "(?<!\\w)") || str_starts(group, "(?!\\w)") ||
               (str_starts(group, "(?<![\\w") && strchr(group.ptr, ']') + 2 == r->at) ||
               (str_starts(group, "(?![\\w") && strchr(group.ptr, ']') + 2 == r->at)) {
        append(r->arena, p, S(EDGE));
    } else if (!is_one_of(group.ptr[2], "<!")) {
        settle(r->arena, p, false);
    }
}

/* Says whether it is one character that is no part of a word. */
static bool read_atom(struct regex_reader *r, struct prefix *p)
{
    struct str item = {r->at, (size_t)(skip_regex_item(r->at, r->extended) - r->at)};

    if (str_is(item, "(")) {
        read_group(r, p);
        return false;
    }
    /* A run of letters is taken at once, but for one that a quantifier repeats. */
    while (is_word(*item.ptr) && !r->extended && is_word(item.ptr[item.len]) &&
           !is_one_of(item.ptr[item.len + 1], "?*+{"))
        item.len++;
    r->at += item.len;
    /* These escapes go on past their letter. A reference to a group stands for any text. */
    if (str_is(item, "\\k") && *r->at == '<')
        r->at = strchr(r->at, '>') + 1;
    else if (*item.ptr == '\\')
        r->hopeless |=
            is_one_of(item.ptr[1], "QxocpPgkN") || (is_digit(item.ptr[1]) && is_digit(*r->at));
    if (str_is(item, "\\K") || str_starts(item, "(?#"))
        return false;
    if (is_word(*item.ptr) || is_edge(item))
        append(r->arena, p, is_word(*item.ptr) ? item : S(EDGE));
    else
        settle(r->arena, p, false);
    return !is_word(*item.ptr) && is_edge(item);
}

static void skip_layout(struct regex_reader *r)
{
    while (r->extended && (is_space(*r->at) || *r->at == '#'))
        r->at = skip_regex_item(r->at, true);
}

static void add_fragments(struct arena *arena, strings *all, const strings *more)
{
    EACH (fragment, *more)
        if (all->count > 16 || !strings_have(all, *fragment))
            PUSH(arena, *all, *fragment);
}

static void read_piece(struct regex_reader *r, struct prefix *p)
{
    struct prefix with = {.fragments = p->fragments};
    const bool edge = read_atom(r, &with);

    skip_layout(r);
    const size_t counted = *r->at == '{' ? strspn(r->at + 1, "0123456789, ") : 0;
    const bool has_count = counted && r->at[counted + 1] == '}';
    const bool optional =
        is_one_of(*r->at, "?*") || (has_count && !is_one_of(r->at[1], "123456789"));
    const bool repeats = !edge && (is_one_of(*r->at, "*+") || has_count);
    if (has_count || is_one_of(*r->at, "?*+")) {
        r->at += has_count ? counted + 2 : 1;
        r->at += is_one_of(*r->at, "?+");
    }
    if (optional && (edge || (!repeats && !with.demands.count))) {
        strings both = {0};

        add_fragments(r->arena, &both, &p->fragments);
        if (edge)
            EACH (fragment, p->fragments)
                PUSH(r->arena, both, str_concat(r->arena, str_of(*fragment), S(EDGE)));
        else
            add_fragments(r->arena, &both, &with.fragments);
        p->fragments = both;
    } else if (!optional) {
        p->fragments = with.fragments;
        EACH (demand, with.demands)
            PUSH(r->arena, p->demands, *demand);
    }
    if (repeats || (optional && !edge && with.demands.count) || p->fragments.count > FRAGMENT_LIMIT)
        settle(r->arena, p, all_end_at_edges(&with.fragments));
}

/* What holds for one of several alternatives is a choice of the best demand of each. */
static struct prefix read_alternatives(struct regex_reader *r, const strings *before,
                                       bool looks_ahead)
{
    LIST(struct prefix) all = {0};
    struct prefix either = {0};
    bool exact = true, demanding = true;
    word_choice choice = {0};

    do {
        struct prefix one = {.fragments = *before};

        r->at += all.count > 0;
        while (skip_layout(r), *r->at && !is_one_of(*r->at, "|)"))
            read_piece(r, &one);
        exact &= !one.demands.count;
        add_fragments(r->arena, &either.fragments, &one.fragments);
        PUSH(r->arena, all, one);
    } while (*r->at == '|');
    if (all.count == 1 || exact)
        return all.count == 1 ? all.items[0] : either;
    const struct str rest = str_of(r->at);
    const bool ends_at_edge =
        !looks_ahead && (str_starts(rest, ")\\b") || str_starts(rest, ")\\s+"));
    EACH (one, all) {
        if (ends_at_edge)
            append(r->arena, one, S(EDGE));
        settle(r->arena, one, false);
        SORT(one->demands, compare_choices);
        if ((demanding &= one->demands.count > 0))
            EACH (word, one->demands.items[0])
                PUSH(r->arena, choice, *word);
    }
    either.fragments = only(r->arena, all_end_at_edges(&either.fragments) ? EDGE : "");
    if (demanding)
        PUSH(r->arena, either.demands, choice);
    return either;
}

/* Noting a keyword or a prefix slows the scan of every file. Only the first choice repays that, and
 * none does with a word that is both. */
static bool is_worth_noting(const word_choice *choice, bool is_first)
{
    EACH (word, *choice) {
        const bool is_prefix = *word->ptr != '*' && str_ends(*word, "*");

        if (is_prefix + is_keyword(str_slice(*word, 0, word->len - is_prefix)) > is_first)
            return false;
    }
    return true;
}

word_choices words_of_regex(struct arena *arena, const char *regex)
{
    struct arena scratch = {0};
    struct regex_reader r = {&scratch, .at = regex};
    const strings start = only(&scratch, "");
    struct prefix all = read_alternatives(&r, &start, false);
    word_choices kept = {0};

    settle(&scratch, &all, false);
    SORT(all.demands, compare_choices);
    for (size_t i = 0; !r.hopeless && !*r.at && i < MIN(all.demands.count, CHOICES_KEPT); i++) {
        if (!is_worth_noting(&all.demands.items[i], !kept.count))
            continue;
        PUSH(arena, kept, {0});
        EACH (word, all.demands.items[i])
            PUSH(arena, LAST(kept), str_copy(arena, *word));
    }
    arena_release(&scratch);
    return kept;
}
