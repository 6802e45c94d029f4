#include "base/path.h"
#include "model/configurations/evaluation.h"
#include "syntax/lex/words.h"
#include "syntax/phrase/syntax.h"

enum { WHOLE_FILE = -2, EVIDENCE = -3, REFUSAL = -4 };

static bool includes_one_of(struct tree *tree, const files *list, struct regex *headers)
{
    struct arena scratch = {0};
    struct map seen = {0};
    bool found = false;

    EACH (file, *list)
        if (!found && file_language(tree, *file) == LANGUAGE_CUDA)
            EACH (include, *file_includes(tree, *file, NULL))
                found = found || (map_add(&scratch, &seen, str_of(include->path)) &&
                                  regex_test(headers, str_of(include->path)));
    arena_release(&scratch);
    return found;
}

bool tree_has(struct reach_view *view, const struct configuration *configuration)
{
    struct tree_evidence *evidence = view->evidence;
    const struct str key = str_of(configuration->name);
    const char *known = map_get(&evidence->by_configuration, key);
    struct tree *tree = view->index->tree;

    if (!known && configuration->headers)
        map_put(evidence->arena, &evidence->by_configuration, key,
                known =
                    includes_one_of(tree, tree_files(tree), configuration->headers) ? "yes" : "");
    return known && *known;
}

bool project_has(struct reach_view *view, const struct configuration *configuration)
{
    if (!configuration->headers || !tree_has(view, configuration))
        return !configuration->headers;
    const struct str key = verdict_key(&(struct reading){view, .configuration = configuration},
                                       view->index->file, EVIDENCE);
    const char *known = map_get(&view->verdicts, key);
    if (!known)
        map_put(view->index->arena, &view->verdicts, key,
                known = includes_one_of(view->index->tree, &index_related(view->index)->list,
                                        configuration->headers)
                            ? "yes"
                            : "");
    return *known;
}

/* The graph knows where an include stood before the fixes, which may have moved or removed it. */
static struct value include_value(const struct reading *reading, struct file *file,
                                  const struct include *include)
{
    const struct index_view *index = reading->view->index;
    struct value value = value_number(0, 0);

    if (file != index->file || !index->is_edited)
        return branches_value(reading, file, include->start);
    const include_list *edited = &conditional_file(reading->view, file)->outline->includes;
    EACH (now, *edited)
        if (same(now->path, include->path))
            value = value_combine(OP_OR, value, branches_value(reading, file, now->start));
    return value;
}

/* Only the macros by which the configurations' compilers are known. A stop for a toolkit's version
 * must hide nothing, since a migration lifts it. */
static bool tests_compilers_alone(const struct reach_view *view, struct str condition)
{
    for (struct str word; next_word(&condition, &word);)
        if (!str_is(word, "defined") && !configuration_defining(view, word))
            return false;
    return true;
}

static bool stops_compiler(const struct reading *reading, struct file *file)
{
    const struct conditional_file *own = conditional_file(reading->view, file);

    EACH (branch, own->outline->branches)
        if (branch->stops && branch->parent == own->outline->guard &&
            tests_compilers_alone(reading->view,
                                  str_slice(own->text, branch->condition, branch->body)) &&
            is_true(branches_value(reading, file, branch->body + 1)))
            return true;
    return false;
}

/* The file, or one that it always includes, stops this compiler with #error. */
static bool refuses_compiler(const struct reading *reading, struct file *file)
{
    struct reach_view *view = reading->view;
    const struct str key = verdict_key(reading, file, REFUSAL);
    const char *known = map_get(&view->verdicts, key);

    if (known)
        return *known;
    map_put(view->index->arena, &view->verdicts, key, "");
    bool refuses = file_may_stop(view->index->tree, file) && stops_compiler(reading, file);
    const struct links *links = graph_links(view->index->tree, file);
    EACH (link, *links)
        refuses =
            refuses || (link->target && !link->target->next && link->include->reach == UINT32_MAX &&
                        refuses_compiler(reading, link_file(link)));
    map_put(view->index->arena, &view->verdicts, key, refuses ? "yes" : "");
    return refuses;
}

/* By its name, by an #error, or because it includes, in a branch that is taken, a header that is
 * not there. */
static bool is_foreign(const struct reading *reading, struct file *file)
{
    const struct configuration *own = reading->configuration;
    struct tree *tree = reading->view->index->tree;

    if (globs_match(&own->never, file->name))
        return true;
    EACH (other, *reading->view->all)
        if (other != own && globs_match(&other->only, file->name))
            return true;
    const struct links *links = graph_links(tree, file);
    EACH (link, *links) {
        const struct str path = str_of(link->include->path);
        bool absent = own->lacks && regex_test(own->lacks, path);

        EACH (other, *reading->view->all)
            absent |= other != own && other->headers && regex_test(other->headers, path);
        if (absent && !link->target && is_true(include_value(reading, file, link->include)))
            return true;
    }
    EACH (other, *reading->view->all)
        if (other->defines.count && tree_has(reading->view, other))
            return refuses_compiler(reading, file);
    return false;
}

