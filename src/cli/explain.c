/* cushift explain: why each rule that comes near a line does or does not apply there. */
#include "base/fs.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "match/reach.h"
#include "match/trace.h"

#include <stdlib.h>

struct inquiry {
    struct job *job;
    struct source *source;
    struct range line;
    struct knowledge knowledge;
    struct buf out;
};

/* Takes :NUMBER off the end; 0 when there is none. */
static size_t take_number(struct str *operand)
{
    size_t digits = operand->len;

    while (digits && is_digit(operand->ptr[digits - 1]))
        digits--;
    if (digits < 2 || digits == operand->len || operand->ptr[digits - 1] != ':')
        return 0;
    operand->len = digits - 1;
    return strtoul(operand->ptr + digits, NULL, 10);
}

static bool read_operand(const struct options *options, const char **path, size_t *line,
                         struct error *err)
{
    struct str operand = str_of(options->paths.count == 1 ? *options->paths.items : "");

    operand.len -= str_ends(operand, ":");
    *line = take_number(&operand);
    if (*line && !fs_exists(str_cstr(lasting(), operand))) {
        const size_t before_column = take_number(&operand);

        *line = before_column ? before_column : *line;
    }
    if (!*line)
        return fail(err, "explain takes one FILE:LINE or FILE:LINE:COLUMN, as in src/main.cu:12");
    *path = str_cstr(lasting(), operand);
    return !fs_is_folder(*path) || fail(err, "%s is a folder", *path);
}

static bool open_line(struct inquiry *in, const char *path, size_t number, struct error *err)
{
    struct tree *tree = in->job->plan.tree;
    const char *real = fs_real_path(lasting(), path);
    struct file *file = real ? tree_file(tree, real) : NULL;
    struct str text;
    size_t start = 0;

    if (!file)
        return fail(err, "%s does not exist", path);
    if (!file_read(tree, file, lasting(), &text, err))
        return false;
    for (size_t i = 1; i < number && start < text.len; i++)
        start = line_after(text, start);
    if (start >= text.len)
        return fail(err, "%s has no line %zu", path, number);
    in->source = source_open(lasting(), tree, (struct version){.file = file}, text);
    in->line = (struct range){(uint32_t)start, (uint32_t)line_end(text, start)};
    return true;
}

static void add_heading(struct inquiry *in, const struct rule *rule, size_t offset)
{
    const struct source *source = in->source;
    const struct position at = position_of(&(struct line_counter){.text = source->text}, offset);

    buf_printf(&in->out, "%s:%u:%u: %s: ", file_label(source->tree, source->version.file), at.line,
               at.column, rule->id);
}

static const struct finding *finding_for(const struct inquiry *in, const struct rule *rule,
                                         const struct match *match)
{
    EACH (finding, in->job->plan.findings)
        if ((*finding)->file == in->source->version.file && (*finding)->start == match->start &&
            (*finding)->end == match->end && same((*finding)->rule->id, rule->id))
            return *finding;
    return NULL;
}

static const char *outcome_of(const struct inquiry *in, const struct rule *rule,
                              const struct match *match, bool holds, bool reached, bool proposes)
{
    const struct finding *finding = finding_for(in, rule, match);

    if (finding)
        return format(lasting(), "%s: %s%s%s", status_name(finding->status), finding->message,
                      finding->note ? "; " : "", finding->note ? finding->note : "");
    if (!holds)
        return "does not apply";
    if (!reached)
        return "its conditions hold, but no build is seen to read this place";
    return proposes ? "its conditions hold, but the finding is suppressed, excluded, not required "
                      "or covered by another"
                    : "its fix would change nothing";
}

/* Whether the line holds a word of each choice that the pattern demands. */
static bool has_words_of(const struct inquiry *in, const struct pattern *pattern)
{
    EACH (choice, pattern->words) {
        struct str rest = str_slice(in->source->text, in->line.start, in->line.end);
        bool found = false;

        for (struct str word; !found && next_word(&rest, &word);)
            EACH (wanted, *choice)
                found |= str_eq(word, *wanted);
        if (!found)
            return false;
    }
    return pattern->words.count;
}

