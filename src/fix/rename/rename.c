#include "base/fs.h"
#include "fix/rename/occurrences.h"
#include "syntax/phrase/phrase.h"

/* What keeps the rename from being safe. */
struct concerns {
    size_t count;
    const char *first;
};

/* False unless the text is names joined by "::". `last` gets the last of them. */
static bool is_qualified_name(struct arena *arena, const char *text, const char **last)
{
    const struct tokens tokens = lex(arena, LANGUAGE_CUDA, fs_padded(arena, str_of(text)));

    for (size_t at = 1; at + 1 < tokens.count; at++)
        if (at % 2 ? !is_identifier(&tokens, at) : !token_is(&tokens, at, "::"))
            return false;
    *last = last_name(text).ptr;
    return tokens.count % 2 && !strpbrk(text, " \t\n/\\$");
}

static const char *without_root(const char *name)
{
    return name + (str_starts(str_of(name), "::") ? 2 : 0);
}

bool renaming_parse(struct arena *arena, const char *text, struct renaming *renaming,
                    struct error *err)
{
    const char *equals = strrchr(text, '=');

    if (!equals)
        return fail(err, "--rename takes OLD=NEW, such as acme::Pool::size=bytes");
    const struct str whole = {text, (size_t)(equals - text)};
    const size_t opener = str_has(whole, '(') ? strcspn(text, "(") : whole.len;
    const char *old = without_root(str_cstr(arena, str_trim(str_slice(whole, 0, opener)))),
               *new = without_root(equals + 1);
    renaming->symbol = old;
    renaming->parameters = str_cstr(arena, str_from(whole, opener));
    if (!is_qualified_name(arena, old, &renaming->old) ||
        str_count(whole, '(') != str_count(whole, ')'))
        return fail(err,
                    "--rename: '%.*s' is not a name; write it as in acme::Pool::size or "
                    "'acme::Pool::size(int) const', without template arguments",
                    SPAN(whole));
    if (!is_qualified_name(arena, new, &renaming->new))
        return fail(err, "--rename: '%s' cannot be a name", new);
    if (renaming->new > new && !str_eq((struct str){new, (size_t)(renaming->new - new)},
                                       (struct str){old, (size_t)(renaming->old - old)}))
        return fail(err, "--rename cannot move %s to another scope; write a rule for that", old);
    return !same(renaming->old, renaming->new) || fail(err, "--rename: %s has that name", old);
}

static void note_concern(struct concerns *concerns, const char *what, const char *where)
{
    if (!concerns->count++)
        concerns->first = format(lasting(), "%s at %s", what, where);
}

/* No compiler checks a name that dlsym gets as a string, or a macro that a build file sets. */
static const char *concern_about_mention(const struct plan *plan, const struct rename_job *job,
                                         const struct finding *mention)
{
    const bool in_string = same(mention->rule->id, RENAME_STRING_ID);
    const char *concern = NULL;
    struct arena scratch = {0};
    struct str text;

    if (mention->suppressed || same(mention->rule->id, RENAME_COMMENT_ID) ||
        !(job->is_macro || job->is_linked))
        return NULL;
    if (file_read(plan->tree, mention->file, &scratch, &text, &(struct error){0}) &&
        str_is(str_slice(text, mention->start, mention->end), job->renaming.old)) {
        if (job->is_macro && !in_string)
            concern = "the mention in a build file";
        else if (mention->start && text.ptr[mention->start - 1] == '"' &&
                 text.ptr[mention->end] == '"')
            concern = "the string that names it";
    }
    arena_release(&scratch);
    return concern;
}

static struct concerns gather_concerns(const struct occurrences *all, const rename_jobs *jobs)
{
    struct concerns concerns = {0};

    EACH (each, all->list) {
        const struct occurrence *occurrence = *each;
        const char *what = occurrence->verdict == UNKNOWN ? "the site that is left"
                           : occurrence->verdict == YES   ? occurrence->risk
                                                          : NULL;

        if (what)
            note_concern(&concerns, what, concerns.count ? "" : occurrence_label(all, occurrence));
    }
    EACH (job, *jobs)
        EACH (mention, all->plan->findings) {
            const char *what = concern_about_mention(all->plan, job, *mention);

            if (what)
                note_concern(&concerns, what,
                             format(lasting(), "%s:%u",
                                    file_label(all->plan->tree, (*mention)->file),
                                    (*mention)->from.line));
        }
    return concerns;
}

