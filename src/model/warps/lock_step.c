#include "model/warps/lock_step.h"
#include "model/functions/callees.h"
#include "model/warps/trial.h"
#include "syntax/phrase/syntax.h"

/* How far back an access is compared, and how deep a callee is searched for a barrier. */
enum { WINDOW = 256, SEARCH_DEPTH = 3 };

enum meeting {
    APART,
    UNDECIDED,
    SHARED_PLACE, /* lanes meet only at an address that the later one has touched itself */
    FOREIGN_PLACE,
};

struct search {
    struct routine routine;
    bool is_kernel;
    struct race *race;
    struct map racing;
};

/* The small, positive step from each lane's value to the next; or 0. */
static int64_t stride_of(const struct lane_value *value)
{
    const uint64_t stride = (uint64_t)value->lanes[1] - (uint64_t)value->lanes[0];

    for (unsigned i = 2; i < WARP_SIZE; i++)
        if ((uint64_t)value->lanes[i] - (uint64_t)value->lanes[i - 1] != stride)
            return 0;
    return stride <= UINT32_MAX ? (int64_t)stride : 0;
}

/* What spares a comparison with each lane of a value. */
struct layout {
    int64_t stride, low, high;
};

static struct layout layout_of(const struct lane_value *value)
{
    struct layout layout = {stride_of(value), INT64_MAX, INT64_MIN};

    for (unsigned i = 0; i < WARP_SIZE; i++) {
        layout.low = MIN(layout.low, value->lanes[i]);
        layout.high = MAX(layout.high, value->lanes[i]);
    }
    return layout;
}

static uint32_t lanes_with(const struct lane_value *value, const struct layout *layout,
                           int64_t wanted)
{
    const uint64_t offset = (uint64_t)wanted - (uint64_t)value->lanes[0],
                   step = (uint64_t)layout->stride;
    uint32_t lanes = 0;

    if (wanted < layout->low || wanted > layout->high)
        return 0;
    if (layout->low == layout->high)
        return UINT32_MAX;
    if (step)
        return offset < WARP_SIZE * step && offset % step == 0 ? 1U << offset / step : 0;
    for (unsigned i = 0; i < WARP_SIZE; i++)
        lanes |= (uint32_t)(value->lanes[i] == wanted) << i;
    return lanes;
}

static enum meeting meeting_of(const struct access *a, const struct access *b)
{
    const enum meeting undecided = a->memory.part == b->memory.part ? UNDECIDED : APART;
    enum meeting meeting = APART;

    if (a->hidden || a->memory.id != b->memory.id || (!a->writes && !b->writes) ||
        (a->atomic && b->atomic) || a->memory.view != b->memory.view)
        return APART;
    if (!a->address.known || !b->address.known)
        return undecided;
    const struct layout layout = layout_of(&a->address);
    for (unsigned j = 0; j < WARP_SIZE; j++) {
        const uint32_t there =
            b->lanes >> j & 1 ? a->lanes & lanes_with(&a->address, &layout, b->address.lanes[j])
                              : 0;

        if (there && !(there >> j & 1))
            return FOREIGN_PLACE;
        meeting = there & ~(1U << j) ? SHARED_PLACE : meeting;
    }
    return meeting || (a->address.samples ^ b->address.samples) <= SAMPLE_OF_POSITION ? meeting
                                                                                      : undecided;
}

/* Lanes that all touch one place may be racing on purpose, or be fewer than they seem. */
static bool relies_at_shared_place(const struct search *s, const struct access *a,
                                   const struct access *b)
{
    const bool is_volatile = a->memory.is_volatile || b->memory.is_volatile;

    if (a->unsure)
        return is_volatile && a->writes && !b->writes && !b->unsure;
    if (!a->writes)
        return !b->atomic &&
               (b->lanes != a->lanes ? is_volatile || a->address.samples & SAMPLE_OF_POSITION
                                     : is_volatile && s->is_kernel && !b->unsure);
    return a->atomic && !b->writes && s->is_kernel && (is_volatile || a->address.samples);
}

