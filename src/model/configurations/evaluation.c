/* The project's macros in the conditions of #if. */
#include "model/configurations/evaluation.h"
#include "base/fs.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/words.h"

enum { MACRO_DEPTH_LIMIT = 12, DEFINITION_LIMIT = 32 };

/* The oracle for one condition. */
struct site {
    struct macro_oracle oracle;
    const struct reading *reading;
    struct file *file;
    size_t offset;
    unsigned depth;
};

/* What a macro can be at a site. */
struct possibilities {
    struct value defined, value;
};

static const struct possibilities unknown = {{VALUE_NUMBER, 0, .high = 1}, {.kind = VALUE_OPEN}};

static struct possibilities settled(bool defined)
{
    const struct value value = value_resting(value_number(defined, defined), true);

    return (struct possibilities){value, value};
}

struct conditional_file *conditional_file(struct reach_view *view, struct file *file)
{
    struct index_view *index = view->index;
    struct conditional_file *known = map_get(&view->files, file_key(file));

    if (known)
        return known;
    map_put(index->arena, &view->files, file_key(file),
            known = NEW(index->arena, struct conditional_file));
    known->file = file;
    if (file == index->file)
        known->text = index->tokens->text;
    else if (!file_read(index->tree, file, index->arena, &known->text, &(struct error){0}))
        known->text = fs_padded(index->arena, S(""));
    known->outline = file == index->file && index->is_edited
                         ? outline_of(index->arena, known->text)
                         : file_outline(index->tree, file, &known->text);
    return known;
}

static void add_sure_includes(struct reach_view *view, struct conditional_file *into,
                              struct file *file, const uint32_t *offset)
{
    const struct links *links = graph_links(view->index->tree, file);

    EACH (link, *links) {
        const uint32_t *from = offset ? offset : &link->include->start;

        if (link->target && link->include->reach == UINT32_MAX &&
            !map_get(&into->sure_includes, file_key(link_file(link)))) {
            map_put(view->index->arena, &into->sure_includes, file_key(link_file(link)), from);
            add_sure_includes(view, into, link_file(link), from);
        }
    }
}

static bool is_surely_before(const struct site *site, const struct macro *macro)
{
    struct conditional_file *file = conditional_file(site->reading->view, site->file);

    if (macro->file == site->file)
        return macro->offset < site->offset;
    if (!file->has_sure_includes)
        add_sure_includes(site->reading->view, file, site->file, NULL);
    file->has_sure_includes = true;
    const uint32_t *from = map_get(&file->sure_includes, file_key(macro->file));
    return from && *from < site->offset;
}

static struct value either(struct value a, struct value b)
{
    if (a.kind != VALUE_NUMBER || b.kind != VALUE_NUMBER)
        return value_open(a.assumed || b.assumed);
    return value_resting(value_number(MIN(a.low, b.low), MAX(a.high, b.high)),
                         a.assumed || b.assumed);
}

static struct value value_of_use(const struct site *site, const struct macro *macro,
                                 const struct tokens *tokens, size_t at)
{
    const struct str text = tokens
                                ? macro_expand(site->oracle.arena, macro, tokens, at, &(size_t){0})
                                : (struct str){0};
    struct site inner = *site;

    return text.ptr && ++inner.depth < MACRO_DEPTH_LIMIT ? directive_value(&inner.oracle, text)
                                                         : value_open(false);
}

/* A default under `#ifndef NAME` is the build's to set, unless the configuration decides it. */
static bool is_default(const struct site *site, const struct macro *macro)
{
    const struct conditional_file *file = conditional_file(site->reading->view, macro->file);
    const struct branch *branches = file->outline->branches.items;

    for (int32_t at = branch_at(file->outline, macro->offset); at != NO_BRANCH;
         at = branches[at].parent)
        for (int32_t i = at; i != NO_BRANCH; i = branches[i].previous)
            for (struct str rest = str_slice(file->text, branches[i].condition, branches[i].body),
                            word;
                 next_word(&rest, &word);)
                if (str_eq(word, macro->name))
                    return true;
    return false;
}