/* Takes the rule's own findings out. A comment that silences one says that it is not the symbol. */
static void drop_candidates(struct occurrences *all, const struct rule *rule, bool also_mentions)
{
    findings *list = &all->plan->findings;
    size_t kept = 0;

    EACH (finding, *list) {
        struct occurrence *occurrence = occurrence_at(all, (*finding)->file, (*finding)->start);

        if ((*finding)->rule == rule && (*finding)->suppressed && occurrence &&
            occurrence->verdict == UNKNOWN)
            occurrence->verdict = NO;
        if ((*finding)->rule != rule && !also_mentions)
            list->items[kept++] = *finding;
    }
    list->count = kept;
}

static void leave_unwritable_sites(struct occurrences *all)
{
    EACH (each, all->list) {
        const struct holder *holder = (*each)->holder;
        const struct file *file = holder->version.file;

        if ((*each)->verdict != YES || (file->target && !file->outside && !holder->tokens.problem))
            continue;
        (*each)->verdict = UNKNOWN;
        (*each)->doubt = holder->tokens.problem ? "the file cannot be understood"
                                                : "the file is not among those to migrate";
    }
}

static struct finding *add_finding(struct plan *plan, const struct rule *rule,
                                   const struct occurrence *occurrence,
                                   struct line_counter *counter)
{
    struct finding *finding = NEW(lasting(), struct finding);

    if (counter->text.ptr != occurrence->holder->tokens.text.ptr)
        *counter = (struct line_counter){.text = occurrence->holder->tokens.text};
    *finding = (struct finding){rule, occurrence->holder->version.file, occurrence->bytes.start,
                                occurrence->bytes.end, .status = STATUS_MANUAL};
    finding->from = position_of(counter, finding->start);
    finding->to = position_of(counter, finding->end);
    PUSH(lasting(), plan->findings, finding);
    return finding;
}

static void propose(struct finding *finding, const struct renaming *renaming,
                    const struct concerns *concerns)
{
    struct edit edit = {finding->file, finding->start, finding->end, EDIT_REPLACE,
                        .finding = finding};

    PUSH(lasting(), edit.pieces, {.text = str_of(renaming->new)});
    PUSH(lasting(), finding->edits, edit);
    finding->group = "all";
    finding->status = concerns->count ? STATUS_UNSAFE : STATUS_FIXABLE;
    finding->safety = concerns->count ? SAFETY_UNSAFE : SAFETY_SAFE;
    finding->message = intern(str_of(format(
        lasting(), "rename %s%s to %s%s%s%s", renaming->symbol, renaming->parameters, renaming->new,
        concerns->count ? "; check " : "", concerns->count ? concerns->first : "",
        concerns->count > 1 ? format(lasting(), ", and %zu more", concerns->count - 1) : "")));
}

static void report_sites(struct occurrences *all, const struct rule *rule, const rename_jobs *jobs)
{
    struct line_counter counter = {0};

    drop_candidates(all, rule, false);
    leave_unwritable_sites(all);
    const struct concerns concerns = gather_concerns(all, jobs);
    EACH (each, all->list) {
        const struct occurrence *occurrence = *each;

        if (occurrence->verdict == NO)
            continue;
        struct finding *finding = add_finding(all->plan, rule, occurrence, &counter);
        if (occurrence->verdict == YES) {
            propose(finding, occurrence->renaming, &concerns);
            finding->note =
                occurrence->risk ? format(lasting(), "check %s", occurrence->risk) : NULL;
        } else {
            finding->message =
                format(lasting(), "if this is %s%s, rename it to %s", occurrence->renaming->symbol,
                       occurrence->renaming->parameters, occurrence->renaming->new);
            finding->note = occurrence->doubt;
        }
    }
}

static bool report_conflicts(struct occurrences *all, const struct rule *rule)
{
    struct line_counter counter = {0};
    bool any = false;

    EACH (each, all->list) {
        if (!(*each)->conflict)
            continue;
        if (!any)
            drop_candidates(all, rule, true);
        add_finding(all->plan, rule, *each, &counter)->message =
            format(lasting(), "nothing is renamed, since %s", (*each)->conflict);
        any = true;
    }
    return any;
}

