/* A fix may produce what another rule matches. The fixed text is scanned again, and each further
 * fix becomes an edit of the original text that wraps, and needs, the edits it builds on. */
#include "base/fs.h"
#include "fix/plan/repeats.h"
#include "fix/plan/round.h"
#include "fix/plan/stages.h"
#include "fix/plan/superseded.h"

/* Rules that multiply their own matches are stopped sooner, by the count of findings. */
enum { PASS_LIMIT = 10, GROWTH_BASE = 1000, GROWTH_FACTOR = 20 };

struct chain_pass {
    struct plan *plan;
    const struct scanner *scanner;
    uint32_t number;
    bool last;
    size_t first_new_fix; /* only what these fixes made is looked at */
    struct map findings_of, warned;
    struct arena arena; /* holds that map, through all passes */
};

static bool open_round(const struct chain_pass *pass, const struct change *change,
                       const bool *selection, struct round *round)
{
    findings *known = map_get(&pass->findings_of, file_key(change->file));

    *round = (struct round){0};
    return known && round_open(round, pass->plan, change, selection, known);
}

/* Whether some rule could match what the newest fixes wrote or left of their matches. */
static bool worth_scanning(const struct chain_pass *pass, const struct change *change)
{
    struct arena scratch = {0};
    struct buf written = {.arena = &scratch};
    bool any = false, kept_words = false;

    EACH (item, change->edits)
        if ((*item)->fix->id >= pass->first_new_fix && !(*item)->fix->withdrawn) {
            any = true;
            kept_words |= (*item)->kind == EDIT_CLAIM ||
                          ((*item)->finding && (*item)->finding->recurring &&
                           !(*item)->finding->rule->shipped) ||
                          ((*item)->finding &&
                           (*item)->finding->rule->finder.patterns.items->kind != PATTERN_TOKENS &&
                           ((*item)->start > (*item)->finding->start ||
                            (*item)->end < (*item)->finding->end || !(*item)->pieces.count));
            EACH (piece, (*item)->pieces) {
                kept_words |= piece_is_copy(piece);
                buf_add(&written, piece->text);
                buf_addc(&written, ' ');
            }
        }
    any = any && (kept_words || scanner_may_match(pass->scanner, change->file,
                                                  fs_padded(&scratch, buf_str(&written))));
    arena_release(&scratch);
    return any;
}

/* Whether it repeats a match inside the known finding `outer`, whose fix moved or doubled it. */
static bool is_copy(const struct round *round, const struct finding *finding, size_t outer)
{
    const findings *known = round->known;
    const struct str text = str_slice(round->after, finding->start, finding->end);

    for (size_t i = outer + 1; i < known->count && known->items[i]->end <= known->items[outer]->end;
         i++) {
        const struct finding *inner = known->items[i];

        if (inner->rule == finding->rule && inner->fix &&
            inner->start > known->items[outer]->start &&
            str_eq(str_slice(round->before, inner->start, inner->end), text))
            return true;
    }
    return false;
}

/* Includes are added after the last pass, so a rule may miss one that is on its way. */
static bool asks_only_for_includes_of(const struct finding *finding, const struct finding *earlier)
{
    EACH (include, finding->includes)
        if (!strings_have(&earlier->includes, *include))
            return false;
    return earlier->fix && finding->includes.count && !finding->edits.count &&
           !finding->blocks.count;
}

/* Whether another rule's fix has written the text around the finding anew, without its fix. */
static bool is_overwritten(const struct round *round, const struct finding *finding)
{
    for (size_t i = first_edit_at(round->change, finding->start + 1), seen = 0;
         i-- && seen++ < 64;) {
        const struct edit *edit = round->change->edits.items[i];

        if (edit->finding && edit->finding->rule != finding->rule && !edit->fix->withdrawn &&
            edit->start < finding->start && edit->end >= finding->end && edit->pieces.count == 1 &&
            !piece_is_copy(edit->pieces.items))
            return true;
    }
    return false;
}

