/* The values, addresses and calls of a trial. */
#include "model/functions/callees.h"
#include "model/functions/reach.h"
#include "model/warps/trial.h"
#include "syntax/phrase/syntax.h"

/* An element of an array of arrays lies at ROW times the outer address, plus its subscript. */
enum { ROW = 1000003, INLINING_LIMIT = 3, ADDRESS_LENGTH = 100 };

static const struct lane_value unknown = {.known = false};
static const struct binding unbound = {.value = {.known = false}};

struct lane_value sample_for(struct str text)
{
    const uint64_t hash = str_hash(text);
    /* Large, so that bounds are met and parts of an array lie apart, and even in many bits. */
    struct lane_value value = exactly((int64_t)(4096 + hash % 997 * 1024));

    value.samples = 4ULL << hash % 62;
    return value;
}

static struct str text_of_span(const struct tokens *tokens, struct range span)
{
    const struct range bytes = bytes_of(tokens, span);

    return str_slice(tokens->text, bytes.start, bytes.end);
}

static struct memory declared_memory(const struct tokens *tokens, size_t name)
{
    struct memory memory = {token_text(tokens, name), .id = (uintptr_t)&tokens->items[name]};
    size_t type = name - 1;

    while (type && token_among(tokens, type, "* & const volatile __restrict__ __shared__"))
        type--;
    memory.view = str_hash(token_text(tokens, type));
    for (size_t at = statement_start(tokens, name);
         at < name && !token_is(tokens, tokens->items[name].parent, "("); at++) {
        memory.is_shared |= token_is(tokens, at, "__shared__");
        memory.is_volatile |= token_is(tokens, at, "volatile");
    }
    return memory;
}

/* Where the file declares a captured variable, a member or a global; or 0. */
static size_t outer_variable(struct routine routine, const struct c_variable *variable)
{
    const size_t captured = local_declaration(routine.file, variable->mentions.items->at);
    const struct index_symbol *outer = outer_declaration(routine.file, variable->name);

    return captured || !outer || outer->kind != SYMBOL_VARIABLE
               ? captured
               : token_at(routine.function->tokens, outer->offset);
}

bool is_declared_volatile(struct routine routine, const struct c_variable *variable)
{
    const size_t name = variable->declared_at ? 0 : outer_variable(routine, variable);

    return name ? declared_memory(routine.function->tokens, name).is_volatile
                : variable->is_volatile;
}

/* What the variable is, or for a pointer or a reference what it leads to. */
static const struct binding *memory_of(struct activation *a, const struct c_variable *variable)
{
    if (a->variables[variable->index])
        return a->variables[variable->index];
    const struct tokens *tokens = a->routine.function->tokens;
    struct binding own = {.value = exactly(0)};
    bool indexed = variable->is_pointer && !variable->is_array;

    if (!variable->declared_at) {
        const size_t name = outer_variable(a->routine, variable);

        if (name)
            own.memory = declared_memory(tokens, name);
        indexed = own.memory.is_volatile &&
                  (token_is(tokens, name - 1, "*") || token_is(tokens, name + 1, "["));
    } else if (variable->is_pointer || variable->is_static) {
        own.memory = declared_memory(tokens, variable->declared_at);
        own.memory.is_volatile |= variable->is_volatile;
    }
    if (own.memory.is_shared || indexed)
        bind_value(a, variable, own);
    else
        a->variables[variable->index] = &unbound;
    return a->variables[variable->index];
}

static bool is_plain_pointer(const struct c_variable *variable)
{
    return variable->is_pointer && !variable->is_array && !variable->is_static;
}

static struct lane_value position(const struct activation *a, const struct tokens *tokens,
                                  size_t at)
{
    const bool in_x = token_is(tokens, at + 2, "x"), in_y = token_is(tokens, at + 2, "y");
    struct lane_value value = exactly(token_is(tokens, at, "blockDim") ? a->width : 0);

    if (token_is(tokens, at, "gridDim"))
        return sample_for(text_of_span(tokens, range_of(at, at + 3)));
    if (token_is(tokens, at, "blockDim") && !in_x)
        value = sample_for(text_of_span(tokens, range_of(at, at + 3)));
    for (unsigned i = 0; i < WARP_SIZE && token_is(tokens, at, "threadIdx"); i++)
        value.lanes[i] = in_x ? i % a->width : in_y ? i / a->width : 0;
    value.samples = SAMPLE_OF_POSITION;
    return value;
}

