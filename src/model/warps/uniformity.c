/* Sums a function up: its statements and variables feed each other until nothing changes. */
#include "model/warps/uniformity.h"
#include "model/functions/callees.h"
#include "model/functions/macros.h"
#include "model/functions/reach.h"
#include "model/warps/launches.h"
#include "syntax/phrase/syntax.h"

/* A chain of assignments against the order of the text takes a round for each link. */
enum { ROUND_LIMIT = 12 };

struct summing {
    struct routine routine;
    const struct tokens *tokens;
    struct function_spread *sum;
    bool changed;
    unsigned enclosing; /* loops and switches around the statement at hand */
    unsigned counting;  /* those of them in which lanes that leave a kernel still count */
};

static void widen(struct summing *s, struct lane_spread *spread, struct lane_spread more)
{
    const struct lane_spread joined = spread_join(*spread, more);

    s->changed |= joined.differs != spread->differs ||
                  (!joined.differs &&
                   (joined.parameters != spread->parameters || joined.shape != spread->shape));
    *spread = joined;
}

struct lane_spread leaving_spread(const struct statement_spread *statement)
{
    struct lane_spread spread = {0};

    for (enum leaving way = 0; way < LEAVINGS; way++)
        spread = spread_join(spread, statement->leaves[way]);
    return spread;
}

static void add_jump(const struct summing *s, struct statement_spread *to, enum leaving way,
                     struct lane_spread spread)
{
    if (way == LEAVES_BY_RETURN && s->sum->is_kernel && !s->counting)
        return;
    to->jumps[way] = true;
    to->leaves[way] = spread_join(to->leaves[way], spread);
}

/* A macro that stands as a statement may jump. */
static void sum_macro(struct summing *s, const struct statement *statement)
{
    const struct function *function = s->routine.function;
    const struct c_variable *name = variable_at(function, statement->start);

    if (!name || name->declared_at ||
        (!token_is(s->tokens, statement->start + 1, "(") &&
         statement->head.end > statement->start + 1))
        return;
    const call_sites *macros = macros_named(s->routine.file, name->name);
    EACH (macro, *macros) {
        const struct function_spread *inner = spread_of((struct routine){
            macro->file, function_defined_at(&macro->file->functions, macro->name)});

        for (enum leaving way = 0; way < LEAVINGS; way++)
            if (inner->statements[0].jumps[way])
                add_jump(s, &s->sum->statements[statement->index], way, DIFFERS);
    }
}

/* A jump that is not the statement itself is a macro's argument, taken who knows when. */
static void sum_jumps(const struct summing *s, const struct statement *statement)
{
    static const char *const words[] = {"break", "continue", "return", "goto"};
    const bool breaks = s->enclosing || s->routine.function->kind == FUNCTION_MACRO;

    for (size_t at = statement->start; at < statement->end; at++) {
        if (token_is(s->tokens, at, "{") && function_of_body(s->tokens, at).body == at)
            at = unit_end(s->tokens, at) - 1;
        for (enum leaving way = breaks ? LEAVES_BY_BREAK : LEAVES_BY_RETURN; way < LEAVINGS; way++)
            if (token_kind(s->tokens, at) == TOKEN_NAME && token_is(s->tokens, at, words[way]))
                add_jump(s, &s->sum->statements[statement->index], way,
                         (struct lane_spread){.differs = at > statement->start});
    }
}

static struct lane_spread test_spread(const struct summing *s, const struct statement *statement)
{
    if (statement->has_rival)
        return DIFFERS;
    if (statement->kind == STATEMENT_HEADED)
        return (struct lane_spread){
            .differs = !token_among(s->tokens, statement->start, "try struct class union")};
    if (statement->kind == STATEMENT_BLOCK || statement->kind == STATEMENT_ALTERNATIVES ||
        token_is(s->tokens, statement->start + 1, "constexpr"))
        return (struct lane_spread){0};
    return statement->declares ? DIFFERS : expression_spread(s->routine, statement->test);
}

/* In a kernel, whose parameters are the same in all lanes. */
static bool may_differ(struct lane_spread spread)
{
    return spread.differs || spread.shape;
}

static void sum_statement(struct summing *s, const struct statement *statement);

static void sum_children(struct summing *s, const struct statement *statement)
{
    struct statement_spread *own = &s->sum->statements[statement->index];
    struct lane_spread before = {0};

    for (const struct statement *child = statement->child; child; child = child->next) {
        struct statement_spread *inner = &s->sum->statements[child->index];

        if (statement->kind != STATEMENT_BLOCK ||
            (child->kind == STATEMENT_LABEL && child->previous &&
             always_jumps(s->tokens, child->previous) &&
             token_among(s->tokens, child->start, "case default")))
            before = (struct lane_spread){0};
        widen(s, &inner->before, before);
        sum_statement(s, child);
        for (enum leaving way = 0; way < LEAVINGS; way++)
            if (inner->jumps[way])
                add_jump(s, own, way, spread_join(inner->leaves[way], before));
        before = spread_join(before, leaving_spread(inner));
    }
}

