/* Which occurrences of the old name are the symbol. libclang decides where it has resolved one, and
 * the index where all that the name can mean agrees. */
#include "fix/edits/fit.h"
#include "fix/rename/occurrences.h"
#include "match/written.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

struct votes {
    bool yes, no, unknown;
};

struct deciding {
    struct occurrences *all;
    struct rename_job *job;
    struct map declared;       /* an occurrence that declares the name to its verdict */
    struct votes members, any; /* of all of those */
};

static void vote(struct votes *votes, enum truth truth)
{
    votes->yes |= truth == YES;
    votes->no |= truth == NO;
    votes->unknown |= truth == UNKNOWN;
}

static enum truth outcome(struct votes votes)
{
    return votes.unknown || (votes.yes && votes.no) ? UNKNOWN : votes.yes ? YES : NO;
}

static enum truth undecided(struct occurrence *occurrence, const char *why)
{
    occurrence->doubt = why;
    return UNKNOWN;
}

static bool is_macro_parameter(const struct tokens *tokens, size_t at)
{
    const size_t hash = enclosing_directive(tokens, at);

    if (!hash || !token_is(tokens, hash + 1, "define") || at == hash + 2)
        return false;
    for (size_t i = hash + 3, body = statement_start(tokens, hash + 2); i < body; i++)
        if (str_eq(token_text(tokens, i), token_text(tokens, at)))
            return true;
    return false;
}

/* As in `#ifdef NAME` and `#define NAME`, where only a macro can be meant. */
static bool can_only_be_macro(const struct tokens *tokens, size_t at)
{
    const size_t hash = enclosing_directive(tokens, at);

    return hash && (at == hash + 2 ? !token_is(tokens, hash + 1, "pragma")
                                   : !token_among(tokens, hash + 1, "define pragma"));
}

/* A macro's parameter, a piece of a pasted name, or a label. */
static bool is_no_symbol(const struct tokens *tokens, size_t at)
{
    return is_macro_parameter(tokens, at) || token_among(tokens, at - 1, "## goto") ||
           token_is(tokens, at + 1, "##") ||
           (token_is(tokens, at + 1, ":") && token_among(tokens, at - 1, "; { }") &&
            function_around(tokens, at).body);
}

/* The token that names the macro of which it is a whole argument, or 0. */
static size_t macro_taking(const struct occurrence *occurrence)
{
    const struct tokens *tokens = &occurrence->holder->tokens;
    const size_t callee = callee_taking(tokens, occurrence->at);
    const struct str name = token_text(tokens, callee);

    return callee && (looks_like_macro(name) || index_has_macro(&occurrence->holder->index, name))
               ? callee
               : 0;
}

/* The strings and longer names that hold the name. */
static size_t count_embedded(const struct tokens *tokens, struct range span, struct str name)
{
    size_t count = 0;

    for (size_t at = span.start; at < span.end; at++)
        count += token_text(tokens, at).len > name.len &&
                 str_find(token_text(tokens, at), name) != NOT_FOUND;
    return count;
}

/* A macro may also make a string or another name of its argument, which then changes too. */
static const char *risk_from_macro(struct arena *arena, const struct occurrence *occurrence)
{
    const struct tokens *tokens = &occurrence->holder->tokens;
    const size_t callee = macro_taking(occurrence);
    size_t end;

    if (!callee)
        return NULL;
    EACH (macro, *index_macros(&occurrence->holder->index, token_text(tokens, callee))) {
        const struct str text = str_has((*macro)->body, '#')
                                    ? macro_expand(arena, *macro, tokens, callee, &end)
                                    : (struct str){0};

        if (!text.ptr || str_find((*macro)->body, occurrence->name) != NOT_FOUND)
            continue;
        const struct tokens made = lex(arena, LANGUAGE_CUDA, text);
        if (count_embedded(&made, (struct range){0, (uint32_t)made.count}, occurrence->name) >
            count_embedded(tokens, (struct range){(uint32_t)callee + 1, (uint32_t)end},
                           occurrence->name))
            return format(lasting(), "the string or name that %.*s makes of it",
                          SPAN((*macro)->name));
    }
    return NULL;
}

