/* Follows the lanes from the start of one function to a place in it. */
#include "model/warps/lanes.h"
#include "base/text.h"
#include "model/functions/callees.h"
#include "model/functions/macros.h"
#include "model/functions/reach.h"
#include "syntax/phrase/syntax.h"

/* The lanes at the start of each statement of a function, as far as they have been asked for. */
struct paths {
    struct lanes *arriving; /* `mask` is NULL until then */
    uint32_t *ordinals;     /* which of its kind in the function each is */
};

struct descent {
    struct arena *arena;
    struct routine routine;
    const struct tokens *tokens;
    const struct statement_spread *spreads;
    const struct paths *paths;
    struct lanes lanes;
};

const char *fresh_name(struct program_file *file, const char *name)
{
    while (places_of(file, str_of(name))->count || macros_named(file, str_of(name))->count)
        name = format(file->program->arena, "%s_", name);
    return name;
}

void lanes_give_up(struct lanes *lanes, const struct program_file *file, size_t at, const char *why)
{
    if (lanes->obstacle)
        return;
    lanes->obstacle = why;
    lanes->obstacle_file = file;
    lanes->obstacle_at = file->functions.tokens->items[at].start;
}

static void give_up(struct descent *d, size_t at, const char *why)
{
    lanes_give_up(&d->lanes, d->routine.file, at, why);
}

static void add_step(struct descent *d, enum step_kind kind, struct range bytes, const char *name,
                     const char *detail)
{
    struct lane_step *last = d->lanes.last;
    const struct lane_step step = {kind,
                                   d->routine.file,
                                   bytes,
                                   d->lanes.mask,
                                   name,
                                   detail,
                                   .previous = last,
                                   .depth = last ? last->depth + 1 : 1};

    d->lanes.last = arena_copy(d->arena, &step, sizeof step);
    if (kind < STEP_CHOICE)
        d->lanes.mask = format(d->arena, "%s.mask", name);
}

/* The names of a macro or a lambda must differ from those of the code around it. */
static const char *local_name(struct descent *d, const char *stem, uint32_t number)
{
    struct buf name = {.arena = d->arena};
    const struct function *function = d->routine.function;

    for (; function->kind == FUNCTION_LAMBDA;
         function = routine_at(d->routine.file, function->head.start).function)
        buf_adds(&name, "inner_");
    if (function->kind == FUNCTION_MACRO)
        buf_printf(&name, "%.*s_", SPAN(function_name(function)));
    buf_adds(&name, stem);
    if (number)
        buf_printf(&name, "_%u", number);
    return fresh_name(d->routine.file, name.ptr);
}

static bool parts(struct descent *d, struct lane_spread spread)
{
    return differs(d->routine, spread);
}

static const struct statement *arm_end(const struct statement *statement)
{
    while (statement->next && statement->next->kind != STATEMENT_LABEL)
        statement = statement->next;
    return statement;
}

static void watch_exits(struct descent *d, const struct statement *statement)
{
    const struct function *function = d->routine.function;
    const struct statement *last = arm_end(statement);

    if (function->labels.count)
        give_up(d, statement->start, "some lanes jump away here, in a function with a goto");
    else if (function->kind == FUNCTION_MACRO && statement->parent == function->body)
        give_up(d, statement->start, "some lanes jump away here, outside any block of the macro");
    else if (statement->cut ||
             !(token_among(d->tokens, statement->end - 1, "; }") ||
               statement->kind == STATEMENT_ALTERNATIVES || statement->kind == STATEMENT_SIMPLE))
        give_up(d, statement->start, "some lanes jump away here, in a statement that an #if cuts");
    if (last->next)
        add_step(d, STEP_ARM, bytes_with_comment(d->tokens, range_of(statement->lead, last->end)),
                 "", "");
    add_step(d, STEP_EXITS,
             bytes_with_comment(d->tokens, range_of(statement->lead, statement->end)),
             local_name(d, "lanes_after", statement->index), "");
}

