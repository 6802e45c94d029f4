/* Inserts each block that a fix wants once: into its pack's header, or into the file itself. */
#include "base/fs.h"
#include "fix/edits/rewrite.h"
#include "fix/header/header_place.h"
#include "fix/header/home.h"
#include "project/graph.h"

enum {
    RANK_OF_OPENING = 1,
    RANKS_PER_BLOCK = 1000,
    RANKS_PER_SECTION = 1 << 24,
    SECTION_LIMIT = 60
};

struct section {
    uint32_t rank;
    struct fix *opening, *closing;
};

struct placed_block {
    size_t present_at; /* or NOT_FOUND */
    struct fix *fix;
};

static size_t first_computed_include(const struct tokens *tokens)
{
    for (size_t at = 1; at + 2 < tokens->count; at++)
        if (token_kind(tokens, at) == TOKEN_DIRECTIVE && token_is(tokens, at + 1, "include") &&
            token_kind(tokens, at + 2) == TOKEN_NAME)
            return tokens->items[at].start;
    return NOT_FOUND;
}

static void map_reach(struct plan *plan, struct home *home)
{
    struct file_set reached = {.arena = &home->arena};

    file_set_add(&reached, home->file);
    home->unseen_at = first_computed_include(&home->tokens);
    EACH (link, *graph_links(plan->tree, home->file)) {
        size_t known = reached.list.count;
        bool unseen = leaves_sight(plan->tree, link);

        if (link->target)
            graph_add_included(plan->tree, link_file(link), NULL, &reached);
        for (; known < reached.list.count; known++) {
            map_put(&home->arena, &home->reached_at, file_key(reached.list.items[known]),
                    link->include);
            EACH (further, *graph_links(plan->tree, reached.list.items[known]))
                unseen |= leaves_sight(plan->tree, further);
        }
        if (unseen)
            home->unseen_at = MIN(home->unseen_at, link->include->start);
    }
    if (home->pack->header_generated || home->unseen_at == NOT_FOUND)
        return;
    /* Such a file may include any header that nothing in the tree includes. */
    home->behind_unseen.arena = &home->arena;
    file_set_add(&home->behind_unseen, home->file);
    EACH (file, *tree_files(plan->tree))
        if ((*file)->language == LANGUAGE_CUDA && (*file)->dialect == DIALECT_HEADER &&
            !graph_includers(plan->tree, *file)->count)
            graph_add_included(plan->tree, *file, NULL, &home->behind_unseen);
}

/* Where in the home a finding's code is first compiled, or NOT_FOUND. */
static size_t use_in_home(const struct home *home, const struct finding *finding)
{
    const struct include *include = map_get(&home->reached_at, file_key(finding->file));

    if (finding->file == home->file)
        return finding->start;
    return MIN(include ? include->start : NOT_FOUND,
               file_set_has(&home->behind_unseen, finding->file) ? home->unseen_at : NOT_FOUND);
}

static void add_frame(struct plan *plan, struct home *home)
{
    const char *preamble = home->pack->header_preamble, *guard = header_guard(home);
    const char *opening = format(&home->arena, "%s%s", preamble,
                                 *preamble && !str_ends(str_of(preamble), "\n") ? "\n" : "");

    if (!home->pack->guards_blocks) {
        opening = format(&home->arena, "%s#ifndef %s\n#define %s\n\n", opening, guard, guard);
        home->frame[1] =
            plan_insert(plan, lines_edit(home->file, home->text, 0, S("#endif"), UINT32_MAX));
    }
    home->frame[0] =
        plan_insert(plan, lines_edit(home->file, home->text, 0, str_of(opening), RANK_OF_OPENING));
}

/* The project may define the same macros in words of its own. */
static size_t find_definitions(struct home *home, struct str block)
{
    const struct tokens wanted = lex(&home->arena, LANGUAGE_CUDA, fs_padded(&home->arena, block));
    size_t last = NOT_FOUND;

    for (size_t i = 1; i + 1 < wanted.count; i++) {
        size_t at = 1;

        if (!wanted.items[i].in_directive)
            return NOT_FOUND;
        if (!token_is(&wanted, i - 1, "define"))
            continue;
        while (at < home->tokens.count &&
               !(token_is(&home->tokens, at - 1, "define") &&
                 str_eq(token_text(&home->tokens, at), token_text(&wanted, i))))
            at++;
        if (at == home->tokens.count)
            return NOT_FOUND;
        last = home->tokens.items[at].start;
    }
    return last;
}