static bool relies_on_lock_step(const struct search *s, const struct access *a,
                                const struct access *b, bool in_one_statement)
{
    const enum meeting meeting = meeting_of(a, b);
    const bool is_volatile = a->memory.is_volatile || b->memory.is_volatile;

    if (meeting == APART || (a->writes && b->writes))
        return false;
    if (meeting == FOREIGN_PLACE && !b->memory.is_shared)
        return !is_same_in_all(&a->address) || !is_same_in_all(&b->address);
    if (meeting == FOREIGN_PLACE)
        return is_volatile || !b->unsure ||
               !(in_one_statement || b->writes || str_eq(a->written, b->written));
    if (!b->memory.is_shared)
        return false;
    if (meeting == SHARED_PLACE)
        return relies_at_shared_place(s, a, b);
    /* As a queue that is filled at computed places, and read by the lanes' numbers. */
    return is_volatile && a->writes && !str_eq(a->written, b->written) &&
           (a->address.known != b->address.known ||
            is_same_in_all(&a->address) != is_same_in_all(&b->address));
}

/* True also for what is out of sight. */
static bool may_synchronize(struct program_file *file, size_t name, unsigned depth)
{
    const struct tokens *tokens = file->functions.tokens;
    const struct str text = token_text(tokens, name);
    bool defined = false;

    if (names_a_barrier(text) || depth == SEARCH_DEPTH)
        return true;
    if (builtin_named(text) || is_type_word(tokens, name) || is_template_parameter(tokens, name))
        return false;
    const callees *all = callees_at(file, name);
    EACH (callee, *all) {
        const struct function *body = declared_function(*callee);

        for (size_t at = body ? body->body->start : 0; body && at < body->end; at++)
            if (token_among(body->tokens, at, "asm __asm__") ||
                (is_plain_name(body->tokens, at) &&
                 (call_opener(body->tokens, at) ? may_synchronize((*callee)->file, at, depth + 1)
                                                : names_a_barrier(token_text(body->tokens, at)))))
                return true;
        defined |= body != NULL;
    }
    return !defined;
}

static bool is_parted_by_call(const struct trial *trial, size_t earlier)
{
    for (size_t i = trial->calls.count; i-- && trial->calls.items[i].accesses_before > earlier;)
        if (may_synchronize(trial->calls.items[i].routine.file, trial->calls.items[i].name, 0))
            return true;
    return false;
}

static size_t window_start(const struct trial *trial)
{
    const size_t first = trial->ordered, count = trial->accesses.count;

    return MAX(first, count > WINDOW ? count - WINDOW : 0);
}

static void look_for_race(struct trial *trial)
{
    struct search *s = trial->context;
    const struct access *b = &LAST(trial->accesses);
    const size_t first = window_start(trial);

    if (map_get(&s->racing, memory_key(&b->memory)))
        return;
    for (size_t i = trial->accesses.count - 1; i-- > first;) {
        const struct access *a = &trial->accesses.items[i];

        if (!relies_on_lock_step(s, a, b, i >= LAST(trial->open).start) ||
            (a->call && a->call == b->call && race_in(trial->callee)))
            continue;
        if (is_parted_by_call(trial, i))
            return;
        map_add(trial->arena, &s->racing, str_copy(trial->arena, memory_key(&b->memory)));
        if (s->race->memory.len)
            return;
        const struct open_statement *own = trial->open.items;
        while (own < &LAST(trial->open) && own[1].routine.function == s->routine.function)
            own++;
        s->race->bytes = bytes_of(s->routine.function->tokens, own->statement->head);
        s->race->memory = b->memory.name;
        return;
    }
}

static void give_up(struct search *s, const struct open_statement *at, const char *why)
{
    lanes_give_up(&s->race->lanes, at->routine.file, at->statement->start, why);
}

static void add_barrier_step(struct search *s, struct routine routine,
                             const struct statement *statement, struct lane_step step)
{
    struct arena *arena = routine.file->program->arena;
    const struct lanes there = lanes_before(routine, statement);
    const enum space space = space_of(routine.file, head_of(routine.function));

    if (!routine.function->head.name)
        lanes_give_up(&s->race->lanes, routine.file, routine.function->head.start,
                      "what this lambda touches may also meet the code around it");
    else if (space != SPACE_DEVICE && space != SPACE_KERNEL)
        lanes_give_up(&s->race->lanes, routine.file, routine.function->head.name,
                      "this function is not marked for the device");
    lanes_inherit(&s->race->lanes, &there);
    add_steps(arena, &there, &s->race->steps);
    step.file = routine.file;
    step.outer = there.mask;
    step.name = step.kind == STEP_SPLIT ? fresh_name(routine.file, "loaded") : "";
    step.detail = is_full(&there) ? "" : there.mask;
    PUSH(arena, s->race->steps, arena_copy(arena, &step, sizeof step));
}

