#include "base/regex_syntax.h"

const char *skip_regex_item(const char *at, bool extended)
{
    const char *end;

    if (str_starts((struct str){at, strnlen(at, 2)}, "\\Q"))
        return (end = strstr(at, "\\E")) ? end + 2 : strchr(at, '\0');
    if (*at == '\\')
        return at + 1 + (at[1] != '\0');
    if (strncmp(at, "(?#", 3) == 0 || (extended && *at == '#')) {
        end = strchrnul(at, *at == '#' ? '\n' : ')');
        return end + (*end != '\0');
    }
    if (*at != '[')
        return at + 1;
    at += 1 + (at[1] == '^');
    for (at += *at == ']'; *at && *at != ']';)
        if (*at == '[' && at[1] == ':' && (end = strstr(at, ":]")))
            at = end + 2;
        else
            at = *at == '\\' ? skip_regex_item(at, false) : at + 1;
    return at + (*at != '\0');
}

bool demands_carriage_return(const char *pattern)
{
    for (const char *at = pattern; *at; at = skip_regex_item(at, false))
        if ((*at == '\r' && !is_one_of(at[1], "?*")) ||
            (*at == '\\' && at[1] == 'r' && !is_one_of(at[2], "?*")))
            return true;
    return false;
}

struct name_search {
    struct arena arena;
    const char *at;
    bool extended;
    struct str found;
};

typedef LIST(struct str) group_names;

static bool names_have(const group_names *names, struct str name)
{
    EACH (known, *names)
        if (str_eq(*known, name))
            return true;
    return false;
}

/* Reads what follows a "(", as far as a name or options go. */
static struct str read_opening(struct name_search *search)
{
    const char *at = search->at;
    size_t len = 0;

    if (*at++ != '?')
        return S("");
    for (const char *option = at; is_word(*option) && *at != 'P'; option++)
        search->extended |= *option == 'x';
    at += *at == 'P';
    while (is_one_of(*at, "<'") && is_word(at[len + 1]))
        len++;
    return (struct str){at + 1, len};
}

/* Gives the names that the alternatives up to the next ")" can bind. */
static group_names read_alternatives(struct name_search *search)
{
    group_names all = {0}, sequence = {0};

    while (*search->at && *search->at != ')') {
        const char *next = skip_regex_item(search->at, search->extended);

        sequence.count = *search->at == '|' ? 0 : sequence.count;
        const bool opens = *search->at == '(' && next == search->at + 1;
        search->at = next;
        if (!opens)
            continue;
        const struct str name = read_opening(search);
        group_names inner = read_alternatives(search);
        search->at += *search->at != '\0';
        if (name.len && names_have(&inner, name))
            search->found = name;
        else if (name.len)
            PUSH(&search->arena, inner, name);
        EACH (bound, inner) {
            if (names_have(&sequence, *bound))
                search->found = *bound;
            if (!names_have(&all, *bound))
                PUSH(&search->arena, all, *bound);
            PUSH(&search->arena, sequence, *bound);
        }
    }
    return all;
}

struct str ambiguous_group_name(const char *pattern)
{
    struct name_search search = {.at = pattern, .found = S("")};

    read_alternatives(&search);
    arena_release(&search.arena);
    return search.found;
}

bool group_takes_whole_word(const char *pattern, struct str name)
{
    size_t groups = 0;
    bool whole = false;

    for (const char *at = pattern; (at = strstr(at, "(?<")); at++) {
        const struct str rest = str_of(at + strlen("(?<"));

        if (rest.len > name.len && rest.ptr[name.len] == '>' &&
            str_eq(str_slice(rest, 0, name.len), name)) {
            const struct str before = {pattern, (size_t)(at - pattern)};

            groups++;
            whole = str_ends(before, "\\b") && !str_ends(before, "\\\\b") &&
                    str_starts(str_from(rest, name.len), ">\\w++)");
        }
    }
    return whole && groups == 1 && !strstr(pattern, "(?P<") && !strstr(pattern, "(?'");
}