static size_t block_position(struct home *home)
{
    size_t use = NOT_FOUND;

    EACH (user, home->users)
        use = MIN(use, use_in_home(home, *user));
    if (home->tokens.language != LANGUAGE_CUDA)
        return line_start(home->text,
                          use == NOT_FOUND ? home->text.len : home->tokens.items[1].start);
    if (!home->pack->header)
        return include_position(home->text, home->outline, NO_BRANCH, use).at;
    if (use != NOT_FOUND)
        return position_before(home->text, home->outline, use);
    const struct branch *guard = home_guard(home);
    return guard ? line_start(home->text, guard->end) : home->text.len;
}

static struct fix *insert_paragraph(struct plan *plan, struct home *home, size_t at,
                                    struct str text, uint32_t rank)
{
    const bool blank_first =
        at < home->text.len ? last_on_line(home->text, at) : at || home->pack->guards_blocks;
    const char *lines = format(&home->arena, blank_first ? "\n%.*s\n" : "%.*s\n\n", SPAN(text));

    return plan_insert(plan, lines_edit(home->file, home->text, at, str_of(lines), rank));
}

/* Sections come after the blocks that stand in none. */
static struct section section_for(struct plan *plan, struct home *home, size_t at,
                                  const strings *between)
{
    const struct str key = str_of(strings_join(&home->arena, between, "\n"));
    struct section *section = map_get(&home->sections, key);

    if (!between->count)
        return (struct section){.rank = RANK_OF_BLOCKS};
    if (!section) {
        map_put(&home->arena, &home->sections, key, section = NEW(&home->arena, struct section));
        section->rank =
            RANK_OF_BLOCKS + (uint32_t)MIN(home->sections.count, SECTION_LIMIT) * RANKS_PER_SECTION;
        section->opening =
            insert_paragraph(plan, home, at, str_of(between->items[0]), section->rank);
        section->closing = insert_paragraph(plan, home, at, str_of(between->items[1]),
                                            section->rank + RANKS_PER_SECTION - 1);
    }
    return *section;
}

static const struct placed_block *place(struct plan *plan, struct home *home, size_t at,
                                        const struct wanted_block *block)
{
    struct placed_block *placed = map_get(&home->blocks, block->text);

    if (placed)
        return placed;
    map_put(&home->arena, &home->blocks, block->text,
            placed = NEW(&home->arena, struct placed_block));
    struct str text = block->text;
    if (home->forms.pack) {
        const char *name = home->pack->block_order.items[block->source->rank];
        const struct block_instance instance =
            block_instance_of(&home->forms, block_form_named(&home->forms, name), text);

        placed->present_at = header_find(home, &instance, text);
        text = block_guarded(&home->forms, &instance, text);
    } else {
        placed->present_at = find_block(&home->arena, &home->tokens, block->text, 0);
    }
    if (placed->present_at == NOT_FOUND && home->tokens.language == LANGUAGE_CUDA)
        placed->present_at = find_definitions(home, block->text);
    if (placed->present_at != NOT_FOUND)
        return placed;
    const struct section section = section_for(plan, home, at, &block->source->between);
    const size_t rank =
        block->source->rank * RANKS_PER_BLOCK + MIN(home->blocks.count, RANKS_PER_BLOCK - 1);
    placed->fix = insert_paragraph(plan, home, at, text, section.rank + (uint32_t)rank);
    fix_needs(placed->fix, section.opening);
    fix_needs(placed->fix, section.closing);
    fix_needs(placed->fix, home->frame[0]);
    fix_needs(placed->fix, home->frame[1]);
    return placed;
}