/* Whether a second evaluation gives what the first did, whatever other lanes do meanwhile. */
static bool is_repeatable(struct descent *d, struct range test)
{
    const struct range bytes = bytes_of(d->tokens, test);

    for (size_t at = test.start; at < test.end; at++) {
        const struct c_variable *variable = variable_at(d->routine.function, at);

        if (token_among(d->tokens, at, "[ ->") ||
            (token_is(d->tokens, at, "*") && !ends_operand(d->tokens, at - 1)) ||
            (variable &&
             (variable->declared_at ? variable->is_static || variable->is_reference
                                    : meaning_of(d->routine.file, variable->name)->is_variable)))
            return false;
    }
    return expands_pure(d->routine.file, test) &&
           range_at(&d->tokens->comments, bytes.start) == range_at(&d->tokens->comments, bytes.end);
}

/* Whether a declaration can stand before it, and no host compiler or jump gets past that. */
static bool takes_ballot(struct descent *d, const struct statement *statement)
{
    const struct function *function = d->routine.function;
    const struct statement *block = statement->parent;

    return function->kind == FUNCTION_NAMED && !function->labels.count &&
           block->kind == STATEMENT_BLOCK && token_is(d->tokens, block->start, "{") &&
           (!block->parent || block->parent->kind != STATEMENT_SWITCH) &&
           runs_only_on_device(d->routine.file, function->head.name) &&
           is_repeatable(d, statement->test);
}

/* The test as the argument of a vote, which takes an int. */
static const char *vote_on(struct descent *d, struct range test)
{
    const struct range bytes = bytes_of(d->tokens, test);
    const enum precedence loosest = loosest_operator(d->tokens, test.start, test.end);
    const bool is_bool = loosest == PRECEDENCE_OR || loosest == PRECEDENCE_AND ||
                         loosest == PRECEDENCE_EQUALITY || loosest == PRECEDENCE_COMPARISON ||
                         (loosest == PRECEDENCE_UNARY && token_is(d->tokens, test.start, "!"));

    return format(d->arena, is_bool ? "%.*s" : "bool(%.*s)",
                  SPAN(text_squeeze(d->arena, str_slice(d->tokens->text, bytes.start, bytes.end))));
}

/* Declares a plain variable for the mask before the statement. */
static const char *declare_mask(struct descent *d, const struct statement *statement,
                                enum step_kind kind, const char *stem)
{
    const uint32_t ordinal = d->paths->ordinals[statement->index];
    const char *name = local_name(d, stem, ordinal > 1 ? ordinal : 0);

    add_step(d, kind, bytes_of(d->tokens, range_of(statement->start, statement->start + 1)), name,
             vote_on(d, statement->test));
    return name;
}

static void enter_loop(struct descent *d, const struct statement *loop, bool in_body)
{
    const bool plain =
        loop->kind == STATEMENT_LOOP && !loop->declares && loop->test.end > loop->test.start;
    const struct statement_spread *body = &d->spreads[loop->child->index];
    const bool left_at_test =
        plain && !body->jumps[LEAVES_BY_BREAK] && !body->jumps[LEAVES_BY_RETURN];

    if (left_at_test && loop->lead == loop->start && takes_ballot(d, loop)) {
        d->lanes.mask = declare_mask(d, loop, STEP_LOOP_MASK, "loop_mask");
        add_step(d, STEP_LOOP_BALLOT, bytes_of(d->tokens, loop->test), d->lanes.mask,
                 d->lanes.last->detail);
        return;
    }
    const char *name = local_name(d, "lanes", loop->index);
    if (!in_body && !left_at_test)
        give_up(d, loop->start,
                "it stands in the head of a loop that lanes also leave from the body");
    if (!plain && !token_is(d->tokens, loop->child->start, "{")) {
        give_up(d, loop->start, "lanes leave this loop at different times; put its body in braces");
        return;
    }
    add_step(d, STEP_LOOP, bytes_of(d->tokens, range_of(loop->lead, loop->start + 1)), name, "");
    const size_t first = loop->child->start + 1;
    add_step(d, plain ? STEP_TEST : STEP_TURN,
             bytes_of(d->tokens, plain ? loop->test : range_of(first, first)), name, "");
}

