#include "base/path.h"
#include "base/text.h"
#include "fix/edits/rewrite.h"
#include "fix/header/install_lists.h"
#include "match/facts/clang.h"
#include "match/found.h"
#include "match/reach.h"
#include "match/scan.h"

static const char *expand_lasting(const struct evaluation *e, const struct template *template)
{
    return intern(expand_whole(e, template));
}

static const char *message_for(const struct evaluation *e, const struct template *template)
{
    enum { CAPTURE_SHOWN = 60 };
    struct buf out = {.arena = e->arena};

    EACH (part, template->parts) {
        const struct str text = expand_template(e, template, part->start, part->end);
        const struct capture *capture =
            part->is_capture ? capture_named(&e->captures, part->text) : NULL;
        const bool cut = capture && capture->source && text.len > CAPTURE_SHOWN;

        buf_add(&out, cut ? str_slice(text, 0, CAPTURE_SHOWN) : text);
        buf_adds(&out, cut ? "..." : "");
    }
    return intern(text_squeeze(e->arena, buf_str(&out)));
}

static bool is_chosen(const struct evaluation *e, const struct block *block)
{
    return !block->chooser || str_is(expand_whole(e, block->chooser), block->choice);
}

/* A block that a fix inserts may well hold what the rule looks for. */
static bool in_own_block(const struct evaluation *e, const struct remedy *remedy,
                         const struct match *match)
{
    const struct tokens *tokens = &match->source->tokens;

    if (e->pack->header && !pack_has_header(e->pack, match->source->version.file->name))
        return false;
    EACH (block, remedy->blocks)
        if (is_chosen(e, block) && find_block(e->arena, tokens, expand_whole(e, block->text),
                                              token_at(tokens, match->start)) != NOT_FOUND)
            return true;
    return false;
}

static void propose(const struct evaluation *e, const struct remedy *remedy,
                    const struct match *match, struct finding *finding)
{
    finding->status = remedy->safety == SAFETY_SAFE ? STATUS_FIXABLE : STATUS_UNSAFE;
    finding->safety = remedy->safety;
    EACH (include, remedy->includes)
        if (expand_whole(e, *include).len)
            PUSH(lasting(), finding->includes, expand_lasting(e, *include));
    EACH (block, remedy->blocks)
        if (is_chosen(e, block))
            PUSH(lasting(), finding->blocks, {str_of(expand_lasting(e, block->text)), block});
    EACH (block, remedy->blocks)
        if (block->chooser && !map_get(&e->pack->blocks, expand_whole(e, block->chooser))) {
            finding_give_up(finding, format(lasting(), "the pack has no block '%s'",
                                            expand_lasting(e, block->chooser)));
            return;
        }
    if (remedy->fix)
        rewrite_match(e, match, remedy, finding);
    EACH (action, remedy->actions)
        rewrite_action(e, action, finding);
    check_counted_pack(match, finding);
}

static bool brings_new_word(const struct evaluation *e, const struct template *template)
{
    const struct str old = capture_of_match(e->match).text;

    for (struct str rest = expand_whole(e, template), word; next_word(&rest, &word);)
        if (!is_digit(*word.ptr) && str_find(old, word) == NOT_FOUND)
            return true;
    return false;
}

static void make_unsafe(struct evaluation *e, struct finding *finding, const char *why)
{
    finding->status = STATUS_UNSAFE;
    finding->safety = SAFETY_UNSAFE;
    finding->message = intern(str_of(format(e->arena, "%s; %s", finding->message, why)));
}

/* What a fix brings in is the target's, and a build with other headers may lack it. */
static void weigh_other_builds(struct evaluation *e, const struct remedy *remedy,
                               struct finding *finding)
{
    bool adds = finding->includes.count || finding->blocks.count ||
                (remedy->fix && brings_new_word(e, remedy->fix));

    EACH (action, remedy->actions)
        adds = adds || (action->text && brings_new_word(e, action->text));
    const struct configuration *other =
        adds && e->pack->configurations.count > 1 ? foreign_reader(e) : NULL;
    if (other)
        make_unsafe(e, finding,
                    format(e->arena,
                           "the build for %s reads this too: check that it has what the fix writes",
                           other->title));
}

/* An installed header must not include one that stays behind. */
static const char *installation_problem(const struct source *source, const char *header)
{
    const struct file *file = source->version.file;
    const char *name = path_name(file->path);
    const struct file *list = file->dialect == DIALECT_HEADER && !same(name, header)
                                  ? install_list_with(source->tree, file, name)
                                  : NULL;

    return list && !install_list_with(source->tree, file, header)
               ? format(source->arena, "%s installs this header by name: add %s there", list->name,
                        header)
               : "";
}