/* The rest of that finding's group is fixed already, so this one may be made alone. */
static bool restores_overwritten(const struct round *round, const struct finding *finding)
{
    const struct range was = region_of(round, (struct range){finding->start, finding->end}).was;
    const findings *known = round->known;
    size_t at;

    FIRST_WHERE(at, known->count, known->items[at]->start >= was.start);
    for (; at < known->count && known->items[at]->start < was.end; at++)
        if (known->items[at]->rule == finding->rule && known->items[at]->fix &&
            is_overwritten(round, known->items[at]))
            return true;
    return false;
}

/* False when the rule has had its say here. A finding that lost an overlap makes way. */
static bool is_news(const struct round *round, const struct finding *finding, struct range was)
{
    const findings *known = round->known;
    bool copy = false;
    size_t low;

    FIRST_WHERE(low, known->count, known->items[low]->start >= MAX(was.end, was.start + 1));
    for (size_t i = low; !copy && finding->edits.count && i-- && low - i < 64;)
        copy =
            known->items[i]->fix && known->items[i]->end >= was.end && is_copy(round, finding, i);
    for (size_t i = low, misses = 0; i-- && misses < 64;) {
        struct finding *earlier = known->items[i];

        misses += earlier->end < was.start;
        if (earlier->end >= was.start && asks_only_for_includes_of(finding, earlier))
            return false;
        if (earlier->rule != finding->rule || MAX(earlier->end, earlier->start + 1) <= was.start ||
            earlier->suppressed)
            continue;
        if ((earlier->overlapped && finding->status == STATUS_FIXABLE) ||
            (earlier->fix && is_overwritten(round, earlier)))
            earlier->suppressed = true;
        else if (!copy && (!earlier->fix || rule_has_trait(finding->rule, LOOKS_BEYOND) ||
                           !finding->edits.count))
            return false;
    }
    return true;
}

static void give_up_roots(struct fix *fix, const char *note)
{
    EACH (needed, fix->needs)
        give_up_roots(*needed, note);
    EACH (finding, fix->findings)
        (*finding)->suppressed = fix->needs.count;
    fix_give_up(fix, note);
}

static void end_chain(struct chain_pass *pass, struct fix *fix)
{
    const struct finding *first = keep_first_of_chain(fix);

    if (first)
        warn_of_repeat(pass->plan, &pass->warned, first, first->from.line);
    else
        give_up_roots(fix, "the rules keep rewriting their own result here");
}

/* Joins the further fixes that share a region into one edit of the original text. */
static void wrap(struct chain_pass *pass, struct round *round, const findings *cluster,
                 struct stretch region)
{
    struct fix *fix = plan_new_fix(pass->plan);
    struct change later = {.file = round->change->file};
    struct fix *parts = NEW_ARRAY(&round->arena, struct fix, cluster->count);
    bool *chosen = NEW_ARRAY(&round->arena, bool, cluster->count);