static bool is_old(const struct rename_job *job, const struct occurrence *occurrence)
{
    return str_is(occurrence->name, job->renaming.old);
}

void choose_questions(struct occurrences *all, struct rename_job *job)
{
    struct file_set together = {.arena = &all->arena};
    const struct holder *last = NULL;
    bool is_declared = false;

    EACH (each, all->list)
        if (is_old(job, *each)) {
            const struct tokens *tokens = &(*each)->holder->tokens;
            const size_t at = (*each)->at;

            job->is_macro |=
                same(job->renaming.symbol, job->renaming.old) && !*job->renaming.parameters &&
                enclosing_directive(tokens, at) == at - 2 && token_is(tokens, at - 1, "define");
            is_declared = is_declared || symbol_declared(*each) ||
                          (!tokens->items[at].in_directive && is_declared_at(tokens, at));
            if ((*each)->holder != last)
                EACH (file, index_related(&(*each)->holder->index)->list)
                    file_set_add(&together, *file);
            last = (*each)->holder;
        }
    if (job->is_macro && !is_declared)
        return;
    EACH (each, all->list)
        if ((is_old(job, *each) || (str_is((*each)->name, job->renaming.new) &&
                                    file_set_has(&together, (*each)->holder->version.file))) &&
            !can_only_be_macro(&(*each)->holder->tokens, (*each)->at))
            (*each)->is_asked = true;
}

static void gather_family(struct occurrences *all, struct rename_job *job)
{
    const referent_list chosen =
        overloads_fitting(&all->arena, &job->named, job->renaming.parameters);
    strings names = {0};

    EACH (referent, chosen) {
        family_add(&job->family, &(*referent)->self);
        job->is_virtual |= (*referent)->is_virtual;
        job->is_linked |= (*referent)->is_linked;
    }
    family_close(&job->family, all);
    if (*job->renaming.parameters)
        EACH (member, job->family.members)
            strings_add_new(&all->arena, &names, (*member)->name);
    EACH (name, names) {
        const referent_list more = referents_named(all, *name);

        EACH (referent, more)
            PUSH(&all->arena, job->overloads, *referent);
    }
}

/* In a template or a macro's body, another use may reach an overload that this parse did not. */
static void vote_for_overloads(const struct rename_job *job, const struct occurrence *occurrence,
                               struct votes *votes)
{
    const struct facts *facts = occurrence->facts;
    bool is_one = false;

    if (!(facts->is_overload_set && job->is_linked) &&
        !(occurrence->holder->tokens.items[occurrence->at].in_directive &&
          !symbol_declared(occurrence)))
        return;
    EACH (overload, job->overloads)
        EACH (referent, facts->referents)
            is_one |= same((*overload)->self.name, referent->self.name);
    EACH (overload, job->overloads)
        if (is_one && may_call(occurrence, *overload))
            vote(votes, family_has(&job->family, &(*overload)->self) ? YES : NO);
}

/* In a template, the arguments of a call may lead to a function that is not among its overloads. */
static bool may_be_found_by_arguments(const struct rename_job *job,
                                      const struct occurrence *occurrence)
{
    bool takes_call = !job->overloads.count;

    EACH (overload, job->overloads)
        takes_call |=
            family_has(&job->family, &(*overload)->self) && may_call(occurrence, *overload);
    return job->is_linked && occurrence->facts->is_overload_set &&
           !occurrence->facts->referents.items->is_member &&
           !is_qualified(&occurrence->holder->tokens, occurrence->at) &&
           !token_is(&occurrence->holder->tokens, occurrence->at - 1, "::") && takes_call;
}

static const char *why_several(const struct rename_job *job, const struct occurrence *occurrence)
{
    const struct index_symbol *symbol = symbol_declared(occurrence);

    if (symbol && symbol->kind == SYMBOL_USING)
        return "it brings in another function too; add a using-declaration for the new name";
    return job->overloads.count ? "it may call this overload or another"
                                : "it stands for another symbol too";
}

