#include "model/warps/launches.h"
#include "model/functions/callees.h"
#include "model/warps/values.h"
#include "syntax/phrase/syntax.h"

static struct block_shape shape_with(struct routine host, struct range x, bool flat)
{
    const struct tokens *tokens = host.function->tokens;
    const struct lane_value width = proven_value(host, x, true);
    const bool whole = width.known && !width.may_be_real;

    if (whole && width.step % WARP_SIZE == 0 && width.lanes[0] % WARP_SIZE == 0)
        return (struct block_shape){SHAPE_ALIGNED | SHAPE_WHOLE_WARPS,
                                    width.step ? 0 : (unsigned)width.lanes[0]};
    /* A lone operand of another type may be a dim3. */
    const enum precedence loosest = loosest_operator(tokens, x.start, x.end);
    flat &= whole || (loosest > PRECEDENCE_CONDITIONAL && loosest < PRECEDENCE_UNARY);
    return (struct block_shape){flat ? SHAPE_ALIGNED : 0,
                                whole && !width.step ? (unsigned)width.lanes[0] : 0};
}

static struct block_shape shape_of_extents(struct routine host, size_t opener)
{
    const ranges extents = bracket_items(host.file->program->arena, host.function->tokens, opener);
    bool flat = true;

    for (size_t i = 1; i < extents.count; i++) {
        const struct lane_value extent = proven_value(host, extents.items[i], true);

        flat &= extent.known && !extent.step && extent.lanes[0] == 1;
    }
    return extents.count ? shape_with(host, extents.items[0], flat) : (struct block_shape){0};
}

static struct block_shape shape_of_block(struct routine host, struct range block)
{
    const struct tokens *tokens = host.function->tokens;
    const size_t opener = block.start + token_is(tokens, block.start, "dim3");
    const struct c_variable *variable =
        block.end == block.start + 1 ? variable_at(host.function, block.start) : NULL;
    const struct range value = settled_value(host.function, variable);

    if (unit_end(tokens, opener) == block.end && token_among(tokens, opener, "( {") &&
        (opener > block.start || token_is(tokens, opener, "{")))
        return shape_of_extents(host, opener);
    if (value.end == value.start || value.end > block.start)
        return shape_with(host, block, true);
    return token_is(tokens, value.start - 1, "=") ? shape_of_block(host, value)
                                                  : shape_of_extents(host, value.start - 1);
}

static struct block_shape shape_of_launch(const struct call_site *launch)
{
    const struct routine host = routine_at(launch->file, launch->name);
    const struct tokens *tokens = host.function->tokens;
    size_t start = 0, at = launch->opener + 1;

    for (; at < host.function->end && !token_is(tokens, at, ";"); at = unit_end(tokens, at)) {
        const bool ends = token_is(tokens, at, ">") && token_is(tokens, at + 1, ">") &&
                          token_is(tokens, at + 2, ">");

        if (start && (ends || token_is(tokens, at, ",")))
            return shape_of_block(host, range_of(start, at));
        if (ends)
            break;
        start = token_is(tokens, at, ",") ? at + 1 : start;
    }
    return (struct block_shape){0};
}

static void meet(struct block_shape *all, struct block_shape one, size_t *count)
{
    *all = (*count)++ ? (struct block_shape){all->holds & one.holds,
                                             all->width == one.width ? one.width : 0}
                      : one;
}

/* Nothing is common to the users so far, so no further one can add to it. */
static bool is_settled(struct block_shape all, size_t count)
{
    return count && !all.holds && !all.width;
}

static struct block_shape shape_from_users(struct routine routine)
{
    const struct function *function = routine.function;
    struct block_shape all = {0};
    size_t count = 0;

    if (function->kind == FUNCTION_LAMBDA)
        return shape_of(routine_at(routine.file, function->head.start));
    const struct symbol *symbol = symbol_named(routine.file, function_name(function));
    if (symbol->is_referred_to)
        return all;
    EACH (launch, symbol->launches)
        if (!is_settled(all, count) && !is_switched_off(launch->file, launch->name))
            meet(&all, shape_of_launch(launch), &count);
    EACH (call, symbol->calls)
        if (!is_settled(all, count) && call_may_mean(call, function) &&
            !is_switched_off(call->file, call->name))
            meet(&all, shape_of(routine_at(call->file, call->name)), &count);
    return all;
}

struct block_shape shape_of(struct routine routine)
{
    struct program *program = routine.file->program;
    struct block_shape *shape = map_get(&program->launches, function_key(routine.function));

    if (shape)
        return *shape;
    /* While it is being settled, a recursive call finds that nothing is known. */
    map_put(program->arena, &program->launches, function_key(routine.function),
            shape = NEW(program->arena, struct block_shape));
    program->depth++;
    if (!is_out_of_reach(program) && routine.function->kind != FUNCTION_OUTSIDE)
        *shape = shape_from_users(routine);
    program->depth--;
    return *shape;
}