    for (size_t i = 0; i < cluster->count; i++) {
        parts[i] = (struct fix){i, .findings = {&cluster->items[i], 1, 1}};
        EACH (edit, cluster->items[i]->edits) {
            edit->fix = &parts[i];
            PUSH(&round->arena, later.edits, edit);
        }
    }
    resolve_conflicts(&later);
    for (size_t i = 0; i < cluster->count; i++)
        chosen[i] = !parts[i].withdrawn;
    const splices made = splices_of(&round->arena, &later, round->after, chosen);
    if (made.count)
        region = region_of(round, (struct range){(uint32_t)MIN(region.now.start, made.items->start),
                                                 (uint32_t)MAX(region.now.end, LAST(made).end)});
    struct edit edit = {later.file,
                        region.was.start,
                        region.was.end,
                        EDIT_REPLACE,
                        RANK_OF_FINDINGS - pass->number,
                        .finding = cluster->items[0]};
    PUSH(lasting(), edit.pieces,
         {.text = apply_splices_in(lasting(), round->after, region.now, &made)});
    for (size_t i = first_edit_at(round->change, edit.start);
         i < round->change->edits.count && round->change->edits.items[i]->start <= edit.end; i++) {
        struct edit *inner = round->change->edits.items[i];

        if (inner->end > edit.end || inner->fix->withdrawn || inner->kind == EDIT_MOVE)
            continue;
        fix_needs(fix, inner->fix);
        if (inner->start == inner->end && !inner->absorbed_by)
            inner->absorbed_by = fix;
    }
    EACH (member, *cluster) {
        (*member)->edits = (edits){0};
        if ((*member)->status == STATUS_FIXABLE) {
            (*member)->fix = fix;
            PUSH(lasting(), fix->findings, *member);
        }
    }
    PUSH(lasting(), cluster->items[0]->edits, edit);
    if (pass->last ||
        str_eq(edit.pieces.items->text, str_slice(round->before, edit.start, edit.end)))
        end_chain(pass, fix);
}

static struct range hull(const struct finding *finding)
{
    struct range range = {finding->start, finding->end};

    EACH (edit, finding->edits)
        range = (struct range){MIN(range.start, edit->start), MAX(range.end, edit->end)};
    return range;
}

static bool is_to_be_adopted(struct chain_pass *pass, const struct round *round,
                             const struct finding *finding, struct stretch region)
{
    if (finding->suppressed || !region.touched)
        return false;
    const struct range was = region_of(round, (struct range){finding->start, finding->end}).was;
    if (!is_repeat(round->known, finding, was))
        return is_news(round, finding, region.was);
    if (finding->edits.count && !finding->rule->shipped &&
        !map_get(&pass->warned, str_of(finding->rule->id)))
        warn_of_repeat(pass->plan, &pass->warned, finding,
                       position_of(&(struct line_counter){.text = round->before}, was.start).line);
    return false;
}

static void adopt(struct chain_pass *pass, struct round *round, const findings *found)
{
    struct line_counter counter = {.text = round->before};
    findings cluster = {0}, adopted = {0};
    struct stretch shared = {0};
    size_t wrapped_end = 0;

    EACH (item, *found) {
        struct finding *finding = *item;

        if (finding->status == STATUS_UNSAFE && pass->plan->unsafe_fixes)
            finding->status = STATUS_FIXABLE;
        EACH (edit, finding->edits)
            if (edit->file != finding->file ||
                (finding->group && !restores_overwritten(round, finding)))
                finding_give_up(finding,
                                "it follows from another fix; run cushift again to fix it");
        const struct stretch region = region_of(round, hull(finding));
        if (!is_to_be_adopted(pass, round, finding, region))
            continue;
        if (cluster.count && region.now.start >= shared.now.end) {
            wrap(pass, round, &cluster, shared);
            wrapped_end = shared.now.end;
            cluster = (findings){0};
        }
        /* Its edit would write anew a text that an earlier one of this pass has changed. */
        if (finding->status == STATUS_FIXABLE && region.now.start < wrapped_end)
            finding_give_up(finding, "it follows from another fix; run cushift again to fix it");
        if (finding->status == STATUS_FIXABLE) {
            shared = cluster.count
                         ? region_of(round, (struct range){MIN(shared.now.start, region.now.start),
                                                           MAX(shared.now.end, region.now.end)})
                         : region;
            PUSH(&round->arena, cluster, finding);
        } else {
            finding->edits.count = 0;
        }
        finding->start = region.was.start;
        finding->end = region.was.end;
        finding->from = position_of(&counter, finding->start);
        finding->to = position_of(&counter, finding->end);
        PUSH(&round->arena, adopted, finding);
    }
    if (cluster.count)
        wrap(pass, round, &cluster, shared);
    EACH (finding, adopted) {
        PUSH(&pass->arena, *round->known, *finding);
        PUSH(lasting(), pass->plan->findings, *finding);
    }
    findings_sort(round->known);
}