static struct lane_value tried_operand(struct valuation *v, struct range span);

/* A load or a member is the same in all lanes if all that it is reached by is. */
static bool is_reached_alike(struct valuation *v, struct range span)
{
    const struct tokens *tokens = v->function->tokens;

    for (size_t at = span.start; at < span.end; at++) {
        const struct c_variable *variable = variable_at(v->function, at);
        const bool placed = token_among(tokens, at, "threadIdx blockIdx blockDim gridDim");

        if (call_opener(tokens, at) && !token_is(tokens, at, "sizeof")) {
            if (token_among(tokens, at, "__shfl __shfl_sync __ballot __ballot_sync __any __all"))
                at = tokens->items[call_opener(tokens, at)].partner;
            else if (builtin_named(token_text(tokens, at)) != BUILTIN_ARITHMETIC)
                return false;
        } else if (token_is(tokens, at, "[") && at + 1 < tokens->items[at].partner) {
            const struct lane_value subscript =
                value_of(v, range_of(at + 1, tokens->items[at].partner));

            if (!is_same_in_all(&subscript))
                return false;
            at = tokens->items[at].partner;
        } else if (variable) {
            const struct binding *bound = memory_of(v->context, variable);
            const struct lane_value value =
                bound->memory.name.len ? bound->value
                                       : tried_operand(v, range_of(at, at + (placed ? 3 : 1)));

            if (!is_same_in_all(&value))
                return false;
        }
    }
    return true;
}

static struct lane_value tried_operand(struct valuation *v, struct range span)
{
    const struct tokens *tokens = v->file->functions.tokens;
    const struct c_variable *variable = v->function ? variable_at(v->function, span.start) : NULL;
    const struct binding *bound = variable ? memory_of(v->context, variable) : &unbound;
    const struct str text = text_of_span(tokens, span);

    if (span.end == span.start + 3 &&
        token_among(tokens, span.start, "threadIdx blockIdx blockDim gridDim"))
        return position(v->context, tokens, span.start);
    if (span.end > span.start + 1 || bound->memory.name.len)
        return v->function && is_reached_alike(v, span) ? sample_for(text) : unknown;
    if (variable && variable->declared_at)
        return bound->value;
    if (v->function && is_template_parameter(tokens, span.start))
        return sample_for(text);
    const struct lane_value constant = value_of_constant(v, span.start);
    if (constant.known)
        return constant;
    return looks_like_macro(text) && !macros_named(v->file, text)->count ? sample_for(text)
                                                                         : unknown;
}

struct lane_value tried_value(struct activation *a, struct range span)
{
    struct valuation v = {a->routine.file, a->routine.function, tried_operand, .context = a};

    return value_of(&v, span);
}

struct lane_value tried_test(struct activation *a, struct range span)
{
    struct lane_value test = tried_value(a, span);

    /* Which lanes pass is then a matter of chance, so each may. */
    test.known &= is_same_in_all(&test) || !(a->trial->racing ? test.samples > SAMPLE_OF_POSITION
                                                              : test.samples & SAMPLE_OF_PATTERN);
    return test;
}

static struct lane_value apply(const char *sign, struct lane_value a, struct lane_value b)
{
    return combine(&(struct valuation){0}, str_of(sign), a, &b);
}

void bind_value(struct activation *a, const struct c_variable *variable, struct binding binding)
{
    a->variables[variable->index] = arena_copy(a->trial->arena, &binding, sizeof binding);
}

/* The place that a variable with its subscripts and members stands for. */
static struct binding locate(struct activation *a, struct range span)
{
    const struct tokens *tokens = a->routine.function->tokens;
    const struct c_variable *variable = variable_at(a->routine.function, span.start);
    struct binding place = *(variable ? memory_of(a, variable) : &unbound);
    bool points = variable && is_plain_pointer(variable);

