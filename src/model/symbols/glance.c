#include "model/symbols/glance.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/words.h"

/* `rest` follows the name. */
static bool goes_on_as_a_use(struct str before, struct str rest)
{
    struct str next;

    if (str_starts(rest, "::"))
        return !str_ends(before, "namespace") && !str_ends(before, "::") &&
               !str_ends(before, "/") && !str_ends(before, "\\");
    /* A macro or an attribute may follow the name of a class or an enumerator. */
    if (*rest.ptr >= 'a' && *rest.ptr <= 'z' && next_word(&rest, &next))
        return !word_among(next, "final alignas") && !str_ends(before, "namespace") &&
               !str_ends(before, "{") && !str_ends(before, ",");
    return is_one_of(*rest.ptr, "*&>.");
}

/* Past the template arguments that start `rest`, if they are plain; or all of it. */
static struct str past_arguments(struct str rest)
{
    size_t depth = 0;

    for (size_t at = 0; at < rest.len && !is_one_of(rest.ptr[at], "(){};=/\"'\\\n"); at++) {
        depth += (size_t)(rest.ptr[at] == '<') - (rest.ptr[at] == '>');
        if (!depth)
            return str_from(rest, at ? at + 1 : 0);
    }
    return rest;
}

/* On one line, since what ends another may be a comment or a directive. */
static struct str without_blanks_at_end(struct str text)
{
    while (text.len && is_blank(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

bool is_mere_use(struct str text, size_t start, size_t end)
{
    const struct str before = without_blanks_at_end(str_slice(text, 0, start));

    if ((start && c_is_name_byte(text.ptr[start - 1]) && start > bom_length(text)) ||
        c_is_name_byte(text.ptr[end]))
        return true;
    if (str_is(str_slice(text, start, end), "operator"))
        return false;
    while (is_blank(text.ptr[end]))
        end++;
    return str_ends(before, "(") || str_ends(before, "<") || str_ends(before, "=") ||
           (str_ends(before, ".") && !str_ends(before, "..")) ||
           (str_ends(before, "->") && !str_ends(before, ") ->") && text.ptr[end] == '(') ||
           str_ends(before, " return") ||
           (text.ptr[end] == '<' ? str_starts(past_arguments(str_from(text, end)), "::")
                                 : goes_on_as_a_use(before, str_from(text, end)));
}

bool may_declare(struct str text, struct str name)
{
    for (size_t at = 0, ahead; (ahead = str_find(str_from(text, at), name)) != NOT_FOUND;
         at += ahead + 1)
        if (!is_mere_use(text, at + ahead, at + ahead + name.len))
            return true;
    return false;
}
