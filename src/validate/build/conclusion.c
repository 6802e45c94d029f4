/* What the last attempt comes to: findings for its errors, and the files that it left unread. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/text.h"
#include "project/graph.h"
#include "project/origin.h"
#include "validate/build/attempt.h"
#include "validate/build/sources.h"
#include "validate/comparison/comparison.h"

static const struct rule *build_error_rule(void)
{
    static const struct pack_source source = {.name = "cushift", .doc = ""};
    static const struct pack pack = {.source = &source};
    static const struct rule rule = {
        BUILD_ERROR_RULE,
        "The project's build has an error that no rule fixes",
        "The build was run in a copy of the tree, with the fixes made, and still gave this error.",
        &pack,
        .required = true,
        .order = SIZE_MAX};

    return &rule;
}

struct concluding {
    const struct builder *builder;
    struct plan *plan;
    struct build_result *result;
    struct map causes; /* a message to its place among the result's, from 1 */
    struct map told, line_starts;
    struct arena texts;
};

/* The error's own file if that is in the tree, or else that of the command or the build. */
static struct file *file_for(const struct concluding *c, const struct build_error *error)
{
    struct tree *tree = c->plan->tree;
    const char *choices[] = {error->at.original_path,
                             error->sources.count ? error->sources.items[0] : NULL,
                             error->build_files.count ? error->build_files.items[0] : NULL,
                             c->builder->builds.items[0].file};

    for (size_t i = 0; i < COUNT(choices); i++)
        if (choices[i] && *choices[i] && path_below(tree->root, choices[i]) &&
            fs_is_file(choices[i]))
            return tree_file(tree, choices[i]);
    return tree_file(tree, tree->root);
}

static const ranges *lines_of(struct concluding *c, struct file *file, struct str *text)
{
    struct lined_text {
        struct str text;
        ranges lines;
    } *known = map_get(&c->line_starts, file_key(file));

    if (!known) {
        map_put(&c->texts, &c->line_starts, file_key(file),
                known = NEW(&c->texts, struct lined_text));
        if (!file_read(c->plan->tree, file, &c->texts, &known->text, &(struct error){0}))
            known->text = S("");
        for (size_t at = 0; !known->lines.count || at < known->text.len;
             at = line_after(known->text, at))
            PUSH(&c->texts, known->lines, {(uint32_t)at, (uint32_t)line_end(known->text, at)});
    }
    *text = known->text;
    return &known->lines;
}

/* Line 0 stands for the file as a whole. */
static void mark_line(struct concluding *c, struct finding *finding, unsigned line)
{
    struct str text;
    const ranges *lines = lines_of(c, finding->file, &text);
    const unsigned number = MAX(MIN(line, (unsigned)lines->count), 1U);
    const struct range range = lines->items[number - 1];

    finding->start = range.start + (uint32_t)line_indent(text, range.start).len;
    finding->end = line ? MAX(range.end, finding->start) : finding->start;
    finding->from = (struct position){number, finding->start - range.start + 1};
    finding->to = (struct position){number, finding->end - range.start + 1};
}

/* A header that a rule reports is gone from the toolkit, and cannot be installed. */
static bool is_reported_by_rule(const struct plan *plan, const struct finding *line)
{
    EACH (other, plan->findings)
        if ((*other)->file == line->file && (*other)->rule != line->rule &&
            (*other)->status == STATUS_MANUAL && (*other)->start >= line->start &&
            (*other)->start < line->end)
            return true;
    return false;
}

static bool some_build_file_has(struct concluding *c, const char *spelling)
{
    struct regex *regex = regex_new(spelling);
    struct str text;

    EACH (file, *tree_files(c->plan->tree))
        if (((*file)->language == LANGUAGE_MAKE || (*file)->language == LANGUAGE_CMAKE) &&
            lines_of(c, *file, &text) && regex_test(regex, text))
            return true;
    return false;
}

/* A path that leaves its folder, or a library that a build file makes. */
static bool is_part_of_project(struct concluding *c, const char *missing)
{
    if (!str_starts(str_of(missing), "-l"))
        return str_starts(str_of(missing), "../");
    const char *name = regex_quote(lasting(), str_of(missing + strlen("-l")));

    return some_build_file_has(
        c,
        format(lasting(),
               "^(?:\\w+[ \\t]*:?=[ \\t]*(?:\\./)?lib%s\\.(?:so|a)\\s*$|\\S*\\blib%s\\.(?:so|a)[ "
               "\\t]*:|\\s*\\w*(?i:add_library)\\s*\\(\\s*%s\\s(?![^)]*\\bIMPORTED\\b))",
               name, name, name));
}

/* Where the variable for a compiler is empty, Make runs the first option, without its dash. */
static bool is_option(struct concluding *c, const char *program)
{
    return (is_one_of(*program, "IL") && is_one_of(program[1], "/.")) ||
           some_build_file_has(
               c, format(lasting(), "[\\s=]-%s(?!\\S)", regex_quote(lasting(), str_of(program))));
}