/* The arm with `default` is left out: it gets the lanes that no other arm takes. */
static const char *arms_of(struct descent *d, const struct statement *body)
{
    struct buf all = {.arena = d->arena};

    for (const struct statement *s = body->child; s; s = s->next) {
        const size_t start = all.len;
        bool has_default = false;

        for (; s && s->kind == STATEMENT_LABEL; s = s->next) {
            const struct range label = bytes_of(d->tokens, s->head);

            has_default |= token_is(d->tokens, s->start, "default");
            buf_printf(
                &all, "%s%.*s", all.len > start ? ", " : "(",
                SPAN(text_squeeze(d->arena, str_slice(d->tokens->text, label.start, label.end))));
        }
        buf_adds(&all, all.len > start ? ")" : "");
        buf_resize(&all, has_default ? start : all.len);
        if (!s)
            break;
    }
    return buf_str(&all).ptr;
}

static bool has_stray_label(const struct function *function, const struct statement *body)
{
    for (size_t i = body->index + 1; i < function->statements.count; i++) {
        const struct statement *s = function->statements.items[i];

        if (s->start >= body->end)
            break;
        if (s->kind == STATEMENT_LABEL && s->parent != body &&
            (!s->parent->parent || s->parent->parent->kind != STATEMENT_SWITCH))
            return true;
    }
    return false;
}

static void enter_switch(struct descent *d, const struct statement *statement)
{
    if (has_stray_label(d->routine.function, statement->child))
        give_up(d, statement->start, "this switch has labels inside an #if or another statement");
    add_step(d, STEP_SWITCH, bytes_of(d->tokens, statement->test),
             local_name(d, "lanes", statement->index), arms_of(d, statement->child));
}

static void enter_branch(struct descent *d, const struct statement *branch, bool in_else)
{
    if (!takes_ballot(d, branch)) {
        add_step(d, STEP_BRANCH, bytes_of(d->tokens, branch->test),
                 local_name(d, "lanes", branch->index), "");
        return;
    }
    const char *name = declare_mask(d, branch, STEP_BALLOT, "branch_mask");
    d->lanes.mask = !in_else             ? name
                    : is_full(&d->lanes) ? format(d->arena, "~%s", name)
                                         : format(d->arena, "%s & ~%s", d->lanes.mask, name);
}

/* `child` is NULL for the head of a loop. */
static void enter(struct descent *d, const struct statement *statement,
                  const struct statement *child)
{
    if (!parts(d, d->spreads[statement->index].decides))
        return;
    if (statement->cut)
        give_up(d, statement->start, "an #if chooses the head of this statement");
    else if (loosest_operator(d->tokens, statement->test.start, statement->test.end) ==
             PRECEDENCE_COMMA)
        give_up(d, statement->start, "this condition has a comma; put it in parentheses");
    else if (statement->kind == STATEMENT_LOOP || is_macro_loop(d->routine, statement))
        enter_loop(d, statement, child);
    else if (statement->kind == STATEMENT_HEADED)
        give_up(d, statement->start, "it is not known which lanes this macro lets into its body");
    else if (statement->declares)
        give_up(d, statement->start, "this condition is a declaration; move that before it");
    else if (statement->kind == STATEMENT_SWITCH)
        enter_switch(d, statement);
    else
        enter_branch(d, statement, child != statement->child);
}