    for (size_t at = span.start + 1; at < span.end && place.memory.name.len;
         at = unit_end(tokens, at)) {
        if (token_is(tokens, at, "["))
            place.value = apply("+", points ? place.value : apply("*", place.value, exactly(ROW)),
                                tried_value(a, range_of(at + 1, unit_end(tokens, at) - 1)));
        else if (token_kind(tokens, at) == TOKEN_NAME)
            place.memory.view = place.memory.view * ROW + str_hash(token_text(tokens, at));
        else if (!token_among(tokens, at, ". ->"))
            place.memory.name.len = 0;
        points = false;
    }
    return place;
}

static struct binding address_of(struct activation *a, struct range span);

static struct binding cast_address(struct activation *a, struct range type, struct range operand)
{
    const struct tokens *tokens = a->routine.function->tokens;
    struct binding place = address_of(a, operand);
    const uint64_t view = place.memory.view;

    for (size_t at = type.start; at < type.end; at++)
        if (token_is(tokens, at, "volatile"))
            place.memory.is_volatile = true;
        else if (token_kind(tokens, at) == TOKEN_NAME && !token_is(tokens, at, "const"))
            place.memory.view = str_hash(token_text(tokens, at));
    /* The offset so far counts elements of another size, so what starts there is a view apart. */
    if (place.memory.view != view && is_same_in_all(&place.value)) {
        place.memory.view += (uint64_t)place.value.lanes[0];
        place.value = exactly(0);
    }
    return place;
}

/* Where a pointer's value leads. */
static struct binding address_of(struct activation *a, struct range span)
{
    const struct tokens *tokens = a->routine.function->tokens;
    const size_t first = unit_end(tokens, span.start);
    size_t sign = 0;

    for (size_t at = first; at < span.end; at = unit_end(tokens, at))
        sign = binary_at(tokens, at).precedence == PRECEDENCE_SUM ? at : sign;
    if (span.start >= span.end || span.end - span.start > ADDRESS_LENGTH)
        return unbound;
    if (sign) {
        struct binding place = address_of(a, range_of(span.start, sign));

        place.value = apply(token_is(tokens, sign, "+") ? "+" : "-", place.value,
                            tried_value(a, range_of(sign + 1, span.end)));
        return place;
    }
    if (token_is(tokens, span.start, "("))
        return first >= span.end ? address_of(a, range_of(span.start + 1, span.end - 1))
                                 : cast_address(a, range_of(span.start + 1, first - 1),
                                                range_of(first, span.end));
    const size_t opener = call_opener(tokens, span.start);
    if (opener && str_ends(token_text(tokens, span.start), "_cast"))
        return cast_address(a, range_of(first, opener), range_of(opener, span.end));
    if (token_is(tokens, span.start, "&"))
        return locate(a, token_is(tokens, first, "(") ? range_of(first + 1, span.end - 1)
                                                      : range_of(first, span.end));
    struct binding place = locate(a, span);
    const struct c_variable *variable = variable_at(a->routine.function, span.start);
    if (variable && (first < span.end || !is_plain_pointer(variable)))
        place.value = apply("*", place.value, exactly(ROW));
    return place;
}

/* Narrows the lanes by each ?, && and || before the token. */
static void choose_lanes(struct activation *a, size_t at, struct access *access)
{
    const struct tokens *tokens = a->routine.function->tokens;
    const choices before = choices_before(a->trial->arena, a->routine.function, at);

    EACH (choice, before) {
        const struct lane_value test = tried_test(a, choice->test);
        const bool passed =
            token_is(tokens, choice->sign, "?")
                ? at < expression_end(tokens, choice->sign + 1, PRECEDENCE_ASSIGNMENT)
                : token_among(tokens, choice->sign, "&& and");
        const uint32_t lanes = access->lanes & (passed ? lanes_where(&test) : ~lanes_where(&test));

        access->unsure |= !test.known || test.unsure || !lanes;
        access->lanes = lanes ? lanes : access->lanes;
    }
}

