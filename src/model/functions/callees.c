#include "model/functions/callees.h"
#include "syntax/phrase/syntax.h"

static bool makes_vector(struct str name)
{
    return str_starts(name, "make_") && is_one_of(name.ptr[name.len - 1], "1234") &&
           word_among(
               str_slice(name, strlen("make_"), name.len - 1),
               "char uchar short ushort int uint long ulong longlong ulonglong float double");
}

/* As __float2int_rn and __int_as_float. */
static bool converts(struct str name)
{
    static const char *const sources[] = {"__int",   "__uint",   "__ll",   "__ull",    "__longlong",
                                          "__float", "__double", "__half", "__hiloint"};

    for (size_t i = 0; i < COUNT(sources); i++)
        if (str_starts(name, sources[i]) &&
            (str_starts(str_from(name, strlen(sources[i])), "2") ||
             str_starts(str_from(name, strlen(sources[i])), "_as_")))
            return true;
    return false;
}

enum builtin builtin_named(struct str name)
{
    const struct str unmasked = str_slice(name, 0, name.len - (str_ends(name, "_sync") ? 5 : 0));

    if (makes_vector(name) || converts(name) ||
        word_among(name,
                   "min max abs umin umax llmin llmax ullmin ullmax fmin fmax fminf fmaxf fabs "
                   "fabsf sqrt sqrtf rsqrt rsqrtf floor floorf ceil ceilf log logf log2 log2f "
                   "exp expf pow powf sin sinf cos cosf fma fmaf __expf __logf __log2f __powf "
                   "__sinf __cosf __fdividef __saturatef __fadd_rn __fmul_rn __fmaf_rn __popc "
                   "__popcll __ffs __ffsll __clz __clzll __brev __brevll __byte_perm __mul24 "
                   "__umul24 __mulhi __umulhi __umul64hi __sad __usad __funnelshift_l "
                   "__funnelshift_r size_t uint uint32_t int32_t uint64_t int64_t"))
        return BUILTIN_ARITHMETIC;
    if (word_among(name, "atomicAdd atomicSub atomicMin atomicMax atomicInc atomicDec atomicAnd "
                         "atomicOr atomicXor atomicCAS atomicExch"))
        return BUILTIN_ATOMIC;
    if (word_among(unmasked, "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all "
                             "__match_any __match_all __reduce_add __reduce_min __reduce_max "
                             "__syncwarp __syncthreads __syncthreads_count __syncthreads_and "
                             "__syncthreads_or"))
        return BUILTIN_COLLECTIVE;
    return word_among(name,
                      "printf assert malloc free memcpy memset clock clock64 __ldg __nanosleep "
                      "__activemask __threadfence __threadfence_block __threadfence_system "
                      "__builtin_expect __builtin_assume")
               ? BUILTIN_OTHER
               : BUILTIN_NONE;
}

size_t argument_count(const struct call_site *call)
{
    const struct tokens *tokens = call->file->functions.tokens;
    const size_t closer = tokens->items[call->opener].partner;
    size_t count = call->opener && closer > call->opener + 1;

    for (size_t at = call->opener + 1; call->opener && at < closer; at = unit_end(tokens, at))
        count += token_is(tokens, at, ",");
    return count;
}

/* Which of the functions of its name a call can reach. */
struct candidates {
    bool members, others;
    struct str owner; /* the one class whose members count; empty for any */
};

/* Whether the class's own members of this name hide all others. */
static bool hides_others(const struct meaning *meaning, struct str owner)
{
    bool declares = false;

    EACH (each, meaning->declarations)
        if (owner.len && str_eq(each->owner, owner)) {
            if (head_has(each, "virtual") ||
                token_is(each->file->functions.tokens,
                         unit_end(each->file->functions.tokens, each->opener), "override"))
                return false;
            declares = true;
        }
    return declares && !meaning->is_imported;
}

static struct candidates in_class(const struct meaning *meaning, struct str owner, bool others)
{
    return hides_others(meaning, owner) ? (struct candidates){true, false, owner}
                                        : (struct candidates){true, others, S("")};
}

static struct candidates unqualified(struct program_file *file, const struct meaning *meaning,
                                     size_t at)
{
    const struct tokens *tokens = file->functions.tokens;
    bool inherits = tokens->items[at].in_directive;

    for (const struct symbol_scope *scope =
             scope_at(index_summary(file->index, file->file), tokens->items[at].start);
         scope; scope = scope->outer) {
        const struct str owner = last_name(scope->name);

        if (scope->kind == SCOPE_OF_NAMESPACE)
            continue;
        if (!inherits && hides_others(meaning, owner))
            return (struct candidates){true, false, owner};
        inherits |= scope->kind == SCOPE_OF_QUALIFIER || scope->bases.count;
        EACH (each, meaning->declarations)
            inherits |= str_eq(each->owner, owner);
    }
    return (struct candidates){inherits, true, S("")};
}

/* The class of the object before the "." or "->", as its declaration or its making spells it. */
static struct str class_of_object(struct program_file *file, size_t link)
{
    const struct tokens *tokens = file->functions.tokens;

