#include "model/gpus/list.h"
#include "base/regex.h"
#include "model/buildfile/toolkit.h"

#include <limits.h>

struct decision {
    struct project *project;
    struct arch_list *list;
    long toolkit;
    unsigned oldest;
    codes built;     /* by the entries that have been decided */
    gpu_set covered; /* by those, and by what others are trusted to keep */
    bool picks;      /* nothing in the list names a GPU that the toolkit supports */
};

bool can_add_ptx(const struct project *project)
{
    static struct regex *_Atomic option;

    EACH (file, project->files)
        if (regex_test(regex_once(&option, "(?<![\\w-])--?(?:cubin|ptx|optix-ir)(?![\\w-])"),
                       (*file)->text))
            return false;
    return !is_autoconf(project->files.items[0]);
}

static bool can_go(const struct entry *entry)
{
    const struct item *item = &entry->item;

    return entry->removal.end ||
           (entry->form != FORM_VIRTUAL && entry->spelling.notation != NOTATION_ARCH &&
            first_appended(item->clause) == item->word &&
            item->value_word == &LAST(item->value_clause->words) &&
            lone_if_around(item->clause->choice, (struct range){item->clause->statement.start,
                                                                item->value_clause->statement.end})
                .end);
}

static unsigned kinds_built(const struct decision *d, struct code like)
{
    unsigned kinds = 0;

    EACH (code, d->built)
        kinds |= code->number == like.number && code->variant == like.variant ? code->kinds : 0;
    return kinds;
}

/* LTO IR is no code that a GPU runs, and does not stand in for any. */
static void note_built(struct decision *d, struct code code)
{
    PUSH(d->project->arena, d->built, code);
    code.kinds &= ~(unsigned)CODE_LTO;
    d->covered |= gpus_running(code);
}

static void keep(struct decision *d, struct member *member, struct code code)
{
    if (!code.kinds)
        return;
    note_built(d, code);
    EACH (known, member->kept)
        if (known->number == code.number && known->variant == code.variant) {
            known->kinds |= code.kinds;
            return;
        }
    PUSH(d->project->arena, member->kept, code);
}

/* A GPU that only got a new number is not. */
static bool is_dropped(const struct decision *d, const struct code *code)
{
    return toolkit_refuses(d->toolkit, code->number) && !renamed_in(d->toolkit, code->number);
}

/* The kinds of the member's dropped codes, and in `ran` the supported GPUs that ran those. */
static unsigned dropped_kinds(const struct decision *d, const struct member *member, gpu_set *ran)
{
    unsigned kinds = 0;

    *ran = 0;
    EACH (code, member->entry.spelling.codes)
        if (is_dropped(d, code)) {
            kinds |= code->kinds;
            *ran |= gpus_running(*code) & gpus_of_toolkit(d->toolkit);
        }
    return kinds;
}

static void decide(struct decision *d, struct member *member)
{
    const struct arch_text *spelling = &member->entry.spelling;
    const bool stays = !can_go(&member->entry);
    const struct code oldest = {.number = d->oldest};
    gpu_set ran;
    const unsigned kinds = dropped_kinds(d, member, &ran),
                   missing = kinds & ~kinds_built(d, oldest);

    member->changes = true;
    if (stays && kinds)
        keep(d, member, (struct code){d->oldest, .kinds = kinds});
    else if (missing && (d->picks || ran & ~d->covered || missing & CODE_LTO))
        keep(d, member,
             (struct code){d->oldest, .kinds = can_choose_kinds(spelling) ? missing : kinds});
    EACH (code, spelling->codes) {
        struct code same = {successor_in(d->toolkit, code->number), code->variant, code->kinds};

        if (is_dropped(d, code))
            continue;
        if (stays || same.kinds & ~kinds_built(d, same))
            keep(d, member, same);
    }
}

static bool is_accepted(const struct decision *d, const struct entry *entry)
{
    EACH (code, entry->spelling.codes)
        if (!is_dropped(d, code))
            return true;
    return false;
}