static void add_beside(struct search *s, struct routine routine, const struct statement *statement,
                       enum step_kind side)
{
    const struct statement *previous = statement->previous;
    size_t start = side == STEP_BARRIER ? statement->lead : statement->start;

    /* A pragma has no indentation to follow. */
    if (start < statement->start && previous && previous->kind == STATEMENT_SIMPLE &&
        statement->parent->kind == STATEMENT_BLOCK &&
        !differs(routine, leaving_spread(&spread_of(routine)->statements[previous->index]))) {
        side = STEP_BARRIER_AFTER;
        start = previous->start;
    }
    add_barrier_step(s, routine, statement,
                     (struct lane_step){side, .bytes = bytes_of(routine.function->tokens,
                                                                range_of(start, start + 1))});
}

/* What the body of a loop does meets what its head does next. */
static bool part_from_head(struct search *s, struct open_statement *loop, size_t before)
{
    const struct statement_spread *spreads = spread_of(loop->routine)->statements;
    const struct statement *body = loop->statement->child, *last = body;

    if (body->kind == STATEMENT_BLOCK && body->child)
        for (last = body->child; last->next;)
            last = last->next;
    if (last->kind == STATEMENT_HEADED || last->kind == STATEMENT_ALTERNATIVES)
        return false;
    for (enum leaving way = 0; way < LEAVINGS; way++)
        if (spreads[last->index].jumps[way] || spreads[body->index].jumps[LEAVES_BY_CONTINUE])
            return false;
    add_beside(s, loop->routine, last, STEP_BARRIER_AFTER);
    loop->ordered_from = loop->ordered ? loop->ordered_from : loop->start;
    loop->ordered = before;
    return true;
}

/* The statement must be the store, at most after other plain assignments of its result. */
static bool split(struct search *s, const struct open_statement *open, size_t earlier)
{
    const struct tokens *tokens = open->routine.function->tokens;
    const struct statement *statement = open->statement;
    size_t at = statement->start;

    while (open->store && at < open->store->at && token_is(tokens, at + 1, "="))
        at += 2;
    if (!open->store || statement->kind != STATEMENT_SIMPLE || earlier < open->value_start ||
        earlier >= open->value_end || at + token_is(tokens, at, "*") != open->store->at ||
        open->store->value.end + 1 != statement->end)
        return false;
    add_barrier_step(
        s, open->routine, statement,
        (struct lane_step){STEP_SPLIT,
                           .bytes = bytes_of(tokens, range_of(statement->start, statement->end)),
                           .value = bytes_of(tokens, open->store->value)});
    return true;
}

/* Where the earlier access lies in a past turn of a loop, lanes that have left since must be waited
 * for too. The helper classes do that at each turn, but a plain ballot orders no memory. */
static bool part_turns(struct trial *trial, size_t earlier)
{
    struct open_statement *at = trial->open.items;

    while (at < &LAST(trial->open) && at[1].start <= earlier)
        at++;
    return at < &LAST(trial->open) && at->statement->kind == STATEMENT_LOOP &&
           at[1].statement == at->statement->child && at[1].lanes_since > earlier &&
           part_from_head(trial->context, at, at[1].start);
}

/* The barrier goes before the outermost statement that began after the earlier access. */
static void part(struct trial *trial, size_t earlier)
{
    struct search *s = trial->context;
    struct open_statement *at = trial->open.items, *top = &LAST(trial->open);

    while (at < top && (at->start <= earlier || at->statement->kind == STATEMENT_BLOCK ||
                        at->statement->kind == STATEMENT_ALTERNATIVES))
        at++;
    if (at->start > earlier) {
        add_beside(s, at->routine, at->statement, STEP_BARRIER);
        map_add(trial->arena, &trial->barriers,
                str_copy(trial->arena, statement_key(&at->statement)));
        order_at(trial, at, at->start);
    } else if (split(s, at, earlier)) {
        order_at(trial, at, at->value_end);
    } else if (at->statement->kind != STATEMENT_LOOP ||
               !part_from_head(s, at, trial->accesses.count - 1)) {
        give_up(s, at, "lanes read and write the same place within this statement");
    }
}