/* As in `#ifdef FORCED` `#define NAME FORCED`, which is a default by other means. */
static bool passes_setting_on(const struct site *site, const struct macro *macro)
{
    struct reach_view *view = site->reading->view;
    const struct conditional_file *file = conditional_file(view, macro->file);
    const int32_t at = branch_at(file->outline, macro->offset);

    if (at == NO_BRANCH)
        return false;
    const struct branch *branch = &file->outline->branches.items[at];
    struct str condition = str_slice(file->text, branch->condition, branch->body), word;
    if (branch->kind == BRANCH_IFNDEF || str_has(condition, '!') || !next_word(&condition, &word) ||
        (str_is(word, "defined") && !next_word(&condition, &word)))
        return false;
    return str_eq(word, macro->body) && *word.ptr != '_' && !index_has_macro(view->index, word);
}

/* False when the project has no definition that could count here. `tokens` may be NULL. */
static bool by_definitions(const struct site *site, struct str name, const struct tokens *tokens,
                           size_t at, struct possibilities *result)
{
    const macro_list *all = index_macros(site->reading->view->index, name);
    const bool is_strict = site->reading->certainty == CERTAINTY_SURE;
    bool any = false, live = false, sure = false, resting = false, overridable = false;

    *result = unknown;
    EACH (each, *all) {
        const struct macro *macro = *each;

        if (macro->file == site->file && macro->offset > site->offset)
            continue;
        any = true;
        const struct value read = all->count > DEFINITION_LIMIT
                                      ? value_open(false)
                                      : definition_value(site->reading, macro);
        resting |= read.assumed;
        if (is_false(read))
            continue;
        if (macro->is_undef || all->count > DEFINITION_LIMIT) {
            *result = unknown;
            return true;
        }
        if (!read.assumed && passes_setting_on(site, macro)) {
            overridable = true;
            sure |= is_surely_before(site, macro);
            continue;
        }
        const struct value value = value_of_use(site, macro, tokens, at);
        result->value = live ? either(result->value, value) : value;
        live = true;
        const struct value here = is_true(read) || is_strict || macro->file != site->file
                                      ? read
                                      : definition_value_given(site->reading, macro, site->offset);
        resting |= is_true(here) && here.assumed;
        /* Without its definition, a use with arguments would not compile. */
        sure |=
            (is_true(here) && is_surely_before(site, macro)) || (tokens && macro->parameters.len);
        overridable |= is_default(site, macro);
    }
    resting |= result->value.assumed;
    if (!live && resting && !is_strict)
        *result = settled(false);
    else if (!live || (overridable && (!resting || is_strict)) || (is_strict && !sure))
        *result = unknown;
    else
        *result = (struct possibilities){
            value_resting(value_truth(sure, false), resting),
            value_resting(sure ? result->value : either(result->value, value_number(0, 0)),
                          resting)};
    return any;
}

static bool fits(struct regex *regex, struct str name)
{
    return regex && regex_test(regex, name);
}

/* What the names of a macro tell. */
static bool by_name(const struct reading *reading, struct str name, struct possibilities *result)
{
    const struct configuration *own = reading->configuration;

    *result = settled(fits(own->switches, name));
    if (fits(own->switches, name) || fits(own->lacks, name))
        return true;
    EACH (other, *reading->view->all)
        if (fits(other->switches, name) &&
            (reading->certainty == CERTAINTY_GUESSED || tree_has(reading->view, other)))
            return true;
    return false;
}

const struct configuration *configuration_defining(const struct reach_view *view, struct str name)
{
    EACH (configuration, *view->all)
        EACH (macro, configuration->defines)
            if (str_is(name, *macro))
                return configuration;
    return NULL;
}

