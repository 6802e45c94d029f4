/* Follows the lanes through calls. A family of overloads takes the mask as a whole, or not at all.
 */
#include "model/functions/overloads.h"
#include "model/warps/lanes.h"

enum { OWN_STEP_LIMIT = 24 };

/* How lanes arrive at the start of a family of functions. */
struct entry_lanes {
    struct lanes lanes;
    steps steps; /* in its own declarations and callers */
    LIST(const struct entry_lanes *) above;
};

struct handing {
    struct arena *arena;
    struct routine routine;
    struct overloads family;
    struct entry_lanes *entry;
};

static const struct entry_lanes *entry_of(struct routine routine);

/* The mask goes last, with a default. Where a call is open it goes first, after the "(". */
static struct range place_in(const struct handing *h, const struct tokens *tokens, size_t opener)
{
    const struct token *open = &tokens->items[opener];

    return h->family.open ? (struct range){open->end, open->end}
                          : (struct range){open->start, tokens->items[open->partner].end};
}

static bool is_new(struct arena *arena, struct map *seen, const void *thing)
{
    return map_add(arena, seen, str_copy(arena, (struct str){(const char *)&thing, sizeof thing}));
}

static const struct lane_step *new_step(const struct handing *h, struct lane_step step)
{
    step.name = h->entry->lanes.mask;
    step.tagged =
        h->routine.function->kind != FUNCTION_MACRO && (h->family.open || h->family.has_outsiders);
    return arena_copy(h->arena, &step, sizeof step);
}

static void add_parameter(const struct handing *h, const struct declaration *declaration)
{
    const struct tokens *tokens = declaration->file->functions.tokens;
    const bool takes_any = declaration->signature.parameters.count;

    if (!declaration->opener ||
        (h->family.open && token_is(tokens, declaration->opener + 1, "void") && !takes_any) ||
        head_has(declaration, "virtual") || h->family.is_builtin) {
        lanes_give_up(
            &h->entry->lanes, declaration->file, declaration->name,
            "only some lanes call this, and it cannot take a further parameter as it is declared");
        return;
    }
    const enum step_kind last = declaration->is_macro                              ? STEP_FORMAL
                                : takes_default(h->arena, &h->family, declaration) ? STEP_DEFAULT
                                                                                   : STEP_PARAMETER;
    const enum step_kind first = declaration->is_macro ? STEP_FIRST_ARGUMENT : STEP_FIRST_PARAMETER;
    PUSH(h->arena, h->entry->steps,
         new_step(h, (struct lane_step){h->family.open ? first : last, declaration->file,
                                        place_in(h, tokens, declaration->opener),
                                        h->entry->lanes.mask, .detail = takes_any ? ", " : ""}));
}

static const struct lane_step *argument_step(const struct handing *h, const struct call_site *call,
                                             const char *mask)
{
    const size_t count = argument_count(call);
    const char *detail = !h->family.open ? defaults_left_out(h->arena, &h->family, count)
                         : count         ? ", "
                                         : "";

    return new_step(h, (struct lane_step){h->family.open ? STEP_FIRST_ARGUMENT : STEP_ARGUMENT,
                                          call->file,
                                          place_in(h, call->file->functions.tokens, call->opener),
                                          mask, .detail = detail});
}

void lanes_inherit(struct lanes *lanes, const struct lanes *from)
{
    lanes->unseen = lanes->unseen ? lanes->unseen : from->unseen;
    if (from->obstacle && !lanes->obstacle) {
        lanes->obstacle = from->obstacle;
        lanes->obstacle_file = from->obstacle_file;
        lanes->obstacle_at = from->obstacle_at;
    }
}

/* The lanes at a call, or where a lambda is made. The entry takes over the steps that lead there.
 */
static struct lanes follow_to(struct arena *arena, struct entry_lanes *entry, struct map *seen,
                              struct routine outer, size_t at)
{
    const struct entry_lanes *above = entry_of(outer);
    const struct lanes there = narrow_to_token(outer, above->lanes.mask, at);