static bool open_home(struct plan *plan, struct home *home, struct error *err)
{
    struct file *file = home->file;

    if (file->outside)
        return fail(err, "%s is a link that leaves the tree", home->pack->header);
    if (!file->overlaid && !fs_exists(file->path)) {
        file->is_new = true;
        file_overlay(file, S(""));
    }
    if (!file_read(plan->tree, file, &home->arena, &home->text, err))
        return false;
    if (encoding_problem(home->text))
        return fail(err, "cannot read %s: %s", file_label(plan->tree, file),
                    encoding_problem(home->text));
    if (home->pack->header)
        file->language = LANGUAGE_CUDA;
    home->tokens = lex(&home->arena, file->language, home->text);
    home->outline = file_outline(plan->tree, file, &home->text);
    if (home->pack->header)
        map_reach(plan, home);
    if (file->is_new && !plan_change(plan, file))
        add_frame(plan, home);
    return !home->pack->guards_blocks || header_survey(plan, home, err);
}

/* The pack's rule for an outdated header, if this run is to report that of `file`; or NULL. */
static const struct rule *rule_for_update(const struct plan *plan, const struct pack *pack,
                                          const struct file *file)
{
    if (!pack->header_outdated_rule || !file->target || file->outside || plan->lines)
        return NULL;
    const struct rule *rule = plan_rule(plan, pack->header_outdated_rule);
    return rule && (rule->required || !plan->only_required) ? rule : NULL;
}

static void furnish(struct plan *plan, struct home *home)
{
    struct error err;
    const bool opened = open_home(plan, home, &err);
    const size_t at = opened ? block_position(home) : 0;

    if (!opened)
        error_print(&err);
    /* The header's own uses come first, and so set the order of its blocks. */
    for (int own = 1; own >= 0; own--)
        EACH (user, home->users) {
            struct finding *finding = *user;

            if (!finding->fix || (finding->file == home->file) != own)
                continue;
            if (!opened)
                fix_give_up(finding->fix, err.message);
            fix_needs(finding->fix, home->update);
            EACH (block, finding->blocks) {
                const struct placed_block *placed = place(plan, home, at, block);

                fix_needs(finding->fix, placed->fix);
                if (!placed->fix && use_in_home(home, finding) < placed->present_at)
                    fix_give_up(
                        finding->fix,
                        format(lasting(),
                               "%s defines what the fix needs only further down; move that up",
                               file_label(plan->tree, home->file)));
            }
            if (finding->fix && home->pack->header)
                PUSH(lasting(), finding->includes, home->file->name);
        }
    const struct rule *rule = rule_for_update(plan, home->pack, home->file);
    if (opened && home->forms.pack && rule)
        header_report(plan, home, rule);
    arena_release(&home->arena);
}

struct homes {
    LIST(struct home *) all;
    struct map by_file;
};

static struct home *home_in(struct homes *homes, struct file *file, const struct pack *pack)
{
    struct home *home = map_get(&homes->by_file, file_key(file));

    if (!home) {
        home = NEW(lasting(), struct home);
        *home = (struct home){.file = file, .pack = pack};
        map_put(lasting(), &homes->by_file, file_key(file), home);
        PUSH(lasting(), homes->all, home);
    }
    return home;
}

static void gather_users(struct plan *plan, const struct pack *pack, struct homes *homes)
{
    struct arena scratch = {0};
    struct file_set files = {.arena = &scratch};
    findings users = {0};

    EACH (finding, plan->findings)
        if ((*finding)->rule->pack == pack && (*finding)->fix && (*finding)->blocks.count) {
            PUSH(&scratch, users, *finding);
            file_set_add(&files, (*finding)->file);
        }
    const struct map headers = pack->header && users.count
                                   ? place_headers(&scratch, plan->tree, pack, &files.list)
                                   : (struct map){0};
    EACH (user, users) {
        struct file *header = map_get(&headers, file_key((*user)->file));
        struct home *home = home_in(homes, header ? header : (*user)->file, pack);

        PUSH(lasting(), home->users, *user);
    }
    arena_release(&scratch);
}

void add_blocks(struct plan *plan)
{
    struct homes homes = {0};

    EACH (pack, plan->rules->packs) {
        gather_users(plan, *pack, &homes);
        if ((*pack)->header_outdated_rule)
            EACH (file, plan->tree->targets)
                if (pack_has_header(*pack, (*file)->name) && rule_for_update(plan, *pack, *file))
                    home_in(&homes, *file, *pack);
    }
    EACH (home, homes.all)
        furnish(plan, *home);
}