static bool may_supersede(const struct chain_pass *pass, const struct change *change)
{
    const findings *known = map_get(&pass->findings_of, file_key(change->file));

    return known && has_covered_finding(known, pass->first_new_fix);
}

static void run_pass(struct chain_pass *pass)
{
    struct plan *plan = pass->plan;
    const bool *selection = plan_selection(plan, lasting());
    const size_t fix_count = plan->fixes.count;
    struct arena texts = {0};
    scan_jobs jobs = {0};
    struct round round;

    EACH (change, plan->changes) {
        if (!worth_scanning(pass, *change) && !may_supersede(pass, *change))
            continue;
        if (open_round(pass, *change, selection, &round))
            PUSH(&texts, jobs,
                 {.version = {(*change)->file, fs_padded(&texts, round.after), pass->number},
                  .result = SCAN_PENDING});
        arena_release(&round.arena);
    }
    scan_until_settled(plan, pass->scanner, &jobs);
    EACH (job, jobs) {
        const struct change *change = plan_change(plan, job->version.file);

        if (job->result != SCAN_DONE || (!job->found.count && !may_supersede(pass, change)))
            continue;
        if (open_round(pass, change, selection, &round)) {
            drop_superseded(&round, pass->first_new_fix, &job->found);
            adopt(pass, &round, &job->found);
        }
        arena_release(&round.arena);
    }
    for (size_t id = fix_count; id < plan->fixes.count; id++)
        EACH (finding, plan->fixes.items[id]->findings)
            EACH (edit, (*finding)->edits)
                plan_add_edit(plan, plan->fixes.items[id], edit);
    EACH (job, jobs)
        change_sort(map_get(&plan->change_of, file_key(job->version.file)));
    pass->first_new_fix = fix_count;
    arena_release(&texts);
}

/* A later finding that stays as it is leaves the fix of its group half made. */
static void give_up_group_of(struct plan *plan, size_t first_pass_count, const struct finding *late)
{
    const char *group = format(lasting(), "%s/%s", late->rule->pack->source->name, late->group),
               *note =
                   format(lasting(), "it can only be fixed together with %s:%u, which is manual",
                          file_label(plan->tree, late->file), late->from.line);

    for (size_t i = 0; i < first_pass_count; i++) {
        struct finding *early = plan->findings.items[i];

        if (!early->group || !same(early->group, group))
            continue;
        early->suppressed |=
            early->file == late->file && early->start < late->end && late->start < early->end;
        if (!early->fix || early->fix->withdrawn)
            continue;
        fix_give_up(early->fix, note);
        give_up_stranded(plan, note);
    }
}

void follow_chains(struct plan *plan, const struct scanner *scanner)
{
    struct chain_pass pass = {plan, scanner, .number = 1};
    const size_t first_pass_count = plan->findings.count;

    EACH (finding, plan->findings) {
        findings *of_file = map_get(&pass.findings_of, file_key((*finding)->file));

        if (!of_file)
            map_put(&pass.arena, &pass.findings_of, file_key((*finding)->file),
                    of_file = NEW(&pass.arena, findings));
        PUSH(&pass.arena, *of_file, *finding);
    }
    for (; !pass.last && pass.first_new_fix < plan->fixes.count; pass.number++) {
        pass.last = pass.number == PASS_LIMIT ||
                    plan->findings.count > GROWTH_BASE + GROWTH_FACTOR * first_pass_count;
        run_pass(&pass);
    }
    arena_release(&pass.arena);
    for (size_t i = first_pass_count; i < plan->findings.count; i++)
        if (plan->findings.items[i]->group && plan->findings.items[i]->status == STATUS_MANUAL)
            give_up_group_of(plan, first_pass_count, plan->findings.items[i]);
    const bool added = plan->findings.count > first_pass_count;
    drop_suppressed_findings(plan);
    if (added)
        findings_sort(&plan->findings);
}