static bool is_watched(const struct trial *trial, const struct memory *memory)
{
    return memory->name.len && (trial->racing ? map_get(trial->racing, memory_key(memory)) != NULL
                                              : memory->is_shared || memory->is_volatile);
}

static void touch(struct activation *a, struct binding place, struct range span,
                  struct access access)
{
    struct trial *trial = a->trial;

    if (!is_watched(trial, &place.memory))
        return;
    access.memory = place.memory;
    access.address = place.value;
    access.lanes = a->active;
    access.unsure = a->unsure;
    access.call = a->call;
    access.written = text_of_span(a->routine.function->tokens, span);
    choose_lanes(a, span.start, &access);
    PUSH(trial->arena, trial->accesses, access);
    trial->observe(trial);
}

static struct binding initial_binding(struct activation *a, const struct c_variable *variable,
                                      struct range value)
{
    struct binding bound = variable->is_pointer     ? address_of(a, value)
                           : variable->is_reference ? locate(a, value)
                                                    : unbound;

    if (!variable->is_pointer && !bound.memory.name.len)
        bound.value = tried_value(a, value);
    if (variable->is_pointer && is_same_in_all(&bound.value) && bound.value.samples &&
        !(bound.value.samples & SAMPLE_OF_POSITION))
        bound.memory.part = bound.value.lanes[0];
    bound.memory.is_volatile |= variable->is_volatile;
    return bound;
}

static void assign(struct activation *a, const struct c_variable *variable,
                   const struct c_mention *mention)
{
    const struct tokens *tokens = a->routine.function->tokens;
    const size_t sign =
        token_among(tokens, mention->at - 1, "++ --") ? mention->at - 1 : mention->end;
    const struct str text = token_text(tokens, sign);
    const struct binding *old =
        mention->access == ACCESS_DECLARE ? &unbound : memory_of(a, variable);
    struct binding new = *old;

    if (mention->access != ACCESS_UPDATE)
        new = initial_binding(a, variable, mention->value);
    else if (mention->end > mention->at + 1 || text.len < 2)
        new.value = unknown;
    else
        new.value = combine(&(struct valuation){0}, str_slice(text, 0, text.len - 1), old->value,
                            (struct lane_value[]){
                                mention->value.end ? tried_value(a, mention->value) : exactly(1)});
    for (size_t i = 0; i < WARP_SIZE && old->value.known; i++)
        new.value.lanes[i] = a->active >> i & 1 ? new.value.lanes[i] : old->value.lanes[i];
    new.value.known &= !token_is(tokens, mention->at + 1, ":");
    bind_value(a, variable, new);
    /* A pointer from out of sight leads to memory of its own. */
    if (variable->is_pointer && !new.memory.name.len &&
        loosest_operator(tokens, mention->value.start, mention->value.end) >= PRECEDENCE_UNARY)
        a->variables[variable->index] = NULL;
}

static void try_subscripts(struct activation *a, const struct c_mention *mention)
{
    try_expression(a, range_of(mention->at + 1, mention->end));
}

static void try_element(struct activation *a, const struct c_mention *mention)
{
    struct trial *trial = a->trial;
    const struct range span = range_of(mention->at, mention->end);
    const bool writes = mention->access == ACCESS_ASSIGN || mention->access == ACCESS_UPDATE;
    const bool updates = writes && !(mention->value.end && token_is(a->routine.function->tokens,
                                                                    mention->value.start - 1, "="));
    const size_t value_start = trial->accesses.count;

    try_expression(a, mention->value);
    const size_t value_end = trial->accesses.count;
    try_subscripts(a, mention);
    const struct binding place = locate(a, span);
    if (!writes || updates)
        touch(a, place, span, (struct access){.writes = false});
    if (!writes)
        return;
    LAST(trial->open).store = mention;
    LAST(trial->open).value_start = value_start;
    LAST(trial->open).value_end = value_end;
    touch(a, place, span, (struct access){.writes = true, .updates = updates});
    LAST(trial->open).store = NULL;
}