static struct possibilities possibilities_of(const struct site *site, struct str name,
                                             const struct tokens *tokens, size_t at)
{
    const struct reading *reading = site->reading;
    const struct assumption *assumed = assumption_about(&reading->configuration->assumed, name);
    struct possibilities result, named;

    if (assumed)
        return (struct possibilities){assumed_defined(assumed, reading->other_pass),
                                      assumed_value(assumed, reading->other_pass)};
    const bool doubts_switches =
        reading->certainty == CERTAINTY_SURE && reading->configuration == reading->view->all->items;
    const struct configuration *definer = configuration_defining(reading->view, name);
    if (definer)
        return doubts_switches ? unknown : settled(definer == reading->configuration);
    EACH (macro, reading->view->pending)
        if (str_is(name, *macro))
            return macro == &LAST(reading->view->pending)
                       ? (struct possibilities){value_number(0, 0), value_number(0, 0)}
                       : unknown;
    const bool defined = reading->view->pending.count < MACRO_DEPTH_LIMIT &&
                         by_definitions(site, name, tokens, at, &result);
    if (defined && result.defined.assumed && !is_doubtful(result.defined))
        return result;
    return !doubts_switches && by_name(reading, name, &named) ? named : defined ? result : unknown;
}

static struct value is_defined(struct macro_oracle *oracle, struct str name)
{
    return possibilities_of((const struct site *)oracle, name, NULL, 0).defined;
}

/* The toolkit's own headers are there for the target. Libraries beside them may be, or not. */
static struct value has_include(const struct site *site, const struct tokens *tokens, size_t at)
{
    static struct regex *_Atomic own;
    const struct reading *reading = site->reading;
    const struct str rest = str_from(tokens->text, tokens->items[at + 1].end);
    struct regex_match path;
    const bool found =
        reading->configuration == reading->view->all->items &&
        reading->certainty != CERTAINTY_SURE &&
        regex_find(regex_once(&own, "\\A\\s*<((?:(?:cub|thrust|nvtx3)/|cuda)[^>]*)>"), rest, 0,
                   &path) == REGEX_MATCH &&
        is_installed_header(reading->view->index->tree,
                            str_cstr(site->oracle.arena, regex_group(&path, rest, 1)), true);

    return found ? settled(true).value : value_open(false);
}

static struct value macro_value(struct macro_oracle *oracle, const struct tokens *tokens, size_t at)
{
    if (token_among(tokens, at, "true false"))
        return value_truth(token_is(tokens, at, "true"), token_is(tokens, at, "false"));
    if (token_is(tokens, at, "__has_include") && token_is(tokens, at + 1, "("))
        return has_include((const struct site *)oracle, tokens, at);
    return possibilities_of((const struct site *)oracle, token_text(tokens, at), tokens, at).value;
}

static struct site site_at(const struct reading *reading, struct file *file, size_t offset)
{
    return (struct site){
        {reading->view->index->arena, is_defined, macro_value}, reading, file, offset, 0};
}

struct value condition_at(const struct reading *reading, struct file *file, struct str condition,
                          size_t offset)
{
    struct site site = site_at(reading, file, offset);

    return directive_value(&site.oracle, condition);
}

struct str verdict_key(const struct reading *reading, const struct file *file, long part)
{
    const strings *pending = &reading->view->pending;
    const uintptr_t parts[] = {(uintptr_t)reading->configuration, file->id, (uintptr_t)part,
                               2 * (uintptr_t)reading->certainty + reading->other_pass,
                               pending->count ? (uintptr_t)LAST(*pending) : 0};

    return str_copy(reading->view->index->arena, (struct str){(const char *)parts, sizeof parts});
}

static bool has_names(struct str condition)
{
    for (size_t at = 0; (at = c_skip_trivia(condition, at)) < condition.len;
         at = MAX(c_skip_number(condition, at), at + 1))
        if (is_word(condition.ptr[at]) && !is_digit(condition.ptr[at]))
            return true;
    return false;
}

/* A constant of the project is a switch that its users turn, so alone it decides nothing. Within
 * the evaluation of a macro it does, which makes `#ifndef NAME` true there. */