/* The statement whose lanes narrow to those of this one: the one before it, or else its parent. */
static const struct statement *source_of(struct descent *d, const struct statement *statement)
{
    const struct statement *before = statement->previous;

    if (!before || statement->parent->kind != STATEMENT_BLOCK)
        return statement->parent;
    return statement->kind == STATEMENT_LABEL && before->kind != STATEMENT_LABEL &&
                   !parts(d, d->spreads[statement->index].before)
               ? statement->parent
               : before;
}

static void advance(struct descent *d, const struct statement *statement)
{
    const struct statement *from = source_of(d, statement), *around = statement->parent->parent;

    d->lanes = d->paths->arriving[from->index];
    if (from == statement->parent)
        enter(d, from, statement);
    else if (parts(d, leaving_spread(&d->spreads[from->index])))
        watch_exits(d, from);
    if (statement->kind != STATEMENT_LABEL || !statement->previous ||
        statement->previous->kind == STATEMENT_LABEL)
        return;
    if (from != statement->parent)
        give_up(d, statement->start, "lanes that took different ways meet at this label");
    else if (around && around->kind == STATEMENT_SWITCH &&
             parts(d, d->spreads[around->index].decides) &&
             !always_jumps(d->tokens, statement->previous))
        give_up(d, statement->start, "lanes of the case before fall through to this one");
}

static void descend(struct descent *d, const struct statement *statement)
{
    struct arena scratch = {0};
    LIST(const struct statement *) way = {0};

    for (const struct statement *s = statement; !d->paths->arriving[s->index].mask;
         s = source_of(d, s))
        PUSH(&scratch, way, s);
    for (; way.count; way.count--) {
        advance(d, LAST(way));
        d->paths->arriving[LAST(way)->index] = d->lanes;
    }
    d->lanes = d->paths->arriving[statement->index];
    arena_release(&scratch);
}

static void pass_choices(struct descent *d, size_t at)
{
    const struct function *function = d->routine.function;
    const choices before = choices_before(d->arena, function, at);
    const size_t first = function->body->start + 1;

    EACH (choice, before) {
        size_t index;

        if (!parts(d, expression_spread(d->routine, choice->test)))
            continue;
        if (function->kind == FUNCTION_MACRO)
            give_up(d, choice->sign, "only some lanes pass this operator, in a macro");
        FIRST_WHERE(index, function->choices.count, function->choices.items[index] >= choice->sign);
        const char *all = local_name(d, "operand_masks", 0),
                   *own = format(d->arena, "%s[%zu]", all, index);
        add_step(d, STEP_CHOICES, bytes_of(d->tokens, range_of(first, first)), all,
                 format(d->arena, "%zu", function->choices.count));
        add_step(d, STEP_CHOICE, bytes_of(d->tokens, choice->test), own, "");
        d->lanes.mask = own;
    }
}

static bool parameter_parts_lanes(const struct declaration *callee, size_t position, unsigned depth)
{
    const struct routine routine = {callee->file, declared_function(callee)};
    struct program *program = callee->file->program;

    program->depth++;
    bool parted = is_out_of_reach(program);
    EACH (variable, routine.function->variables) {
        if ((*variable)->parameter != (int)position && !str_is((*variable)->name, "__VA_ARGS__"))
            continue;
        EACH (mention, (*variable)->mentions) {
            if (parted || mention->access == ACCESS_DECLARE)
                continue;
            const struct lanes inner = narrow_to_token(routine, FULL_MASK, mention->at);
            parted = inner.last || inner.obstacle ||
                     (depth &&
                      callee_parts_lanes(routine, range_of(mention->at, mention->end), depth - 1));
        }
    }
    program->depth--;
    return parted;
}

bool callee_parts_lanes(struct routine routine, struct range argument, unsigned depth)
{
    const struct tokens *tokens = routine.function->tokens;
    const size_t opener = tokens->items[argument.start].parent, callee = callee_of(tokens, opener);

    if (!callee || !token_among(tokens, argument.start - 1, "( ,") ||
        !token_among(tokens, argument.end, ", )"))
        return false;
    const callees *all = callees_at(routine.file, callee);
    EACH (each, *all)
        if ((*each)->is_defined && (*each)->opener &&
            parameter_parts_lanes(*each, position_in_list(tokens, argument.start), depth))
            return true;
    return false;
}