static void weigh_installation(struct evaluation *e, struct finding *finding)
{
    struct source *source = e->match->source;
    const struct str header = str_of(path_name(e->pack->header));
    const char *problem = map_get(&source->installed_without, header);

    if (!problem)
        map_put(source->arena, &source->installed_without, header,
                problem = installation_problem(source, header.ptr));
    if (*problem)
        make_unsafe(e, finding, problem);
}

static bool sees_block(struct evaluation *e, struct str block)
{
    struct source *source = e->match->source;

    EACH (file, index_included(source_index(source))->list) {
        const struct source *header =
            pack_has_header(e->pack, (*file)->name) ? other_source(e, source->tree, *file) : NULL;

        if (header && find_block(e->arena, &header->tokens, block, 0) != NOT_FOUND)
            return true;
    }
    return false;
}

static bool changes_nothing(struct evaluation *e, const struct finding *finding)
{
    EACH (edit, finding->edits)
        if (edit->kind != EDIT_CLAIM)
            return false;
    /* The plan finds that out for the fixes that it makes, which an unsafe one may not be. */
    EACH (block, finding->blocks)
        if (finding->status != STATUS_UNSAFE || !sees_block(e, block->text))
            return false;
    return finding->status != STATUS_MANUAL && !finding->includes.count;
}

/* Asks about every capture at once, so that one parse settles the match. */
static void ask_about_captures(struct evaluation *e)
{
    EACH (capture, e->captures)
        if (capture->source && capture->end > capture->start &&
            capture->source->tokens.language == LANGUAGE_CUDA &&
            capture->source == e->captures.items[0].source)
            facts_about(e, capture);
}

static struct finding *finding_for(struct evaluation *e, const struct rule *rule,
                                   const struct match *match)
{
    enum truth truth = evaluate(e, rule->finder.where);
    struct remedy *remedy = rule->remedies.items;

    if (truth == NO)
        return NULL;
    for (enum truth fits; truth == YES && (fits = evaluate(e, remedy->where)) != YES; remedy++)
        truth = fits == UNKNOWN ? UNKNOWN : YES;
    EACH (capture, e->captures)
        if (capture->source)
            source_lex(capture->source);
    if (e->questions.count) {
        ask_about_captures(e);
        return NULL;
    }
    /* Asked only now, since it may take the whole include graph. */
    const enum reach reach = match_reach(e);
    if (reach == REACH_NEVER)
        return NULL;
    if (reach == REACH_DOUBTFUL) {
        e->doubt = "the name of a switch around it suggests that only another platform builds it";
        truth = UNKNOWN;
    }
    remedy = truth == YES ? remedy : &LAST(rule->remedies);
    if (truth == YES && !remedy->taken)
        remedy->taken = true;
    if (in_own_block(e, remedy, match))
        return NULL;
    const struct str group = remedy->group ? expand_whole(e, remedy->group) : S("");
    const struct capture *at =
        remedy->place ? capture_named(&e->captures, str_of(remedy->place)) : NULL;
    struct finding *finding = NEW(lasting(), struct finding);
    *finding = (struct finding){rule,
                                match->source->version.file,
                                match->start,
                                match->end,
                                .message = message_for(e, remedy->message),
                                .status = STATUS_MANUAL,
                                .optional = !remedy->required,
                                .group = group.len ? intern(group) : NULL};
    if (at && at->source == match->source) {
        finding->start = at->start;
        finding->end = at->end;
    }
    if (truth == UNKNOWN && e->missing_header)
        sema_warn_of_header(e->knowledge->sema, e->missing_header);
    if (truth == UNKNOWN)
        finding->note =
            format(lasting(), "%s", e->doubt ? e->doubt : "a condition could not be decided");
    else if (remedy_fixes(remedy))
        propose(e, remedy, match, finding);
    if (finding->status == STATUS_FIXABLE && !rule_has_trait(rule, MINDS_CONFIGURATIONS) &&
        !rule->preserves)
        weigh_other_builds(e, remedy, finding);
    if (finding->status != STATUS_MANUAL && finding->blocks.count && e->pack->header)
        weigh_installation(e, finding);
    return changes_nothing(e, finding) ? NULL : finding;
}

struct finding *judge_match(struct evaluation *e, const struct rule *rule,
                            const struct match *match)
{
    struct finding *finding = finding_for(e, rule, match);

    /* A place that is left out anyway is worth no parse. */
    if ((finding || e->questions.count) && is_passed_over(e, rule)) {
        if (e->pack->passed_over_note && !atomic_exchange(&match->source->tree->passed_over, true))
            notice("%s", e->pack->passed_over_note);
        e->questions.count = 0;
        return NULL;
    }
    EACH (question, e->questions)
        sema_ask_about(e->knowledge->sema, &question->version, question->place, question->topic);
    return finding;
}