static struct value own_condition(const struct reading *reading,
                                  const struct conditional_file *file, const struct branch *branch)
{
    struct site site = site_at(reading, file->file, branch->start);
    const struct value value = branch_value(&site.oracle, file->text, branch);
    const struct str condition = str_slice(file->text, branch->condition, branch->body);
    const strings *pending = &reading->view->pending;

    return value.assumed || branch->kind == BRANCH_ELSE || str_starts(str_trim(condition), "0") ||
                   !has_names(fs_padded(site.oracle.arena, condition)) ||
                   (pending->count && str_find(condition, str_of(LAST(*pending))) != NOT_FOUND)
               ? value
               : value_truth(false, false);
}

/* Whether the compiler passes the branch by, and so tries the next; whether it takes the branch. */
struct branch_verdict {
    struct value passed, taken;
};

static struct branch_verdict verdict_on(const struct reading *reading,
                                        const struct conditional_file *file, int32_t at)
{
    const struct value always = value_number(1, 1);

    if (is_unconditional(file->outline, at))
        return (struct branch_verdict){always, always};
    const struct str key = verdict_key(reading, file->file, at);
    const struct branch_verdict *known = map_get(&reading->view->verdicts, key);
    const struct branch *branch = &file->outline->branches.items[at];
    if (known)
        return *known;
    struct branch_verdict *verdict = NEW(reading->view->index->arena, struct branch_verdict);
    const struct branch_verdict before = verdict_on(
        reading, file, branch->previous != NO_BRANCH ? branch->previous : branch->parent);
    verdict->passed = branch->previous != NO_BRANCH ? before.passed : before.taken;
    const struct value own =
        is_false(verdict->passed) ? always : own_condition(reading, file, branch);
    verdict->taken = value_combine(OP_AND, verdict->passed, own);
    verdict->passed = value_combine(OP_AND, verdict->passed, value_not(own));
    map_put(reading->view->index->arena, &reading->view->verdicts, key, verdict);
    return *verdict;
}

struct value branches_value(const struct reading *reading, struct file *file, size_t offset)
{
    const struct conditional_file *known = conditional_file(reading->view, file);

    return verdict_on(reading, known, branch_at(known->outline, offset)).taken;
}

struct value branches_value_without(const struct reading *reading, struct file *file, size_t offset,
                                    struct str macro)
{
    struct reach_view *view = reading->view;

    PUSH(view->index->arena, view->pending, intern(macro));
    const struct value value = branches_value(reading, file, offset);
    view->pending.count--;
    return value;
}

struct value definition_value(const struct reading *reading, const struct macro *macro)
{
    return branches_value_without(reading, macro->file, macro->offset, macro->name);
}

/* Whether `use` stands under the same `#ifdef` of a compiler's macro, which cannot change. */
static bool is_repeated_around(const struct conditional_file *file, const struct branch *branch,
                               size_t use)
{
    const struct branch *branches = file->outline->branches.items;
    const struct str test = str_trim(str_slice(file->text, branch->keyword, branch->body));

    if (!str_starts(test, "ifdef __"))
        return false;
    for (int32_t at = branch_at(file->outline, use); at != NO_BRANCH; at = branches[at].parent)
        if (str_eq(test, str_trim(str_slice(file->text, branches[at].keyword, branches[at].body))))
            return true;
    return false;
}

struct value definition_value_given(const struct reading *reading, const struct macro *macro,
                                    size_t use)
{
    const struct conditional_file *file = conditional_file(reading->view, macro->file);
    const struct branch *branches = file->outline->branches.items;
    struct value value = value_number(1, 1);

    PUSH(reading->view->index->arena, reading->view->pending, intern(macro->name));
    for (int32_t at = branch_at(file->outline, macro->offset);
         at != NO_BRANCH && !branch_covers(file->outline, at, use); at = branches[at].parent) {
        if (is_repeated_around(file, &branches[at], use))
            continue;
        for (int32_t i = at; i != NO_BRANCH; i = branches[i].previous) {
            const struct value own = own_condition(reading, file, &branches[i]);

            value = value_combine(OP_AND, value, i == at ? own : value_not(own));
        }
    }
    reading->view->pending.count--;
    return value;
}