    lanes_inherit(&entry->lanes, &above->lanes);
    lanes_inherit(&entry->lanes, &there);
    if (above != entry && !is_full(&above->lanes))
        PUSH(arena, entry->above, above);
    for (const struct lane_step *step = there.last; step && is_new(arena, seen, step);
         step = step->previous)
        PUSH(arena, entry->steps, step);
    return there;
}

/* ptxas 13 takes lanes to return together from a call that is not inlined, and may drop the wait of
 * the next vote. It keeps a barrier. */
static void wait_after(const struct handing *h, struct routine caller, size_t call)
{
    const struct function *function = caller.function;
    const struct statement *statement = statement_at(function, call);
    bool stays_a_call = false;

    EACH (member, h->family.members)
        stays_a_call |= head_has(*member, "__noinline__");
    if (!stays_a_call || function->kind != FUNCTION_NAMED || statement->kind != STATEMENT_SIMPLE ||
        !token_is(function->tokens, statement->end - 1, ";") ||
        !runs_only_on_device(caller.file, function->head.name) ||
        differs(caller, leaving_spread(&spread_of(caller)->statements[statement->index])))
        return;
    const struct lanes there = narrow_to_statement(caller, entry_of(caller)->lanes.mask, statement);
    const struct range start = range_of(statement->start, statement->start + 1);
    PUSH(h->arena, h->entry->steps,
         new_step(h, (struct lane_step){STEP_BARRIER_AFTER, caller.file,
                                        bytes_of(function->tokens, start), there.mask,
                                        .detail = is_full(&there) ? "" : there.mask}));
}

static void follow_callers(struct handing *h)
{
    struct lanes *lanes = &h->entry->lanes;
    struct map seen = {0};
    const bool has_default = h->routine.function->kind != FUNCTION_MACRO && !h->family.open;
    bool parted = false, called = false;

    EACH (call, h->family.calls) {
        const struct routine caller = routine_at(call->file, call->name);
        const struct lanes there = follow_to(h->arena, h->entry, &seen, caller, call->name);
        /* One overload that calls another passes on what it got itself. */
        const bool passes_on = entry_of(caller) == h->entry && !there.last;

        called |= !passes_on;
        parted |= !passes_on && !is_full(&there);
        if (call->opener && !(is_full(&there) && has_default))
            PUSH(h->arena, h->entry->steps, argument_step(h, call, there.mask));
        wait_after(h, caller, call->name);
    }
    if (!called || h->family.is_referred_to || h->family.constructs)
        lanes->unseen = str_cstr(h->arena, function_name(h->routine.function));
    if (!parted) {
        lanes->mask = FULL_MASK;
        h->entry->steps.count = 0;
        return;
    }
    if (h->family.is_referred_to)
        lanes_give_up(lanes, h->routine.file, h->routine.function->head.name,
                      "only some lanes call this, and its address is taken, so it cannot take a "
                      "further parameter");
    EACH (member, h->family.members)
        add_parameter(h, *member);
}

static size_t type_of_value(const struct tokens *tokens, size_t opener)
{
    size_t at = opener + 1;

    while (token_among(tokens, at, "const unsigned"))
        at++;
    return at;
}

static bool overloads_a_shuffle(const struct handing *h)
{
    EACH (call, h->family.calls)
        if (is_qualified(call->file->functions.tokens, call->name))
            return false;
    return h->family.is_builtin &&
           str_among(function_name(h->routine.function), "__shfl __shfl_up __shfl_down __shfl_xor");
}

/* Its calls take their masks as those of CUDA's own do, so it follows that one. CUDA has come to
 * cover 64 bits itself, which leaves an overload for those unused. */