static bool may_meet(const struct access *a, const struct access *b)
{
    const enum meeting meeting = meeting_of(a, b);

    /* A lane that updates a place that is not known is taken to have it for itself. */
    if (meeting == UNDECIDED || (meeting == SHARED_PLACE && b->unsure))
        return !(b->updates && a + 1 == b);
    return meeting != APART;
}

static void part_accesses(struct trial *trial)
{
    const struct search *s = trial->context;
    const size_t first = window_start(trial);

    for (size_t i = trial->accesses.count - 1; i-- > first && !s->race->lanes.obstacle;)
        if (!is_ordered(trial, i) && may_meet(&trial->accesses.items[i], &LAST(trial->accesses)) &&
            !part_turns(trial, i))
            part(trial, i);
}

size_t first_sign_of_race(const struct tokens *tokens, struct function_tokens function)
{
    for (size_t at = function.parameters; at < tokens->items[function.body].partner; at++)
        if (token_kind(tokens, at) == TOKEN_NAME &&
            token_among(tokens, at, "__shared__ volatile threadIdx") &&
            !token_among(tokens, at - 1, "asm __asm__"))
            return at;
    return 0;
}

bool may_share_memory(struct program_file *file, struct function_tokens function)
{
    const struct tokens *tokens = file->functions.tokens;
    const size_t end = tokens->items[function.body].partner;

    for (size_t at = function.parameters; at < end; at++)
        if (token_kind(tokens, at) == TOKEN_NAME &&
            token_among(tokens, at, "__shared__ volatile") &&
            !token_among(tokens, at - 1, "asm __asm__"))
            return true;
    return declares_outside(file, "__shared__") || declares_outside(file, "volatile");
}

static void note_suspicion(struct trial *trial)
{
    const struct access *b = &LAST(trial->accesses);
    const size_t first = window_start(trial);

    for (size_t i = trial->accesses.count - 1; i-- > first && !trial->exhausted;) {
        const struct access *a = &trial->accesses.items[i];
        const enum meeting meeting = a->writes == b->writes ? APART : meeting_of(a, b);

        if (meeting == FOREIGN_PLACE || (meeting && !str_eq(a->written, b->written)) ||
            (meeting == SHARED_PLACE && relies_on_lock_step(trial->context, a, b, false)))
            trial->exhausted = true;
    }
}

static bool can_be_tried(const struct function *function)
{
    return function->head.body && !function->too_deep;
}

bool may_race(struct routine routine)
{
    const struct function *function = routine.function;
    const enum space space = space_of(routine.file, head_of(function));
    struct arena scratch = {0};
    struct trial trial = {&scratch, note_suspicion,
                          .context = &(struct search){.is_kernel = space != SPACE_DEVICE}};

    if (can_be_tried(function))
        run_trial(&trial, routine);
    arena_release(&scratch);
    return trial.exhausted;
}

static void search(struct search *s)
{
    struct arena scratch = {0};
    struct trial finding = {&scratch, look_for_race, .context = s};
    struct trial parting = {&scratch, part_accesses, .context = s, .racing = &s->racing};

    run_trial(&finding, s->routine);
    if (s->racing.count)
        run_trial(&parting, s->routine);
    if (parting.exhausted || (s->racing.count && s->routine.function->labels.count))
        lanes_give_up(&s->race->lanes, s->routine.file, head_of(s->routine.function),
                      parting.exhausted ? "this function is too long to be followed"
                                        : "this function has a goto");
    arena_release(&scratch);
}

const struct race *race_in(struct routine routine)
{
    struct program *program = routine.file->program;
    const struct function *function = routine.function;
    struct race *race = map_get(&program->races, function_key(function));

    if (race)
        return race->memory.len ? race : NULL;
    map_put(program->arena, &program->races, function_key(function),
            race = NEW(program->arena, struct race));
    if (!can_be_tried(function) || (function->kind == FUNCTION_NAMED &&
                                    (!first_sign_of_race(function->tokens, function->head) ||
                                     !may_share_memory(routine.file, function->head))))
        return NULL;
    const enum space space = space_of(routine.file, head_of(function));
    /* Effort does not end this search, since to give up would pass for finding no race. */
    if (++program->depth <= CALL_DEPTH_LIMIT && space != SPACE_HOST)
        search(&(struct search){routine, space == SPACE_KERNEL, .race = race});
    program->depth--;
    return race->memory.len ? race : NULL;
}