static void sum_statement(struct summing *s, const struct statement *statement)
{
    struct statement_spread *own = &s->sum->statements[statement->index];
    /* A macro that is not understood may be an if, and then a loop around it takes its jumps. */
    const bool loops = statement->kind == STATEMENT_LOOP || is_macro_loop(s->routine, statement) ||
                       (statement->kind == STATEMENT_HEADED && !s->enclosing &&
                        s->routine.function->kind != FUNCTION_MACRO);

    if (statement->kind == STATEMENT_JUMP || statement->kind == STATEMENT_SIMPLE)
        sum_jumps(s, statement);
    if (statement->kind == STATEMENT_SIMPLE)
        sum_macro(s, statement);
    if (!statement->child)
        return;
    const bool encloses =
        loops || statement->kind == STATEMENT_SWITCH || statement->kind == STATEMENT_HEADED;
    const bool counts = encloses && (statement->kind != STATEMENT_LOOP || own->counts_returns);
    s->enclosing += encloses;
    s->counting += counts;
    sum_children(s, statement);
    s->enclosing -= encloses;
    s->counting -= counts;
    struct lane_spread decides = test_spread(s, statement);
    for (enum leaving way = 0; way < LEAVINGS && loops; way++)
        if (way != LEAVES_BY_CONTINUE)
            decides = spread_join(decides, own->leaves[way]);
    widen(s, &own->decides, decides);
    if (encloses && !counts && s->sum->is_kernel &&
        (may_differ(decides) || own->jumps[LEAVES_BY_CONTINUE]))
        s->changed = own->counts_returns = true;
    for (enum leaving way = 0; way < LEAVINGS; way++) {
        const bool ends_here = (way == LEAVES_BY_BREAK && statement->kind == STATEMENT_SWITCH) ||
                               (way <= LEAVES_BY_CONTINUE && loops) ||
                               (way == LEAVES_BY_RETURN && s->sum->is_kernel && !s->counting);

        own->jumps[way] &= !ends_here;
        own->leaves[way] =
            own->jumps[way] ? spread_join(own->leaves[way], decides) : (struct lane_spread){0};
    }
}

/* Which of the lanes that are in `scope` get to the token. */
static struct lane_spread arrival(const struct summing *s, const struct statement *scope, size_t at)
{
    const struct function *function = s->routine.function;
    const struct statement *statement = statement_at(function, at);
    const struct statement_spread *all = s->sum->statements;
    struct lane_spread spread = all[0].leaves[LEAVES_BY_GOTO];
    struct arena scratch = {0};
    const choices before = choices_before(&scratch, function, at);

    EACH (choice, before)
        spread = spread_join(spread, expression_spread(s->routine, choice->test));
    spread.differs |= !macros_evaluate(&scratch, function, at);
    arena_release(&scratch);
    if (statement != scope && loop_repeats(function, statement, at))
        spread = spread_join(spread, all[statement->index].decides);
    for (; statement != scope && statement->parent && statement->parent != scope && !spread.differs;
         statement = statement->parent)
        spread = spread_join(spread_join(spread, all[statement->index].before),
                             all[statement->parent->index].decides);
    return spread;
}

static bool default_differs(const struct tokens *tokens, struct range value)
{
    for (size_t at = value.start; at < value.end; at++)
        if (token_is(tokens, at, "threadIdx") || call_opener(tokens, at))
            return true;
    return false;
}

static struct lane_spread change_spread(const struct summing *s, const struct c_variable *variable,
                                        const struct c_mention *change)
{
    const struct tokens *tokens = s->tokens;
    const bool pointee =
        variable->is_pointer && !variable->is_array &&
        (change->end > change->at + 1 ||
         (token_is(tokens, change->at - 1, "*") && !token_among(tokens, change->end, "++ --")));

    if (change->access == ACCESS_DECLARE && variable->parameter >= 0)
        return (struct lane_spread){.differs = default_differs(tokens, change->value)};
    /* A constructor may do anything. */
    if (change->access == ACCESS_DECLARE)
        return token_is(tokens, change->at + 1, "=") || variable->is_pointer ||
                       is_type_word(tokens, change->at - 1) || token_is(tokens, change->at - 1, ",")
                   ? expression_spread(s->routine, change->value)
                   : DIFFERS;
    if (pointee || variable->is_const)
        return (struct lane_spread){0};
    if (change->access == ACCESS_PASS)
        return (struct lane_spread){.differs =
                                        call_may_change(s->routine.function, variable, change)};
    if (change->access > ACCESS_PASS || change->in_lambda)
        return DIFFERS;
    return spread_join(
        spread_join(expression_spread(s->routine, change->value),
                    expression_spread(s->routine, range_of(change->at + 1, change->end))),
        arrival(s, variable->scope ? variable->scope : s->routine.function->body, change->at));
}

/* As the counter that is given to the head of a loop. */
static bool is_declared_by_macro(const struct summing *s, const struct c_variable *variable,
                                 const struct c_mention *change)
{
    const size_t callee = callee_of(s->tokens, s->tokens->items[change->at].parent);

    return callee && macro_role(s->routine.file, token_text(s->tokens, callee)) &&
           !macros_named(s->routine.file, variable->name)->count &&
           call_may_change(s->routine.function, variable, change);
}