static void follow_shuffle(const struct handing *h)
{
    const struct tokens *own = h->routine.function->tokens;
    const struct str type =
        token_text(own, type_of_value(own, h->routine.function->head.parameters));

    if (str_among(type, "double long int64_t uint64_t")) {
        h->entry->lanes.mask = FULL_MASK;
        return;
    }
    EACH (each, h->family.members) {
        const struct declaration *member = *each;
        const struct tokens *tokens = member->file->functions.tokens;

        if (str_eq(token_text(tokens, type_of_value(tokens, member->opener)), type))
            PUSH(h->arena, h->entry->steps,
                 new_step(h, (struct lane_step){
                                 STEP_OVERLOAD, member->file,
                                 bytes_of(tokens, range_of(member->name, member->opener + 1)),
                                 h->entry->lanes.mask,
                                 .detail = str_cstr(h->arena, token_text(tokens, member->name))}));
    }
}

/* The index has no name for an operator, nor for a friend or a member of a local class. */
static void follow_unlisted(const struct handing *h)
{
    const struct function *function = h->routine.function;
    const struct str name = function_name(function);
    const bool is_operator = str_is(name, "operator") || !is_word(*name.ptr) ||
                             token_is(function->tokens, function->head.name - 1, "operator");
    const call_sites *calls =
        is_operator ? &(call_sites){0} : &symbol_named(h->routine.file, name)->calls;

    h->entry->lanes.unseen = is_operator ? "the operator" : str_cstr(h->arena, name);
    EACH (call, *calls) {
        const struct lanes there = lanes_at(routine_at(call->file, call->name), call->name);

        if (there.obstacle || !is_full(&there))
            lanes_give_up(&h->entry->lanes, call->file, call->name,
                          "only some lanes make this call; pass the function their mask");
    }
}

static void enter_function(struct handing *h)
{
    struct program *program = h->routine.file->program;
    const char *name = "warp_mask";

    h->family = overloads_of(h->arena, h->routine);
    if (!h->family.members.count) {
        follow_unlisted(h);
        return;
    }
    /* The longest is the same from whichever member the family is reached. */
    EACH (member, h->family.members) {
        const char *fresh = fresh_name((*member)->file, "warp_mask");

        name = strlen(fresh) > strlen(name) ? fresh : name;
    }
    /* Functions that call each other in a ring are all given the mask. */
    h->entry->lanes.mask = name;
    if (overloads_a_shuffle(h)) {
        follow_shuffle(h);
        return;
    }
    EACH (member, h->family.members)
        if ((*member)->is_defined)
            map_put(h->arena, &program->entries, function_key(declared_function(*member)),
                    h->entry);
    program->depth++;
    follow_callers(h);
    program->depth--;
}

static bool is_made_on_device(struct routine lambda)
{
    const struct function *outer = routine_at(lambda.file, lambda.function->head.start).function;

    return outer->kind != FUNCTION_OUTSIDE &&
           (outer->kind != FUNCTION_NAMED || space_of(lambda.file, outer->head.name) != SPACE_HOST);
}

static bool runs_where_made(struct routine outer, const struct function *lambda, const char *mask)
{
    enum { FORWARDING_LIMIT = 3 };
    const size_t start = lambda->head.start;
    const struct c_variable *name =
        token_is(lambda->tokens, start - 1, "=") ? variable_at(outer.function, start - 2) : NULL;

    if (!name)
        return !callee_parts_lanes(outer, range_of(start, lambda->end), FORWARDING_LIMIT);
    EACH (mention, name->mentions) {
        const struct lanes there = narrow_to_token(outer, entry_of(outer)->lanes.mask, mention->at);

        if (there.obstacle || !same(there.mask, mask) ||
            callee_parts_lanes(outer, range_of(mention->at, mention->end), FORWARDING_LIMIT))
            return false;
    }
    return true;
}