/* A second run finds the new name in the place of the old, and has nothing to do. */
static void explain_absence(const struct occurrences *all, const struct renaming *renaming)
{
    strings others = {0};
    bool is_done = false;

    EACH (each, all->list) {
        const struct index_symbol *symbol = symbol_declared(*each);
        const struct tokens *tokens = &(*each)->holder->tokens;
        const char *scope = symbol ? symbol_path(&(*each)->holder->index, symbol) : "";
        const char *name = format(lasting(), "%s%s%s", scope, *scope ? "::" : "", renaming->old);

        if (str_is((*each)->name, renaming->new))
            is_done |=
                (symbol || token_is(tokens, (*each)->at - 1, "define")) &&
                (same(name, renaming->symbol) || (symbol && symbol->kind == SYMBOL_ENUMERATOR));
        else if (symbol && str_is((*each)->name, renaming->old))
            strings_add_new(lasting(), &others, name);
    }
    if (str_ends(str_of(renaming->symbol),
                 format(lasting(), "%s::%s", renaming->old, renaming->old)) &&
        strings_have(&others, renaming->symbol))
        complain("--rename: a constructor has the name of its class; rename the class");
    else if (*renaming->parameters && strings_have(&others, renaming->symbol))
        complain("--rename: libclang did not resolve %s, so its overloads cannot be told apart",
                 renaming->symbol);
    else if (is_done)
        notice("%s is called %s already", renaming->symbol, renaming->new);
    else
        complain("--rename: the project declares no %s%s%s", renaming->symbol,
                 others.count ? "; it has " : "", strings_join(lasting(), &others, ", "));
}

/* False, with the reason told, unless the parameter list fits exactly one overload. */
static bool has_its_overload(struct occurrences *all, const struct rename_job *job)
{
    struct arena *arena = &all->arena;
    const struct renaming *r = &job->renaming;
    const referent_list fitting = overloads_fitting(arena, &job->named, r->parameters);
    const strings labels = overload_labels(arena, fitting.count ? &fitting : &job->named);

    if (!*r->parameters || !job->named.count || (fitting.count && labels.count == 1))
        return true;
    const referent_list renamed = referents_named(
        all, format(arena, "%.*s%s", (int)(strlen(r->symbol) - strlen(r->old)), r->symbol, r->new));
    if (!fitting.count && overloads_fitting(arena, &renamed, r->parameters).count)
        notice("%s%s is called %s already", r->symbol, r->parameters, r->new);
    else if (!labels.count)
        complain("--rename: %s is no function, so it takes no parameter list", r->symbol);
    else
        complain("--rename: %s%s fits %s of these: %s", r->symbol, r->parameters,
                 fitting.count ? "more than one" : "none", strings_join(arena, &labels, ", "));
    return false;
}

static void count_overloads(struct arena *arena, const struct rename_job *job)
{
    const strings labels = overload_labels(arena, &job->named);

    if (!*job->renaming.parameters && labels.count > 1)
        notice(
            "the rename takes all %zu overloads of %s; to take one, name it as in --rename '%s=%s'",
            labels.count, job->renaming.symbol, *labels.items, job->renaming.new);
}

void plan_renames(struct plan *plan)
{
    const struct rule *rule = plan_rule(plan, RENAME_SYMBOL_ID);
    struct occurrences all = {.plan = plan};
    rename_jobs jobs = {0};
    strings names = {0};

    if (!rule || !plan->renames.count)
        return;
    EACH (text, plan->renames) {
        PUSH(lasting(), jobs, {.family = {&all.arena}});
        renaming_parse(lasting(), *text, &LAST(jobs).renaming, &(struct error){0});
        PUSH(&all.arena, names, LAST(jobs).renaming.old);
        PUSH(&all.arena, names, LAST(jobs).renaming.new);
    }
    occurrences_find(&all, &names);
    EACH (job, jobs)
        choose_questions(&all, job);
    occurrences_resolve(&all);
    bool can_rename = !plan->sema->failed;
    EACH (job, jobs) {
        job->named = referents_named(&all, job->renaming.symbol);
        if (has_its_overload(&all, job)) {
            decide_occurrences(&all, job);
            count_overloads(&all.arena, job);
            if (!job->is_found)
                explain_absence(&all, &job->renaming);
        }
        can_rename &= job->is_found;
    }
    if (can_rename)
        find_conflicts(&all, &jobs);
    if (!can_rename)
        drop_candidates(&all, rule, true);
    else if (!report_conflicts(&all, rule))
        report_sites(&all, rule, &jobs);
    findings_sort(&plan->findings);
    arena_release(&all.arena);
}