/* A header is read where one of its includers includes it; one without any may be read anywhere. */
static bool may_read_file(const struct reading *reading, struct file *file)
{
    struct reach_view *view = reading->view;
    struct tree *tree = view->index->tree;
    const struct str key = verdict_key(reading, file, WHOLE_FILE);
    const char *known = map_get(&view->verdicts, key);

    if (known)
        return *known;
    const bool foreign = is_foreign(reading, file);
    const files *includers =
        foreign || file->dialect != DIALECT_HEADER ? &(files){0} : graph_includers(tree, file);
    bool read = !foreign && !includers->count;
    /* Headers that only include each other may be the project's public ones. */
    map_put(view->index->arena, &view->verdicts, key, "yes");
    EACH (includer, *includers) {
        const struct links *links = graph_links(tree, *includer);

        EACH (link, *links)
            for (const struct link_target *to = link->target; to && !read; to = to->next)
                read = to->file == file &&
                       (link->include->reach == UINT32_MAX ||
                        !is_false(include_value(reading, *includer, link->include))) &&
                       may_read_file(reading, *includer);
        if (read)
            break;
    }
    map_put(view->index->arena, &view->verdicts, key, read ? "yes" : "");
    return read;
}

static bool may_read(struct reading reading, struct file *file, size_t offset)
{
    for (int pass = 0; pass < 2; pass++) {
        reading.other_pass = pass;
        if (!is_false(branches_value(&reading, file, offset)) && may_read_file(&reading, file))
            return true;
    }
    return false;
}

/* As in HIP_OR_CUDA(a, b): only another configuration's definition uses the argument. */
static bool drops_argument(struct reach_view *view, const struct configuration *configuration,
                           size_t name, size_t inner)
{
    const struct tokens *tokens = view->index->tokens;
    const macro_list *macros = index_macros(view->index, token_text(tokens, name));
    bool kept_elsewhere = false, dropped = false;

    EACH (macro, *macros) {
        if ((*macro)->is_undef || macros->count == 1)
            continue;
        const bool used = macro_argument_fate(*macro, tokens, name, inner) != ARGUMENT_DROPPED;
        const bool read =
            may_read((struct reading){view, configuration, .certainty = CERTAINTY_LIKELY},
                     (*macro)->file, (*macro)->offset);
        if (used && read)
            return false;
        kept_elsewhere |= used;
        dropped |= read;
    }
    return kept_elsewhere && dropped;
}

static bool lies_in_dropped_argument(struct reach_view *view,
                                     const struct configuration *configuration, size_t offset)
{
    const struct tokens *tokens = view->index->tokens;
    const size_t inner = tokens->count ? token_at(tokens, offset) : 0;

    for (size_t at = inner; at && (at = tokens->items[at].parent);)
        if (token_is(tokens, at, "(") && looks_like_macro(token_text(tokens, at - 1)) &&
            !token_is(tokens, at - 2 + (at < 2), "define") &&
            drops_argument(view, configuration, at - 1, inner))
            return true;
    return false;
}

enum reach reach_of(struct reach_view *view, const struct configuration *configuration,
                    struct file *file, size_t offset)
{
    if (may_read((struct reading){view, configuration, .certainty = CERTAINTY_GUESSED}, file,
                 offset))
        return file == view->index->file && lies_in_dropped_argument(view, configuration, offset)
                   ? REACH_NEVER
                   : REACH_POSSIBLE;
    return configuration == view->all->items &&
                   may_read((struct reading){view, configuration, .certainty = CERTAINTY_LIKELY},
                            file, offset)
               ? REACH_DOUBTFUL
               : REACH_NEVER;
}

bool pass_may_reach(struct reach_view *view, const struct configuration *configuration,
                    size_t offset, bool other_pass)
{
    return !is_false(
        branches_value(&(struct reading){view, configuration, other_pass, CERTAINTY_LIKELY},
                       view->index->file, offset));
}

strings macros_needed_at(struct reach_view *view, size_t offset)
{
    const struct reading reading = {view, view->all->items, .certainty = CERTAINTY_LIKELY};
    const struct conditional_file *own = conditional_file(view, view->index->file);
    const struct branch *branches = own->outline->branches.items;
    strings needed = {0};

    if (is_false(branches_value(&reading, own->file, offset)))
        return needed;
    for (int32_t around = branch_at(own->outline, offset); around != NO_BRANCH;
         around = branches[around].parent)
        for (int32_t at = around; at != NO_BRANCH; at = branches[at].previous) {
            struct str rest = str_slice(own->text, branches[at].condition, branches[at].body);

            for (struct str name; next_word(&rest, &name);)
                if (!is_digit(*name.ptr) && !str_is(name, "defined") &&
                    is_false(branches_value_without(&reading, own->file, offset, name)))
                    strings_add_new(view->index->arena, &needed, intern(name));
        }
    return needed;
}

bool depends_on_switch(struct reach_view *view, const struct macro *macro, size_t use)
{
    const struct reading reading = {view, view->all->items, .certainty = CERTAINTY_LIKELY};
    const struct value value = macro->file == view->index->file
                                   ? definition_value_given(&reading, macro, use)
                                   : definition_value(&reading, macro);

    return !value.assumed && !is_true(value);
}

bool lacks_name(struct reach_view *view, const struct configuration *configuration, struct str name)
{
    if (!configuration->lacks || !regex_test(configuration->lacks, name))
        return false;
    const macro_list *macros = index_macros(view->index, name);
    const symbol_list *symbols = index_symbols(view->index, name);
    EACH (macro, *macros)
        if (reach_of(view, configuration, (*macro)->file, (*macro)->offset))
            return false;
    EACH (symbol, *symbols)
        if (reach_of(view, configuration, (*symbol)->file, (*symbol)->offset))
            return false;
    return true;
}