    if (token_is(tokens, link - 1, ")")) {
        const size_t made = callee_of(tokens, tokens->items[link - 1].partner);

        return made && !token_among(tokens, made - 1, ". ->") ? token_text(tokens, made) : S("");
    }
    size_t end = local_declaration(file, link - 1);
    while (end && token_among(tokens, end - 1, "* & && const __restrict__"))
        end--;
    /* A "->" on anything but a pointer leads to another class. */
    if (!end || (token_is(tokens, link, "->") && !token_is(tokens, end, "*")))
        return S("");
    return token_text(tokens, name_before(tokens, end));
}

static struct candidates candidates_of(struct program_file *file, const struct meaning *meaning,
                                       size_t at)
{
    const struct tokens *tokens = file->functions.tokens;
    const size_t link = at - 1 - token_is(tokens, at - 1, "template");

    if (token_among(tokens, link, ". ->"))
        return token_is(tokens, link - 1, "this")
                   ? (struct candidates){true, false, unqualified(file, meaning, at).owner}
                   : in_class(meaning, class_of_object(file, link), false);
    if (!token_is(tokens, link, "::"))
        return unqualified(file, meaning, at);
    return is_qualified(tokens, at)
               ? in_class(meaning, token_text(tokens, name_before(tokens, link)), true)
               : (struct candidates){false, true, S("")};
}

static bool is_found(const struct candidates *wanted, const struct declaration *declaration)
{
    if (!declaration->owner.len)
        return wanted->others;
    /* A constructor is found through the name of its class. */
    return str_eq(declaration->owner,
                  token_text(declaration->file->functions.tokens, declaration->name)) ||
           (wanted->members && (!wanted->owner.len || str_eq(declaration->owner, wanted->owner)));
}

static uint64_t length_bit(const struct declaration *declaration)
{
    return 1ULL << MIN(declaration->signature.parameters.count, 63);
}

const callees *callees_at(struct program_file *file, size_t at)
{
    const struct tokens *tokens = file->functions.tokens;
    const struct str key = {(const char *)&tokens->items[at].start, sizeof(uint32_t)};
    struct arena *arena = file->program->arena;
    callees *found = map_get(&file->callees, key);

    if (found)
        return found;
    map_put(arena, &file->callees, key, found = NEW(arena, callees));
    const struct meaning *meaning = meaning_of(file, token_text(tokens, at));
    if (!meaning->declarations.count)
        return found;
    const struct call_site call = {file, (uint32_t)at, (uint32_t)call_opener(tokens, at)};
    const struct candidates wanted = candidates_of(file, meaning, at);
    const size_t count = argument_count(&call);
    uint64_t lengths = 0;
    bool expands = false;

    for (size_t i = call.opener; i && i < tokens->items[call.opener].partner; i++)
        expands |= token_among(tokens, i, "... __VA_ARGS__");
    /* A definition lacks the defaults of its prototype, so all of a fitting length count. */
    EACH (each, meaning->declarations)
        if (!each->is_macro && call.opener && is_found(&wanted, each) &&
            (expands || accepts(&each->signature, count)))
            lengths |= length_bit(each);
    EACH (each, meaning->declarations)
        if (each->is_macro ? call.opener || !each->opener
                           : lengths & length_bit(each) && is_found(&wanted, each))
            PUSH(arena, *found, each);
    return found;
}

bool call_may_mean(const struct call_site *call, const struct function *function)
{
    const callees *all = callees_at(call->file, call->name);

    EACH (callee, *all)
        if (is_definition_of(*callee, function))
            return true;
    /* The caller may see only a prototype. */
    EACH (callee, *all)
        if (!(*callee)->is_defined)
            return true;
    return false;
}

static bool changes_parameter(const struct declaration *callee, size_t position)
{
    const struct tokens *tokens = callee->file->functions.tokens;
    const ranges *items = &callee->signature.parameters;
    bool is_const = false, reference = false;

    if (callee->is_macro) {
        const struct function *macro = declared_function(callee);

        EACH (variable, macro->variables)
            if ((*variable)->parameter == (int)position)
                return (*variable)->changes.count > 1 || (*variable)->namesake;
        return true;
    }
    const struct range item =
        items->count ? items->items[MIN(position, items->count - 1)] : (struct range){0};
    for (size_t at = item.start; at < item.end; at++) {
        is_const = token_is(tokens, at, "const") || (is_const && !token_is(tokens, at, "*"));
        reference |= token_among(tokens, at, "& &&") && !is_const;
    }
    return reference;
}

bool call_may_change(const struct function *function, const struct c_variable *variable,
                     const struct c_mention *mention)
{
    const struct tokens *tokens = function->tokens;
    size_t argument = mention->at, opener = tokens->items[argument].parent;

    while (token_is(tokens, opener, "(") && !ends_operand(tokens, opener - 1))
        opener = tokens->items[argument = opener].parent;
    const size_t name = callee_of(tokens, opener);
    if (variable->is_const || token_kind(tokens, opener - 1) == TOKEN_STRING)
        return false;
    if (!name || (variable->is_array && mention->end == mention->at + 1))
        return true;
    if (is_type_word(tokens, name))
        return false;
    const callees *all = callees_at(function->file, name);
    EACH (callee, *all)
        if (changes_parameter(*callee, position_in_list(tokens, argument)))
            return true;
    return !all->count &&
           (token_among(tokens, name - 1, ". ->") || !builtin_named(token_text(tokens, name)));
}