static enum truth by_libclang(const struct occurrences *all, const struct rename_job *job,
                              struct occurrence *occurrence)
{
    struct votes votes = {0};

    EACH (referent, occurrence->facts->referents) {
        const bool is_kin = family_has(&job->family, &referent->self);

        if (!is_kin && referent->may_override && job->is_virtual)
            return undecided(occurrence, "its class has a base that is not known, so it may be an "
                                         "override");
        if (is_kin && referent->may_override && symbol_declared(occurrence))
            occurrence->risk = "that it overrides nothing in the base that is not known";
        if (may_call(occurrence, referent))
            vote(&votes, is_kin ? YES : NO);
    }
    vote_for_overloads(job, occurrence, &votes);
    if (!votes.yes && !votes.no)
        return undecided(occurrence, "no function in sight takes these arguments");
    if (votes.yes && votes.no)
        return undecided(occurrence, why_several(job, occurrence));
    if (votes.no && may_be_found_by_arguments(job, occurrence))
        return undecided(occurrence, "a template's arguments decide which function it calls");
    if (votes.yes && !occurrence->risk)
        occurrence->risk = risk_from_overloads(all, job, occurrence);
    return outcome(votes);
}

static enum truth by_declaration(const struct rename_job *job, struct occurrence *occurrence,
                                 const struct index_symbol *symbol)
{
    const char *scope = symbol_path(&occurrence->holder->index, symbol), *old = job->renaming.old;
    const char *name = *scope ? format(job->family.arena, "%s::%s", scope, old) : old;
    const bool is_method = symbol->kind == SYMBOL_FUNCTION && owner_name(symbol).len;

    if (is_method && same(scope, job->renaming.symbol))
        return YES;
    if (same(name, job->renaming.symbol) && *job->renaming.parameters)
        return undecided(occurrence, "libclang did not resolve which overload it declares");
    if (same(name, job->renaming.symbol)) {
        occurrence->risk = is_method ? "for overrides of what libclang did not resolve" : NULL;
        return YES;
    }
    return job->is_virtual && is_method
               ? undecided(occurrence, "libclang did not resolve it, and it may be an override")
               : NO;
}

static enum truth by_macro(struct occurrence *occurrence)
{
    const struct tokens *tokens = &occurrence->holder->tokens;
    const macro_list *macros = index_macros(&occurrence->holder->index, occurrence->name);
    bool may_expand = token_is(tokens, occurrence->at + 1, "(") || macro_taking(occurrence) ||
                      tokens->items[occurrence->at].in_directive;

    if (!macros->count && !tokens->items[occurrence->at].in_directive)
        return undecided(occurrence, "the macro is not in sight here");
    EACH (macro, *macros)
        may_expand |= !(*macro)->is_undef && !(*macro)->parameters.len;
    return may_expand ? YES : NO;
}

static struct str address_key(struct occurrence *const *occurrence)
{
    return (struct str){(const char *)occurrence, sizeof(void *)};
}

static struct votes votes_on(const struct deciding *d, const symbol_list *symbols)
{
    struct votes votes = {0};

    EACH (symbol, *symbols) {
        struct occurrence *declaration = occurrence_at(d->all, (*symbol)->file, (*symbol)->offset);
        const enum truth *verdict = map_get(&d->declared, address_key(&declaration));

        vote(&votes, verdict ? *verdict : UNKNOWN);
    }
    return votes;
}

static enum truth by_index(const struct deciding *d, struct occurrence *occurrence)
{
    const struct tokens *tokens = &occurrence->holder->tokens;
    const struct facts *facts = occurrence->facts;
    const size_t at = occurrence->at;
    const bool is_member = is_member_access(tokens, at), is_plain = !is_qualified(tokens, at);