/* What the user can get in order to have the file or library that the error names; or "". */
static const char *dependency_for(struct concluding *c, const struct build_error *error,
                                  const struct finding *finding)
{
    const char *missing = error->missing, *root = c->plan->tree->root;

    if (!*missing || (error->from == FROM_COMPILER && is_reported_by_rule(c->plan, finding)) ||
        word_among(str_of(missing), "windows.h Windows.h direct.h conio.h tchar.h winsock2.h"))
        return "";
    const char *beside =
        path_resolve(&c->texts, path_folder(&c->texts, finding->file->path), missing);
    const char *submodule = absent_submodule_of(&c->texts, beside);
    if (!submodule)
        submodule = absent_submodule_of(&c->texts, path_resolve(&c->texts, root, missing));
    if (submodule)
        return format(lasting(), "the submodule %s", path_relative(&c->texts, root, submodule));
    if (is_part_of_project(c, missing) || (error->from != FROM_COMPILER && is_option(c, missing)))
        return "";
    return missing;
}

static struct finding *finding_for(struct concluding *c, struct build_error *error)
{
    struct finding *finding = NEW(lasting(), struct finding);

    *finding = (struct finding){build_error_rule(), file_for(c, error), .message = error->message,
                                .status = STATUS_MANUAL};
    const bool is_elsewhere = !same(finding->file->path, error->at.original_path);
    mark_line(c, finding, is_elsewhere ? 0 : error->at.first_line);
    error->missing = dependency_for(c, error, finding);
    if (*error->missing)
        finding->message =
            format(lasting(), "missing dependency: %s (%s)", error->missing, error->message);
    if (is_elsewhere && *error->at.path)
        finding->note = format(lasting(), "at %s:%u", error->at.path, error->at.line);
    else if (error->from != FROM_COMPILER && *error->notes)
        finding->note = error->notes;
    return finding;
}

static void add_error(struct concluding *c, struct build_error error)
{
    struct finding *finding = finding_for(c, &error);
    const size_t *place = map_get(&c->causes, str_of(finding->message));

    if (!place) {
        PUSH(lasting(), c->result->causes, {finding->message, .missing = error.missing});
        map_put(&c->texts, &c->causes, str_of(finding->message),
                place = arena_copy(&c->texts, &c->result->causes.count, sizeof *place));
    }
    if (map_add(
            &c->texts, &c->told,
            str_of(format(&c->texts, "%zu %zu %u", *place, finding->file->id, finding->start)))) {
        PUSH(lasting(), c->result->causes.items[*place - 1].findings, finding);
        PUSH(lasting(), c->plan->findings, finding);
    }
}

static int compare_causes(const void *a, const void *b)
{
    const struct build_cause *x = a, *y = b;

    return x->findings.count != y->findings.count ? ORDER(y->findings.count, x->findings.count)
                                                  : strcmp(x->message, y->message);
}

bool was_read(const struct attempt *attempt, const struct file *file)
{
    return map_get(&attempt->reads, str_of(file->path)) ||
           (attempt->reads_unseen && file->language == LANGUAGE_STARLARK);
}

bool is_left_unread(const struct attempt *attempt, const struct file *file)
{
    return attempt->finishes && attempt->step_of.count && !was_read(attempt, file);
}

/* An error settles what another rule could only report, and the other way round. */
static bool is_superseded(const struct plan *plan, const bool *selection,
                          const struct finding *finding)
{
    const struct change *change = plan_change(plan, finding->file);

    if (change && finding->status == STATUS_MANUAL)
        EACH (edit, change->edits) {
            const struct finding *other = (*edit)->finding;

            if (other && selection[(*edit)->fix->id] &&
                (other->rule->awaits || finding->rule->awaits) && (*edit)->start < finding->end &&
                finding->start < (*edit)->end)
                return true;
        }
    return false;
}

/* A rule could not tell whether an option reaches the compiler, which has since taken it. */
static bool is_settled(const struct builder *builder, const struct finding *finding)
{
    const struct attempt *after = builder->after;

    return after->finishes && after->cuda.count && !builder->judges_with_other_toolkit &&
           finding->status == STATUS_MANUAL && finding->note && finding->rule->flag_changes.count &&
           was_read(after, finding->file);
}

static void drop_superseded(struct plan *plan)
{
    const bool *selection = plan_selection(plan, lasting());
    size_t kept = 0;

    EACH (finding, plan->findings)
        if (!is_superseded(plan, selection, *finding))
            plan->findings.items[kept++] = *finding;
    plan->findings.count = kept;
}