static void explain_match(struct inquiry *in, const struct rule *rule, const struct match *match)
{
    const struct finding *proposed;
    struct evaluation e;
    struct trace trace;

    do {
        sema_answer(in->knowledge.sema);
        trace = (struct trace){0};
        e = evaluation_start(lasting(), &in->knowledge, rule->pack, match);
        e.trace = &trace;
        proposed = judge_match(&e, rule, match);
    } while (e.questions.count);
    const bool holds = !rule->finder.where || (*trace.parts.items)->truth != NO;
    /* A shipped rule that tries every call or name has not come near by doing so. */
    if (!holds && rule->shipped && trace_only_compares(&trace) && !has_words_of(in, match->pattern))
        return;
    add_heading(in, rule, match->start);
    if (source_rules_out(in->source, match->start, &rule->pack->assumed)) {
        buf_adds(&in->out, "does not apply: the pack's `assume` rules this #if branch out\n");
        return;
    }
    buf_printf(&in->out, "%s\n",
               outcome_of(in, rule, match, holds,
                          match_reach(&e) != REACH_NEVER && !is_passed_over(&e, rule), proposed));
    EACH (where, trace.parts) {
        size_t number = 0;

        EACH (remedy, rule->remedies)
            number = remedy->where == (*where)->test ? (size_t)(remedy - rule->remedies.items) + 1
                                                     : number;
        if (number)
            buf_printf(&in->out, "  case %zu\n", number);
        trace_describe(&in->out, *where, number ? 2 : 1);
    }
}

static bool explain_rule_here(struct inquiry *in, const struct rule *rule, struct error *err)
{
    const size_t known = in->out.len;
    const struct match *last = NULL;
    matches all = {0};

    if (!finder_applies(&rule->finder, in->source->version.file) ||
        !holds_words_of(in->source, &rule->finder))
        return true;
    if (!rule->awaits && !find_all(in->source, &rule->finder, NULL, &all))
        return fail(err, "rule %s backtracks past the limit", rule->id);
    EACH (match, all) {
        if (match->start > in->line.end || MAX(match->end, match->start + 1) <= in->line.start ||
            (last && last->start == match->start && finding_for(in, rule, last)))
            continue;
        if (!rule_finish(rule, err))
            return false;
        explain_match(in, rule, last = match);
    }
    EACH (pattern, rule->finder.patterns)
        if (in->out.len == known && pattern->kind != PATTERN_REGEX && has_words_of(in, pattern)) {
            add_heading(in, rule, in->line.start);
            buf_printf(&in->out, "does not apply: %s\n",
                       rule->awaits ? "it waits for an error of the build, which --build would run"
                                    : "the line has its words, but no pattern matches");
        }
    return true;
}

static bool explain_line(struct job *job, const char *path, size_t line, struct error *err)
{
    struct sieves sieves = {.lock = PTHREAD_MUTEX_INITIALIZER};
    struct inquiry in = {job, .knowledge = {job->plan.sema, .sieves = &sieves},
                         .out = {.arena = lasting()}};

    plan_build(&job->plan);
    bool ok = open_line(&in, path, line, err);
    EACH (rule, job->rules.rules)
        ok = ok && explain_rule_here(&in, *rule, err);
    knowledge_release(&in.knowledge);
    if (ok && !in.out.len)
        buf_printf(&in.out, "No selected rule comes near %s:%zu.\n", path, line);
    if (ok)
        fputs(text_of_lines(lasting(), buf_str(&in.out)), stdout);
    return ok;
}

enum exit_status command_explain(const struct options *given)
{
    struct options options = *given;
    const char *path;
    struct error err;
    size_t line;

    if (!read_operand(given, &path, &line, &err))
        return exit_with(&err);
    options.command = COMMAND_CHECK;
    options.paths = (strings){&path, 1, 1};
    struct workspace *workspace = workspace_open(&options, NULL, &err);
    if (!workspace)
        return exit_with(&err);
    struct job *job = job_open(workspace, &(struct job_input){0}, &err);
    const enum exit_status status =
        job && explain_line(job, path, line, &err) ? EXIT_CLEAN : exit_with(&err);
    if (job)
        job_release(job);
    workspace_close(workspace);
    return status;
}