/* With fewer subscripts than the array has, a mention is the address of a row. */
static bool names_a_row(const struct tokens *tokens, const struct c_variable *variable,
                        const struct c_mention *mention)
{
    size_t bound = variable->declared_at + 1;

    for (size_t at = mention->at + 1; at < mention->end && token_is(tokens, bound, "[");
         at = unit_end(tokens, at))
        bound = unit_end(tokens, bound);
    return variable->declared_at && mention->end > mention->at + 1 &&
           token_is(tokens, bound, "[") && !token_is(tokens, mention->at - 1, "*");
}

/* Returns the end of what it has dealt with. */
static size_t try_mention(struct activation *a, const struct c_variable *variable, size_t at)
{
    const struct function *function = a->routine.function;
    const struct tokens *tokens = function->tokens;
    size_t index;

    FIRST_WHERE(index, variable->mentions.count, variable->mentions.items[index].at >= at);
    const struct c_mention *mention = &variable->mentions.items[index];
    const bool declares = mention->access == ACCESS_DECLARE;
    const bool starred = token_is(tokens, at - 1, "*") && !ends_operand(tokens, at - 2);
    const bool whole = mention->end == at + 1 && !starred;
    const struct binding *bound = declares ? &unbound : memory_of(a, variable);

    if (bound->memory.name.len && !(whole && (is_plain_pointer(variable) || variable->is_array)) &&
        !names_a_row(tokens, variable, mention) && mention->access <= ACCESS_PASS) {
        try_element(a, mention);
        return MAX(mention->end, mention->value.end);
    }
    try_expression(a, mention->value);
    try_subscripts(a, mention);
    if (declares ? !variable->is_array && (!variable->is_static || variable->is_const)
                 : variable->declared_at &&
                       (mention->access == ACCESS_ASSIGN || mention->access == ACCESS_UPDATE))
        assign(a, variable, mention);
    else if (variable->declared_at && !bound->memory.name.len && bound->value.known &&
             mention->access >= ACCESS_PASS && !variable->is_const &&
             (mention->access > ACCESS_PASS ||
              (!bound->value.samples && call_may_change(function, variable, mention))))
        a->variables[variable->index] = &unbound;
    return MAX(mention->end, mention->value.end);
}

static const struct declaration *only_definition(struct activation *a, size_t name)
{
    const callees *all = callees_at(a->routine.file, name);
    const struct declaration *found = NULL;

    EACH (callee, *all) {
        if (!is_read_for_device((*callee)->file, (*callee)->name))
            continue;
        if ((*callee)->is_defined && (found || (*callee)->is_macro))
            return NULL;
        found = (*callee)->is_defined ? *callee : found;
    }
    return found;
}

static bool reaches_memory(struct activation *a, const ranges *arguments)
{
    EACH (argument, *arguments) {
        const struct binding place = address_of(a, *argument);

        if (is_watched(a->trial, &place.memory) || place.memory.is_shared)
            return true;
    }
    return false;
}

static bool stands_outside(struct program_file *file, const char *word)
{
    const token_places *words = places_of(file, str_of(word));
    const struct tokens *tokens = file->functions.tokens;

    EACH (at, *words)
        if (!tokens->items[*at].in_directive && !token_is(tokens, tokens->items[*at].parent, "(") &&
            !function_around(tokens, *at).body)
            return true;
    return false;
}

bool declares_outside(struct program_file *file, const char *word)
{
    const char *answer = map_get(&file->outside, str_of(word));

    if (!answer)
        map_put(file->program->arena, &file->outside, str_of(word),
                answer = stands_outside(file, word) ? "yes" : "");
    return *answer;
}

static bool enter_callee(struct activation *a, size_t name, const ranges *arguments)
{
    const struct declaration *callee =
        a->depth < INLINING_LIMIT && (a->has_outer_shared || reaches_memory(a, arguments))
            ? only_definition(a, name)
            : NULL;
    const struct function *function = callee ? declared_function(callee) : NULL;
    struct activation inner = *a;

    if (!function || function->too_deep)
        return false;
    inner.routine = (struct routine){callee->file, function};
    inner.variables =
        NEW_ARRAY(a->trial->arena, const struct binding *, function->variables.count + 1);
    inner.depth++;
    inner.returned = 0;
    if (!a->depth) {
        inner.call = ++*a->calls_entered;
        a->trial->callee = inner.routine;
    }
    EACH (each, function->variables) {
        const size_t position = (size_t)(*each)->parameter;

        if (position < arguments->count)
            bind_value(&inner, *each, initial_binding(a, *each, arguments->items[position]));
    }
    struct access entry = {.lanes = a->active, .unsure = a->unsure};
    choose_lanes(a, name, &entry);
    inner.active = entry.lanes;
    inner.unsure = entry.unsure;
    try_statement(&inner, function->body);
    return true;
}