/* It takes no further parameter, but can capture the mask of the place where it is made. */
static void enter_lambda(struct routine routine, struct entry_lanes *entry)
{
    const size_t start = routine.function->head.start;
    const struct routine outer = routine_at(routine.file, start);
    const struct tokens *tokens = outer.function->tokens;
    struct lanes *lanes = &entry->lanes;

    lanes->unseen = "the lambda";
    if (!is_made_on_device(routine))
        return;
    lanes->mask =
        follow_to(routine.file->program->arena, entry, &(struct map){0}, outer, start).mask;
    /* Helper objects cannot be copied, and the masks of operands are the function's own. */
    const bool captures = token_among(tokens, start + 2, ", ]") && !strchr(lanes->mask, '[') &&
                          (token_is(tokens, start + 1, "&") ||
                           (token_is(tokens, start + 1, "=") && !strchr(lanes->mask, '.')));
    if (!runs_where_made(outer, routine.function, lanes->mask))
        lanes_give_up(lanes, routine.file, start,
                      "only some lanes may call this lambda; pass it their mask");
    else if (!is_full(lanes) && !captures)
        lanes_give_up(lanes, routine.file, start,
                      "only some lanes get to this lambda; let it capture by reference");
}

static const struct entry_lanes *entry_of(struct routine routine)
{
    struct program *program = routine.file->program;
    const struct function *function = routine.function;

    /* The function around a lambda may be called from it, and must be seen to be under way. */
    if (function->kind == FUNCTION_LAMBDA && is_made_on_device(routine))
        entry_of(routine_at(routine.file, function->head.start));
    struct handing h = {program->arena, routine,
                        .entry = map_get(&program->entries, function_key(function))};
    if (h.entry)
        return h.entry;
    map_put(h.arena, &program->entries, function_key(function),
            h.entry = NEW(h.arena, struct entry_lanes));
    h.entry->lanes.mask = FULL_MASK;
    if (function->kind == FUNCTION_OUTSIDE)
        h.entry->lanes.unseen = "this code";
    else if (function->kind == FUNCTION_LAMBDA)
        enter_lambda(routine, h.entry);
    else if (is_out_of_reach(program))
        lanes_give_up(&h.entry->lanes, routine.file, function->head.name,
                      "the calls that lead here are too many to be followed");
    else if (!spread_of(routine)->is_kernel)
        enter_function(&h);
    return h.entry;
}

/* In a ring of calls, an entry may have met its obstacle after those below it took over its own. */
static void collect(struct arena *arena, const struct entry_lanes *entry, struct map *seen,
                    struct lanes *lanes, steps *out)
{
    if (!is_new(arena, seen, entry))
        return;
    lanes_inherit(lanes, &entry->lanes);
    for (size_t i = 0; out && i < entry->steps.count; i++)
        PUSH(arena, *out, entry->steps.items[i]);
    EACH (above, entry->above)
        collect(arena, *above, seen, lanes, out);
}

static struct lanes with_callers(struct lanes lanes, const struct entry_lanes *entry, size_t site)
{
    struct arena scratch = {0};

    collect(&scratch, entry, &(struct map){0}, &lanes, NULL);
    arena_release(&scratch);
    lanes.entry = entry;
    lanes.site = (uint32_t)site;
    return lanes;
}

struct lanes lanes_at(struct routine routine, size_t at)
{
    const struct entry_lanes *entry = entry_of(routine);

    return with_callers(narrow_to_token(routine, entry->lanes.mask, at), entry, at);
}

struct lanes lanes_before(struct routine routine, const struct statement *statement)
{
    const struct entry_lanes *entry = entry_of(routine);

    return with_callers(narrow_to_statement(routine, entry->lanes.mask, statement), entry, 0);
}

bool shares_steps(const struct lanes *lanes)
{
    return lanes->site && lanes->last && lanes->last->depth > OWN_STEP_LIMIT;
}

void add_steps(struct arena *arena, const struct lanes *lanes, steps *out)
{
    const bool shares = shares_steps(lanes);

    for (struct lane_step *step = lanes->last; step; step = step->previous) {
        if (shares && step->carrier && step->carrier != lanes->site)
            return;
        step->carrier = shares ? lanes->site : step->carrier;
        PUSH(arena, *out, step);
    }
    if (lanes->entry)
        collect(arena, lanes->entry, &(struct map){0}, &(struct lanes){0}, out);
}