static void sum_variable(struct summing *s, const struct c_variable *variable)
{
    struct lane_spread *spread = &s->sum->variables[variable->index];

    if (variable->parameter >= 0)
        widen(s, spread,
              variable->parameter < PARAMETER_LIMIT
                  ? (struct lane_spread){.parameters = 1ULL << variable->parameter}
                  : DIFFERS);
    if (!variable->is_const &&
        (variable->is_static || changes_by_macros(s->routine.function, variable->name)->count))
        widen(s, spread, DIFFERS);
    EACH (change, variable->changes)
        if (!spread->differs)
            widen(s, spread,
                  variable->declared_at
                      ? change_spread(s, variable, change)
                      : (struct lane_spread){.differs = change->access <= ACCESS_UPDATE ||
                                                        is_declared_by_macro(s, variable, change)});
}

static struct lane_spread sum_result(const struct summing *s)
{
    const struct function *function = s->routine.function;
    struct lane_spread result = {0};
    bool returns = false;

    if (function->kind == FUNCTION_MACRO)
        return expression_spread(s->routine, range_of(function->body->start, function->body->end));
    EACH (each, function->statements)
        if ((*each)->kind == STATEMENT_JUMP && token_is(s->tokens, (*each)->start, "return")) {
            result = spread_join(result, expression_spread(s->routine, (*each)->head));
            returns = true;
        }
    return returns ? spread_join(result, leaving_spread(&s->sum->statements[0])) : DIFFERS;
}

static bool is_kernel(struct routine routine)
{
    const struct function *function = routine.function;

    if (function->kind != FUNCTION_NAMED)
        return false;
    const enum space space = space_of(routine.file, function->head.name);
    return space == SPACE_KERNEL ||
           (space != SPACE_DEVICE &&
            symbol_named(routine.file, function_name(function))->launches.count);
}

const struct function_spread *spread_of(struct routine routine)
{
    struct program *program = routine.file->program;
    const struct function *function = routine.function;
    struct summing s = {routine, function->tokens,
                        map_get(&program->spreads, function_key(function)), .changed = true};

    if (s.sum)
        return s.sum;
    s.sum = NEW(program->arena, struct function_spread);
    map_put(program->arena, &program->spreads, function_key(function), s.sum);
    s.sum->statements =
        NEW_ARRAY(program->arena, struct statement_spread, function->statements.count);
    s.sum->variables = NEW_ARRAY(program->arena, struct lane_spread, function->variables.count + 1);
    s.sum->is_kernel = is_kernel(routine);
    program->depth++;
    const bool too_deep = is_out_of_reach(program);
    for (unsigned round = 0; s.changed && !too_deep; round++) {
        s.changed = false;
        EACH (variable, function->variables)
            if (round >= ROUND_LIMIT && (*variable)->declared_at)
                widen(&s, &s.sum->variables[(*variable)->index], DIFFERS);
            else
                sum_variable(&s, *variable);
        sum_statement(&s, function->body);
    }
    s.sum->result = too_deep ? DIFFERS : sum_result(&s);
    s.sum->complete = !too_deep;
    program->depth--;
    return s.sum;
}

static bool argument_differs(const struct call_site *call, size_t position)
{
    const struct routine caller = routine_at(call->file, call->name);
    struct arena scratch = {0};

    if (!call->opener || caller.function->kind == FUNCTION_OUTSIDE)
        return true;
    const ranges items = bracket_items(&scratch, caller.function->tokens, call->opener);
    const struct range item = position < items.count ? items.items[position] : (struct range){0};
    arena_release(&scratch);
    return !spread_of(caller)->complete || differs(caller, expression_spread(caller, item));
}

static bool parameter_differs(struct routine routine, size_t position)
{
    if (routine.function->kind == FUNCTION_LAMBDA || is_out_of_reach(routine.file->program))
        return true;
    const struct symbol *symbol = symbol_named(routine.file, function_name(routine.function));
    bool called = false;
    EACH (call, symbol->calls) {
        if (!call_may_mean(call, routine.function))
            continue;
        if (argument_differs(call, position))
            return true;
        called = true;
    }
    return !called || symbol->is_referred_to;
}

bool differs(struct routine routine, struct lane_spread spread)
{
    struct program *program = routine.file->program;
    const bool is_kernel = spread_of(routine)->is_kernel;
    struct function_spread *sum = map_get(&program->spreads, function_key(routine.function));

    spread.differs = spread.differs || (spread.shape && spread.shape & ~shape_of(routine).holds);
    for (size_t i = 0;
         i < PARAMETER_LIMIT && spread.parameters >> i && !spread.differs && !is_kernel; i++) {
        const uint64_t bit = 1ULL << i;

        if (spread.parameters & bit && !(sum->asked & bit)) {
            /* While this is being settled, a recursive call finds that it differs. */
            sum->asked |= bit;
            sum->differing |= bit;
            program->depth++;
            if (!parameter_differs(routine, i))
                sum->differing &= ~bit;
            program->depth--;
        }
        spread.differs = spread.parameters & bit & sum->differing;
    }
    return spread.differs;
}