bool names_a_barrier(struct str name)
{
    static const char *const parts[] = {"sync", "Sync", "SYNC", "arrier", "BARRIER"};

    for (size_t i = 0; i < COUNT(parts); i++)
        if (str_find(name, str_of(parts[i])) != NOT_FOUND)
            return true;
    return builtin_named(name) == BUILTIN_COLLECTIVE;
}

static void pass_call(struct activation *a, size_t name, const ranges *arguments)
{
    PUSH(a->trial->arena, a->trial->calls, {a->routine, name, a->trial->accesses.count});
    /* A function of another file may store anywhere in an array that it is given. */
    for (size_t i = 0; i < arguments->count && a->routine.file->program->is_partial; i++) {
        const struct range argument = arguments->items[i];
        const struct c_variable *array = variable_at(a->routine.function, argument.start);

        if (array && (array->is_pointer || array->is_array) &&
            !token_among(a->routine.function->tokens, argument.start + 1, "[ ->"))
            touch(a, (struct binding){unknown, address_of(a, argument).memory}, argument,
                  (struct access){.writes = true});
    }
}

/* A shuffle or a vote makes lanes wait for each other, but promises no order of memory. */
static bool only_exchanges(struct str name)
{
    return builtin_named(name) == BUILTIN_COLLECTIVE && !str_starts(name, "__sync");
}

static void try_call(struct activation *a, size_t name, size_t opener)
{
    struct trial *trial = a->trial;
    const struct tokens *tokens = a->routine.function->tokens;
    const struct str callee = token_text(tokens, name);
    const ranges arguments = opener ? bracket_items(trial->arena, tokens, opener) : (ranges){0};

    /* What is only printed, mostly to find a fault, is worth no barrier. */
    if (str_is(callee, "printf"))
        return;
    EACH (argument, arguments)
        try_expression(a, *argument);
    if (builtin_named(callee) == BUILTIN_ATOMIC && arguments.count)
        touch(a, address_of(a, arguments.items[0]), arguments.items[0],
              (struct access){.writes = true, .atomic = true, .updates = true});
    else if (names_a_barrier(callee) && !(trial->racing && only_exchanges(callee)))
        pass_barrier(a);
    else if (!builtin_named(callee) && !is_type_word(tokens, name) &&
             !(opener && enter_callee(a, name, &arguments)))
        pass_call(a, name, &arguments);
}

void try_expression(struct activation *a, struct range span)
{
    const struct function *function = a->routine.function;
    const struct tokens *tokens = function->tokens;

    for (size_t at = span.start; at < span.end && a->active && !a->trial->exhausted;) {
        const struct c_variable *variable = variable_at(function, at);
        const size_t opener = is_plain_name(tokens, at) ? call_opener(tokens, at) : 0;

        if (token_among(tokens, at, "asm __asm__") && !a->trial->racing)
            pass_barrier(a);
        if (token_kind(tokens, at) == TOKEN_DIRECTIVE ||
            (token_is(tokens, at, "{") && function_of_body(tokens, at).body == at) ||
            token_among(tokens, at - 1, "sizeof decltype")) {
            at = unit_end(tokens, at);
        } else if (variable && variable->declared_at == at) {
            at = try_mention(a, variable, at);
        } else if (opener || (variable && !variable->declared_at && span.end == span.start + 1 &&
                              statement_at(function, at)->start == at)) {
            try_call(a, at, opener);
            at = opener ? unit_end(tokens, opener) : at + 1;
        } else {
            at = variable ? try_mention(a, variable, at) : at + 1;
        }
    }
}
