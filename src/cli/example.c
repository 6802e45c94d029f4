#include "cli/example.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "base/regex.h"

enum { ERRORS_SHOWN = 3 };

/* The device pass reads host code too, but for what __CUDA_ARCH__ hides. */
static bool needs_host_pass(const struct unit *unit)
{
    EACH (file, unit->reads.list) {
        struct str text;

        if (fs_read(lasting(), (*file)->path, &text) &&
            str_find(text, S("__CUDA_ARCH__")) != NOT_FOUND)
            return true;
    }
    return false;
}

static strings command_for(const struct unit *unit, const struct toolkit *toolkit)
{
    const bool cuda = unit->dialect == DIALECT_CUDA, in_c = unit->dialect == DIALECT_C;
    strings argv = {0};

    PUSH(lasting(), argv, toolkit->nvcc);
    strings_add_all(lasting(), &argv, &toolkit->args);
    strings_add_all(lasting(), &argv, &unit->args);
    PUSH(lasting(), argv, cuda && !needs_host_pass(unit) ? "-fatbin" : "-c");
    if (!cuda)
        PUSH(lasting(), argv, "-Xcompiler=-fsyntax-only");
    else if (toolkit->version >= FAST_COMPILE_SINCE)
        PUSH(lasting(), argv, "-Ofc=max");
    if (in_c)
        PUSH(lasting(), argv, "-Xcompiler=-Werror=implicit-function-declaration");
    const char *rest[] = {"-x",
                          cuda   ? "cu"
                          : in_c ? "c"
                                 : "c++",
                          "-o", "/dev/null", path_join(lasting(), ".", unit->file->name)};
    strings_add_all(lasting(), &argv, &(strings){rest, COUNT(rest), COUNT(rest)});
    return argv;
}

static bool mentions(const struct node *node, struct str text)
{
    if (!node)
        return false;
    EACH (item, *node)
        if (mentions(item, text))
            return true;
    return str_find(str_of(node->text), text) != NOT_FOUND;
}

/* A header that the example included before its fix, and that is not installed; or NULL. */
static const char *absent_header(const struct node *example, struct str output)
{
    static struct regex *_Atomic missing;
    struct regex_match match;

    if (regex_find(regex_once(&missing, "error: (.+): No such file or directory"), output, 0,
                   &match) != REGEX_MATCH)
        return NULL;
    const struct str header = regex_group(&match, output, 1);
    return mentions(node_get(example, "before"), header) ||
                   mentions(node_get(example, "files"), header)
               ? str_cstr(lasting(), header)
               : NULL;
}

static const char *first_errors(struct str output)
{
    struct buf out = {.arena = lasting()};
    unsigned shown = 0;

    for (struct str line; shown < ERRORS_SHOWN && str_next(&output, '\n', &line);)
        if (str_find(line, S("error")) != NOT_FOUND || str_find(line, S("fatal")) != NOT_FOUND) {
            buf_printf(&out, "\n    %.*s", SPAN(line));
            shown++;
        }
    return buf_str(&out).ptr;
}

static enum example_verdict compile_unit(struct job *job, const struct node *example,
                                         const struct unit *unit, struct error *err)
{
    EACH (toolkit, job->build.toolkits) {
        const struct command command = {command_for(unit, toolkit), .folder = job->plan.tree->root,
                                        .timeout = (unsigned)job->options->timeout,
                                        .merges_output = true};
        const struct outcome outcome = process_run(lasting(), &command);

        if (process_succeeded(&outcome))
            continue;
        const char *header = absent_header(example, outcome.out);
        if (header)
            error_set(err, "%s is not installed", header);
        else
            error_set(err, "the result does not compile: %s %s%s", toolkit->nvcc,
                      process_describe(lasting(), &outcome), first_errors(outcome.out));
        return header ? EXAMPLE_SKIPPED : EXAMPLE_FAILS;
    }
    return EXAMPLE_COMPILES;
}

static units units_changed(struct job *job, const strings *changed)
{
    struct tree *tree = job->plan.tree;
    struct map seen = {0};
    units all = {0};

    EACH (path, *changed) {
        struct file *file = tree_file(tree, *path);
        const units readers = file_language(tree, file) == LANGUAGE_CUDA
                                  ? units_reading(&job->build, file)
                                  : (units){0};

        EACH (unit, readers)
            if (map_add(lasting(), &seen, file_key((*unit)->file)))
                PUSH(lasting(), all, *unit);
    }
    return all;
}

enum example_verdict compile_example(struct job *job, const struct node *example,
                                     const strings *changed, struct error *err)
{
    const units all = units_changed(job, changed);
    enum example_verdict verdict = EXAMPLE_HAS_NO_SOURCE;
    bool compiles = true;

    if (!node_bool(node_get(example, "compiles"), &compiles, err))
        return EXAMPLE_FAILS;
    if (all.count && (!compiles || job->plan.findings.count)) {
        error_set(err, "%s", compiles ? "a finding is left" : "it says that it does not compile");
        return EXAMPLE_SKIPPED;
    }
    EACH (unit, all)
        if ((verdict = compile_unit(job, example, *unit, err)) != EXAMPLE_COMPILES)
            break;
    return verdict;
}