    if (is_plain && (local_declaration_of(tokens, at) || template_parameter_of(tokens, at)))
        return NO;
    const struct lookup lookup = index_lookup(&occurrence->holder->index, at);
    const bool is_found = !is_member && lookup.found.count && !lookup.is_open;
    const enum truth truth = outcome(is_found    ? votes_on(d, &lookup.found)
                                     : is_member ? d->members
                                                 : d->any);
    if (truth != YES)
        return truth == NO ? NO
                           : undecided(occurrence, "libclang did not resolve it, and the project "
                                                   "has another symbol of this name");
    if (macro_taking(occurrence))
        return undecided(occurrence, "the macro that takes it may not use it as a name");
    if (is_found)
        return YES;
    if ((facts->is_foreign_member && !is_plain) || (facts->is_foreign_name && !is_member))
        return undecided(occurrence,
                         "libclang did not resolve it, and a library has this name too");
    if (is_plain || (facts->reached && !*facts->missing_header))
        return YES;
    if (*facts->missing_header)
        sema_warn_of_header(d->all->plan->sema, facts->missing_header);
    return undecided(occurrence,
                     "libclang did not resolve it, and did not see all that is declared");
}

/* False for what has to wait until the declarations are decided. */
static bool decide_alone(const struct deciding *d, struct occurrence *occurrence,
                         enum truth *verdict)
{
    const struct rename_job *job = d->job;
    const struct tokens *tokens = &occurrence->holder->tokens;
    const struct index_symbol *symbol;

    if (is_no_symbol(tokens, occurrence->at))
        *verdict = NO;
    else if (can_only_be_macro(tokens, occurrence->at))
        *verdict = job->is_macro ? YES : NO;
    else if (occurrence->facts->referents.count)
        *verdict = by_libclang(d->all, job, occurrence);
    else if (job->is_macro)
        *verdict = by_macro(occurrence);
    else if ((symbol = symbol_declared(occurrence)) && symbol->kind != SYMBOL_USING)
        *verdict = by_declaration(job, occurrence, symbol);
    else
        return false;
    return true;
}

static void note_declaration(struct deciding *d, struct occurrence *const *each, enum truth verdict)
{
    const struct index_symbol *symbol = symbol_declared(*each);
    bool is_member = symbol && symbol->scope && symbol->scope->kind == SCOPE_OF_CLASS;
    bool declares = symbol;

    /* The index does not see what a macro declares for its user. */
    EACH (referent, (*each)->facts->referents)
        if (referent->self.offset == (*each)->bytes.start && *referent->self.name) {
            declares = true;
            is_member |= referent->is_member;
        }
    if (!declares)
        return;
    map_put(&d->all->arena, &d->declared, address_key(each),
            arena_copy(&d->all->arena, &verdict, sizeof verdict));
    vote(&d->any, verdict);
    if (is_member)
        vote(&d->members, verdict);
}

static void take_verdict(struct deciding *d, struct occurrence *occurrence, enum truth verdict)
{
    const struct renaming *renaming = &d->job->renaming;

    d->job->is_found |= verdict == YES;
    if (verdict == YES && occurrence->verdict == YES &&
        !same(occurrence->renaming->new, renaming->new))
        occurrence->conflict = format(lasting(), "it would have to become both %s and %s",
                                      occurrence->renaming->new, renaming->new);
    if (verdict == NO || occurrence->verdict == YES)
        return;
    occurrence->verdict = verdict;
    occurrence->renaming = renaming;
    if (verdict == YES && !occurrence->risk && !d->job->is_macro)
        occurrence->risk = risk_from_macro(&d->all->arena, occurrence);
}

void decide_occurrences(struct occurrences *all, struct rename_job *job)
{
    struct deciding d = {.all = all, .job = job};
    LIST(struct occurrence *) waiting = {0};
    enum truth verdict;

    gather_family(all, job);
    EACH (each, all->list) {
        if (!is_old(job, *each))
            continue;
        if (decide_alone(&d, *each, &verdict)) {
            note_declaration(&d, each, verdict);
            take_verdict(&d, *each, verdict);
        } else {
            PUSH(&all->arena, waiting, *each);
        }
    }
    EACH (each, waiting)
        take_verdict(&d, *each, by_index(&d, *each));
}