/* The copy was built from clean. In the tree, Make may take the old products for up to date. */
static void warn_of_old_products(const struct builder *builder, const struct tree *tree)
{
    strings old = {0}, borrowed = {0};
    struct map made = {0};

    EACH (step, builder->after->steps)
        EACH (path, (*step)->call.products)
            if (map_add(lasting(), &made, str_of(*path)) && (*step)->entries.count &&
                path_below(tree->root, *path) && fs_is_file(*path))
                PUSH(lasting(), old, path_relative(lasting(), tree->cwd, *path));
    EACH (path, builder->after->read_list) {
        const struct scratch_entry *entry = layout_entry(&builder->layout, *path);

        if (entry && entry->placement == PLACE_OLD_COPY && !map_get(&made, str_of(*path)) &&
            is_machine_code(*path))
            PUSH(lasting(), borrowed, path_relative(lasting(), tree->cwd, *path));
    }
    if (old.count && builder->after->finishes && !builder->before->finishes)
        warning(
            "the tree holds %zu product%s of an earlier build, such as %s; the build finishes from "
            "clean, so clean yours first",
            old.count, plural(old.count), old.items[0]);
    if (borrowed.count && builder->after->finishes && !builder->settings.quiet)
        notice("the build uses %zu binary file%s that no compiler of it made, such as %s",
               borrowed.count, plural(borrowed.count), borrowed.items[0]);
}

/* One that a .cpp file includes stands for that unit, if it is compiled as CUDA. */
static bool is_part_of_a_unit(struct tree *tree, struct file *file, bool is_compiled)
{
    EACH (includer, *graph_includers(tree, file))
        if (!is_compiled || (*includer)->dialect == DIALECT_CUDA)
            return true;
    return false;
}

static struct build_reach units_reached(const struct builder *builder, const struct plan *plan)
{
    struct tree *tree = plan->tree;
    const struct attempt *after = builder->after;
    struct build_reach reach = {0};

    EACH (path, builder->cuda_units) {
        struct file *file = tree_file(tree, *path);
        const struct change *change = plan_change(plan, file);
        const char *built = change && change->move && !change->move->fix->withdrawn
                                ? change->move->to->file->path
                                : *path;
        const bool is_compiled = map_get(&after->cuda, str_of(built));

        if (!step_for(after, built) && is_part_of_a_unit(tree, file, is_compiled))
            continue;
        reach.total++;
        reach.compiled += is_compiled;
        if (!is_compiled)
            PUSH(lasting(), reach.missed, file_label(tree, file));
    }
    return reach;
}

static void add_verdicts(struct concluding *c)
{
    const struct build_result *result = c->result;
    const struct attempt *after = c->builder->after;
    const struct comparison_result *comparison = result->comparison;

    if (after->finishes && build_misses_cuda(result)) {
        const char *message =
            format(lasting(), "the build compiles none of the tree's %zu CUDA unit%s",
                   result->reach.total, plural(result->reach.total));

        warning("%s, such as %s", message, result->reach.missed.items[0]);
        add_error(c, build_error_saying(message, "name the command that does with --verify-cmd"));
    }
    if (after->finishes && c->builder->bypassed &&
        is_minor_part(result->reach.compiled, result->reach.total))
        add_error(c, build_error_saying(
                         c->builder->bypassed,
                         "the goal that finishes compiles less than half of the CUDA units; "
                         "name it with --verify-cmd if it is all that you need"));
    if (after->tests == TESTS_FAIL)
        add_error(c, build_error_saying("the tests fail, and no edit was found to be the cause",
                                        after->test_problem));
    if (comparison && comparison->outcome != COMPARISON_SAME && after->finishes)
        add_error(c,
                  build_error_saying(comparison->outcome == COMPARISON_DIFFERENT
                                         ? "the results differ from those of the old program"
                                         : "the comparison with the old program gives no verdict",
                                     comparison->detail));
    if (after->no_driver)
        warning("%s was built, but could not be imported here, since there is no GPU driver",
                after->no_driver);
}

void builder_conclude(const struct builder *builder, struct plan *plan, struct build_result *result)
{
    const struct attempt *after = builder->after;
    struct concluding c = {builder, plan, .result = result};

    *result = (struct build_result){.finished_before = builder->before->finishes,
                                    .finishes = after->finishes,
                                    .stands_for_units =
                                        after->step_of.count && !builder->judges_with_other_toolkit,
                                    .test_command = builder->settings.test_command,
                                    .tests = after->tests,
                                    .reach = units_reached(builder, plan)};
    EACH (build, builder->builds)
        PUSH(lasting(), result->commands, build->command);
    result->command = strings_join(lasting(), &result->commands, "; ");
    if (builder->settings.compare_command)
        result->comparison = comparison_conclude(builder, lasting());
    warn_of_old_products(builder, plan->tree);
    drop_superseded(plan);
    EACH (finding, plan->findings) {
        (*finding)->unread = is_left_unread(after, (*finding)->file);
        (*finding)->warning |= is_settled(builder, *finding);
    }
    EACH (error, after->errors) {
        struct build_error shown = *error;

        /* With nothing else to go by, the status of the whole says most. */
        if (after->errors.count == 1 && error->stage == STAGE_RECIPE && after->ending)
            shown.message = after->ending;
        add_error(&c, shown);
    }
    add_verdicts(&c);
    SORT(result->causes, compare_causes);
    findings_sort(&plan->findings);
    arena_release(&c.texts);
}
