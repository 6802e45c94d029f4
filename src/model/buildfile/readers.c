/* Whether anything in the tree reads a variable of the build, or offers a switch. */
#include "base/regex.h"
#include "model/buildfile/sources.h"
#include "syntax/lex/words.h"

bool may_instruct(struct tree *tree, struct file *file)
{
    static struct regex *_Atomic prose;

    return is_build_file(tree, file) ||
           regex_test(regex_once(&prose, "\\.(?:md|rst|in|ya?ml|toml|cfg|py)$|README[^/]*$"),
                      str_of(file->name));
}

bool is_offered(struct built_files *known, struct str macro)
{
    static struct regex *_Atomic prefix;
    struct str rest = macro;
    const char *verdict = map_get(&known->switches, macro);

    if (verdict)
        return *verdict;
    regex_replace(known->arena, regex_once(&prefix, "^[^_]+_(?:(?:USE|WITH|ENABLE|HAVE|HAS)_)?"),
                  &rest, S(""));
    bool offered = false;
    EACH (file, *tree_files(known->tree))
        offered = offered || (may_instruct(known->tree, *file) &&
                              str_find(text_kept(known, *file), rest) != NOT_FOUND);
    map_put(known->arena, &known->switches, str_copy(known->arena, macro), offered ? "yes" : "");
    return offered;
}

bool is_in_template(struct built_files *known, struct str variable)
{
    EACH (file, *tree_files(known->tree))
        if ((str_ends(str_of((*file)->name), ".in") ||
             str_ends(str_of((*file)->name), ".cmakein")) &&
            kept_text_has(known, *file, variable))
            return true;
    return false;
}

/* As ${LIBS_${kind}} may. A name that is computed as a whole has been passed as a word. */
static bool may_compose(struct str word, struct str name)
{
    static struct regex *_Atomic slot;
    struct regex *composed = regex_once(&slot, "\\$\\{(\\w*)\\$\\{.*?\\}(\\w*)\\}");
    struct regex_match found;

    for (size_t at = 0; regex_find(composed, word, at, &found) == REGEX_MATCH;
         at = found.groups[0].end) {
        const struct str start = regex_group(&found, word, 1), end = regex_group(&found, word, 2);

        if (start.len + end.len && start.len + end.len <= name.len &&
            str_eq(str_slice(name, 0, start.len), start) &&
            str_eq(str_from(name, name.len - end.len), end))
            return true;
    }
    return false;
}

bool may_read_variable(const struct build_file *file, struct str name)
{
    if (variable_named(file, name)->uses.count)
        return true;
    EACH (choice, file->choices)
        if (text_has_word((*choice)->condition, name))
            return true;
    EACH (clause, file->clauses)
        EACH (word, (*clause)->words)
            if (!str_eq((*clause)->name, name) && (text_has_word(text_in(file, word->text), name) ||
                                                   may_compose(text_in(file, word->text), name)))
                return true;
    return false;
}