/* As in `ifdef OLD ... endif`, `ifdef NEW ... endif`: what one switch adds is not the whole list.
 */
static bool is_one_of_several_additions(const struct decision *d, const struct clause *clause)
{
    struct entry entry;

    if (!clause->choice || !first_appended(clause))
        return false;
    EACH (other, variable_named(clause->file, clause->name)->changes) {
        if (!assigns(*other) || is_dead(d->project, (*other)->choice) ||
            ((*other)->choice && (*other)->choice->parent == clause->choice->parent &&
             ((*other)->choice->previous || (*other)->choice->next) &&
             (clause->choice->previous || clause->choice->next)))
            continue;
        EACH (word, (*other)->words)
            if (entry_at(d->project, *other, word, &entry) && is_accepted(d, &entry))
                return true;
    }
    return false;
}

/* 70-real and 70-virtual are better written 70. */
static void merge_numbers(struct arch_list *list)
{
    EACH (member, list->members) {
        if (!member->changes || member->kept.count != 1 ||
            !can_choose_kinds(&member->entry.spelling) ||
            member->entry.spelling.notation > NOTATION_TORCH || !member->entry.removal.end ||
            member->entry.definition)
            continue;
        EACH (other, list->members)
            if (other != member && other->kept.count == 1 && member->kept.count &&
                !other->entry.definition && other->entry.item.clause == member->entry.item.clause &&
                other->entry.spelling.notation == member->entry.spelling.notation &&
                other->kept.items->number == member->kept.items->number &&
                !other->kept.items->variant) {
                other->kept.items->kinds |= member->kept.items->kinds;
                other->changes = true;
                member->kept.count = 0;
            }
    }
}

static void add_ptx(struct decision *d)
{
    const unsigned kinds = kinds_built(d, (struct code){.number = d->oldest});
    struct member *last = NULL;

    EACH (member, d->list->members)
        last = member->changes && member->kept.count ? member : last;
    if (!last || kinds != CODE_BINARY)
        return;
    if (can_choose_kinds(&last->entry.spelling) &&
        (last->entry.spelling.notation < NOTATION_ARCH || can_add_ptx(d->project)))
        last->kept.items->kinds |= CODE_PTX;
    else
        d->list->lacks_ptx = last;
}

/* What an independent entry becomes in its own list. Variables may hold each other. */
static void note_own_decision(struct decision *d, const struct item *item)
{
    enum { NESTING_LIMIT = 2 };

    if (d->project->depth++ < NESTING_LIMIT) {
        const struct member *own = member_at(d->project, item->clause, item->word);

        for (size_t i = 0; own && i < own->kept.count; i++)
            note_built(d, own->kept.items[i]);
    }
    d->project->depth--;
}

/* What is accepted counts as it is. An independent entry keeps its own GPUs, and picks first. */
static void note_others(struct decision *d)
{
    EACH (member, d->list->members) {
        gpu_set ran;

        d->picks &= !is_accepted(d, &member->entry) && !member->independent;
        if (!member->refused) {
            EACH (code, member->entry.spelling.codes)
                keep(d, member, *code);
        } else if (member->independent) {
            dropped_kinds(d, member, &ran);
            d->covered |= ran;
            note_own_decision(d, &member->entry.item);
        }
    }
}