static void check_brackets(struct descent *d, const struct statement *statement, size_t at)
{
    const struct tokens *tokens = d->tokens;

    for (size_t opener; (opener = tokens->items[at].parent) > statement->start; at = opener) {
        const size_t callee = callee_of(tokens, opener);

        for (size_t i = opener + 1; i < at; i = unit_end(tokens, i))
            if (token_among(tokens, i, "if for while do switch return break continue"))
                give_up(d, i, "this statement stands inside an expression or a macro's arguments");
        if (callee && macros_named(d->routine.file, token_text(tokens, callee))->count)
            EACH (macro, meaning_of(d->routine.file, token_text(tokens, callee))->declarations)
                if (macro->is_macro &&
                    parameter_parts_lanes(macro, position_in_list(tokens, at), 0))
                    give_up(d, callee,
                            "this macro evaluates its argument under a condition; compute the "
                            "argument first");
    }
}

/* Nothing is known of the lanes from the first goto or label on, once a goto parts them. */
static void check_gotos(struct descent *d, const struct statement *top)
{
    const struct function *function = d->routine.function;

    if (!parts(d, d->spreads[0].leaves[LEAVES_BY_GOTO]))
        return;
    while (top->parent && top->parent != function->body)
        top = top->parent;
    for (const struct statement *s = function->body->child; s && s->start < top->end; s = s->next)
        if (d->spreads[s->index].jumps[LEAVES_BY_GOTO] ||
            (function->labels.count && function->labels.items->start < s->end))
            give_up(d, s->start, "a goto here parts the lanes");
}

static const struct paths *paths_from(struct routine routine, const char *mask)
{
    struct program *program = routine.file->program;
    const struct function *function = routine.function;
    const struct str key = str_of(format(program->arena, "%p %s", (const void *)function, mask));
    struct paths *paths = map_get(&program->paths, key);
    uint32_t counts[STATEMENT_ALTERNATIVES + 1] = {0};

    if (paths)
        return paths;
    map_put(program->arena, &program->paths, key, paths = NEW(program->arena, struct paths));
    paths->arriving = NEW_ARRAY(program->arena, struct lanes, function->statements.count);
    paths->ordinals = NEW_ARRAY(program->arena, uint32_t, function->statements.count);
    paths->arriving[0].mask = mask;
    EACH (statement, function->statements)
        paths->ordinals[(*statement)->index] = ++counts[(*statement)->kind];
    return paths;
}

static struct descent descent_to(struct routine routine, const char *mask,
                                 const struct statement *statement)
{
    const struct function_spread *spread = spread_of(routine);
    struct descent d = {routine.file->program->arena, routine,
                        routine.function->tokens,     spread->statements,
                        paths_from(routine, mask),    {.mask = mask}};

    if (routine.function->too_deep || !spread->complete) {
        give_up(&d, statement->start,
                "the statements or the calls here nest too deep to be followed");
        return d;
    }
    check_gotos(&d, statement);
    if (!d.lanes.obstacle)
        descend(&d, statement);
    return d;
}

struct lanes narrow_to_statement(struct routine routine, const char *mask,
                                 const struct statement *statement)
{
    return descent_to(routine, mask, statement).lanes;
}

struct lanes narrow_to_token(struct routine routine, const char *mask, size_t at)
{
    const struct statement *statement = statement_at(routine.function, at);
    struct descent d = descent_to(routine, mask, statement);

    if (d.lanes.obstacle)
        return d.lanes;
    if (loop_repeats(routine.function, statement, at))
        enter(&d, statement, NULL);
    check_brackets(&d, statement, at);
    pass_choices(&d, at);
    return d.lanes;
}