static void decide_all(struct decision *d, const struct clause *clause)
{
    struct arch_list *list = d->list;

    d->picks = !is_one_of_several_additions(d, clause);
    note_others(d);
    /* Those that must stay come first. Of the others, the last is the one to be raised. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = list->members.count; i--;) {
            struct member *member = &list->members.items[i];

            if (member->refused && !member->independent && can_go(&member->entry) == pass)
                decide(d, member);
        }
    if (d->picks)
        add_ptx(d);
    merge_numbers(list);
}

static bool is_named_entry(struct project *project, struct str variable)
{
    return named_definition(project, variable);
}

static void gather(struct decision *d, const struct entry *asked)
{
    struct project *project = d->project;
    struct arch_list *list = d->list;
    struct arena scratch = {0};
    const siblings all = siblings_of(project, &scratch, &asked->item, is_named_entry);
    bool has_codes = false, has_arch = false;
    struct entry entry;

    list->oldest = UINT_MAX;
    EACH (sibling, all) {
        has_codes |= str_is(sibling->item.name, "-code");
        has_arch |= str_is(sibling->item.name, "-arch");
        if (entry_at(project, sibling->item.clause, sibling->item.word, &entry) &&
            entry.item.word == sibling->item.word)
            PUSH(project->arena, list->members,
                 {entry, list, sibling->independent && entry.item.word != asked->item.word,
                  .refused = first_refused(&entry.spelling, d->toolkit) != NOT_FOUND});
    }
    EACH (member, list->members) {
        struct arch_text *spelling = &member->entry.spelling;

        EACH (code, spelling->codes)
            if (!member->independent)
                list->oldest =
                    MIN(list->oldest,
                        spelling->virtual ? MIN(spelling->virtual, code->number) : code->number);
        if (has_codes && spelling->notation == NOTATION_ARCH)
            spelling->codes.count = 0;
        if (spelling->virtual || !has_codes || !has_arch)
            list->newest = MAX(list->newest, spelling->virtual ? spelling->virtual
                                                               : LAST(spelling->codes).number);
    }
    arena_release(&scratch);
}

/* The newest architecture in it that the toolkit takes; UINT_MAX if a word is no entry. */
static unsigned newest_in(struct project *project, const struct clause *clause)
{
    unsigned newest = 0;
    struct entry entry;

    EACH (word, clause->words) {
        if (str_eq(word->variable, clause->name))
            continue;
        if (!entry_at(project, clause, item_holding(clause, word).word, &entry))
            return UINT_MAX;
        EACH (code, entry.spelling.codes)
            if (!toolkit_refuses((long)project->toolkit.low, code->number))
                newest = MAX(newest, code->number);
    }
    return newest;
}

bool is_left_out(struct project *project, struct project *last, const struct clause *clause)
{
    const struct choice *choice = clause->choice;
    bool any_other = false;

    if (!choice || clause->parent || !assigns(clause) || !is_dead(project, choice) ||
        is_dead(project, choice->parent) || !is_true(choice_value(last, choice, choice->parent)))
        return false;
    const unsigned newest = newest_in(project, clause);
    EACH (other, variable_named(clause->file, clause->name)->changes) {
        if (!assigns(*other) || is_dead(project, (*other)->choice) ||
            !(choice_within((*other)->choice, choice->parent) ||
              choice_within(choice->parent, (*other)->choice)))
            continue;
        /* A binary also runs on the later GPUs of its major version. */
        if (newest_in(project, *other) / 10 >= newest / 10)
            return false;
        any_other = true;
    }
    return any_other && newest != UINT_MAX;
}

const struct member *member_at(struct project *project, const struct clause *clause,
                               const struct word *word)
{
    struct entry entry;

    if (!entry_at(project, clause, word, &entry))
        return NULL;
    const struct str key = {(const char *)&entry.item.word, sizeof entry.item.word};
    if (map_get(&project->lists, key))
        return map_get(&project->lists, key);
    const long toolkit = (long)project->toolkit.low;
    struct decision d = {project, NEW(project->arena, struct arch_list), toolkit,
                         .oldest = oldest_gpu(gpus_of_toolkit(toolkit))};
    gather(&d, &entry);
    decide_all(&d, entry.item.clause);
    EACH (member, d.list->members) {
        const struct str own = address_key(project->arena, member->entry.item.word);

        if (!member->independent && !map_get(&project->lists, own))
            map_put(project->arena, &project->lists, own, member);
    }
    return map_get(&project->lists, key);
}
