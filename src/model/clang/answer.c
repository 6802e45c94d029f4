/* Turns a probe's cursors into facts. */
#include "model/clang/calls.h"
#include "model/clang/names.h"
#include "model/clang/referents.h"
#include "model/clang/types.h"
#include "syntax/lex/words.h"

const char *problem_within(const struct parse *parse, CXFile file, unsigned start, unsigned end)
{
    size_t at;

    FIRST_WHERE(at, parse->problems.count, parse->problems.items[at].place.offset >= start);
    const struct problem *first = NULL;
    for (; at < parse->problems.count && parse->problems.items[at].place.offset < end; at++) {
        const struct problem *problem = &parse->problems.items[at];

        if (same_file(problem->place.file, file) && (!first || problem->order < first->order))
            first = problem;
    }
    return first ? first->message : NULL;
}

/* An unknown type is recovered as int, which must not pass for the truth. */
bool has_unknown_type(const struct parse *parse, CXCursor declaration)
{
    if (!clang.isDeclaration(declaration.kind) || !clang.isInvalidDeclaration(declaration) ||
        (declares_type(declaration) && !is_alias(declaration)))
        return false;
    const struct file_offset start = start_of(declaration, false);
    const CXType type = is_function(declaration) ? clang.getCursorResultType(declaration)
                                                 : clang.getCursorType(declaration);

    return text_has_word(str_of(spelling_of_type(type)), S("int")) ||
           problem_within(parse, start.file, start.offset,
                          place_of(clang.getCursorLocation(declaration), false).offset);
}

/* To nvcc, a definition without marks has those of its declaration. To clang it is an overload. */
static unsigned declared_marks(struct parse *parse, CXCursor function)
{
    unsigned marks = space_marks(function);

    if (marks || !is_function(function))
        return marks;
    const CXCursor owner = clang.getCursorSemanticParent(function);
    const char *name = qualified_name(function),
               *type = canonical_spelling(clang.getCursorType(function));
    const cursors namesakes = declares_type(owner)
                                  ? children_of(owner)
                                  : declarations_named(parse, str_of(spelling_of(function)));
    EACH (other, namesakes)
        if (is_function(*other) && !clang.isCursorDefinition(*other) &&
            same(canonical_spelling(clang.getCursorType(*other)), type) &&
            same(qualified_name(*other), name))
            marks |= space_marks(*other);
    return marks;
}

static void describe_function(struct parse *parse, const struct probe *probe, struct facts *facts)
{
    static const char *const spaces[] = {"host", "host", "device", "both"};
    const CXCursor function = function_of(probe->function);

    if (!is_function(function))
        return;
    if (probe->marked.kind)
        facts->space = spaces[declared_marks(parse, probe->marked)];
    facts->function =
        probe->function.kind == CXCursor_LambdaExpr ? "lambda" : spelling_of(function);
    if (!has_unknown_type(parse, function))
        facts->returns = describe_type(parse, clang.getCursorResultType(function));
}

/* One declaration where clang has resolved the name, and else all that it may mean. */
static cursors declarations_for(struct parse *parse, const struct probe *probe)
{
    cursors all = {0};

    if (!probe->cursor.kind)
        return look_up(parse, probe);
    CXCursor found = clang.getCursorReferenced(probe->cursor);
    if (probe->cursor.kind == CXCursor_DeclRefExpr && !clang.isDeclaration(found.kind)) {
        const cursors parts = children_of(probe->cursor);

        EACH (part, parts)
            found = part->kind == CXCursor_OverloadedDeclRef ? *part : found;
    }
    if (clang.isDeclaration(found.kind))
        PUSH(lasting(), all, found);
    for (unsigned i = 0; i < clang.getNumOverloadedDecls(found); i++)
        PUSH(lasting(), all, clang.getOverloadedDecl(found, i));
    return all;
}

static bool is_reached(struct parse *parse, const struct probe *probe)
{
    if (!probe->file || (parse->gave_up && !probe->cursor.kind))
        return false;
    if (parse->file_of_skipped != probe->file) {
        clang.disposeSourceRangeList(parse->skipped);
        parse->skipped = clang.getSkippedRanges(parse->unit, parse->file_of_skipped = probe->file);
    }
    for (unsigned i = 0; !probe->cursor.kind && i < parse->skipped->count; i++) {
        const CXSourceRange range = parse->skipped->ranges[i];

        if (place_of(clang.getRangeStart(range), false).offset <= probe->site.start &&
            probe->site.start < place_of(clang.getRangeEnd(range), false).offset)
            return false;
    }
    return true;
}

/* An inherited member is used on the base class, and one behind a smart pointer on its target. */
static const struct type_facts *widened(const struct type_facts *type,
                                        const struct type_facts *object)
{
    if (!type || !object || same_type(type, object) == YES)
        return type;
    struct type_facts *both = arena_copy(lasting(), type, sizeof *type);
    if (object->pointee) {
        both->pointee = type->pointee ? widened(type->pointee, object->pointee) : object->pointee;
    } else {
        both->names = (strings){0};
        strings_add_all(lasting(), &both->names, &object->names);
        strings_add_all(lasting(), &both->names, &type->names);
    }
    return both;
}

/* libclang shows the pointer that an array parameter is, and sums with it, as the array. */
static bool has_decayed(CXCursor cursor)
{
    const cursors parts = cursor.kind == CXCursor_ParenExpr ? children_of(cursor) : (cursors){0};
    const CXCursor declaration = clang.getCursorReferenced(cursor);

    if (parts.count)
        return has_decayed(*parts.items);
    return cursor.kind == CXCursor_BinaryOperator ||
           (declaration.kind == CXCursor_ParmDecl &&
            !clang.getPointeeType(clang.getCanonicalType(clang.getCursorType(declaration))).kind);
}

/* In C an enumerator is an int, and yet a value of its enum. */
static const struct type_facts *with_enum(struct parse *parse, const struct type_facts *type,
                                          const cursors *declarations)
{
    if (declarations->count != 1 || declarations->items->kind != CXCursor_EnumConstantDecl)
        return type;
    const CXCursor owner = clang.getCursorSemanticParent(*declarations->items);
    return widened(type, describe_type(parse, clang.getCursorType(owner)));
}

static const struct type_facts *type_at(struct parse *parse, CXCursor cursor)
{
    return (has_decayed(cursor) ? describe_parameter_type
                                : describe_type)(parse, clang.getCursorType(cursor));
}

/* The type that all of them have, or that a call of any of them gives. */
static const struct type_facts *common_type(struct parse *parse, const cursors *declarations)
{
    const struct type_facts *common = NULL;

    EACH (one, *declarations) {
        const struct type_facts *type = is_function(*one)
                                            ? describe_type(parse, clang.getCursorResultType(*one))
                                            : type_at(parse, *one);

        if (!type || (common && !same(LAST(common->names), LAST(type->names))))
            return NULL;
        common = type;
    }
    return common;
}

static const struct type_facts *type_of_probe(struct parse *parse, const struct probe *probe,
                                              const cursors *declarations)
{
    EACH (one, *declarations)
        if (has_unknown_type(parse, *one))
            return NULL;
    if (!probe->cursor.kind ||
        (probe->by_name && declarations->count && is_function(*declarations->items)))
        return common_type(parse, declarations);
    const struct type_facts *type = type_at(parse, probe->cursor);
    return clang.isExpression(probe->object.kind)
               ? widened(type, describe_type(parse, clang.getCursorType(probe->object)))
               : type;
}

static void describe_declarations(struct parse *parse, const cursors *declarations,
                                  struct facts *facts)
{
    EACH (one, *declarations) {
        const char *name = qualified_name(*one), *origin = origin_of(parse, *one);
        const bool first = one == declarations->items;

        facts->refers_to = first || same(facts->refers_to, name) ? name : "";
        facts->declared_in = first || same(facts->declared_in, origin) ? origin : "";
    }
}

static const char *number_at(CXCursor cursor, const struct type_facts *type)
{
    if (!clang.isExpression(cursor.kind) || !type ||
        !str_among(str_of(type->kind), "bool signed unsigned float enum"))
        return "";
    CXEvalResult value = clang.Cursor_Evaluate(cursor);
    const CXEvalResultKind kind = value ? clang.EvalResult_getKind(value) : CXEval_UnExposed;
    const char *text = "";

    if (kind == CXEval_Float)
        text = format(lasting(), "%.17g", clang.EvalResult_getAsDouble(value));
    else if (kind == CXEval_Int && clang.EvalResult_isUnsignedInt(value))
        text = format(lasting(), "%llu", clang.EvalResult_getAsUnsigned(value));
    else if (kind == CXEval_Int)
        text = format(lasting(), "%lld", clang.EvalResult_getAsLongLong(value));
    if (value)
        clang.EvalResult_dispose(value);
    return text;
}

static bool says_undeclared(const char *diagnostic)
{
    const struct str text = str_of(diagnostic);

    return strstr(diagnostic, "undeclared") || str_starts(text, "no member named") ||
           str_starts(text, "no template named") || str_starts(text, "no type named") ||
           str_starts(text, "unknown type name");
}

struct facts answer_probe(struct parse *parse, const struct probe *probe)
{
    struct facts facts = facts_unknown();

    facts.missing_header = parse->missing_header;
    if (!(facts.reached = is_reached(parse, probe)))
        return facts;
    describe_function(parse, probe, &facts);
    facts.diagnostic = problem_within(parse, probe->file, probe->site.start, probe->site.end);
    if (probe->site.topic != TOPIC_USUAL)
        (probe->site.topic == TOPIC_NAME ? describe_name : describe_scope)(parse, probe, &facts);
    if (probe->conflicting || probe->site.topic != TOPIC_USUAL)
        return facts;
    /* An error at a name may mean that clang guessed at another, similar one. */
    if (facts.diagnostic && says_undeclared(facts.diagnostic)) {
        facts.declared_in = "nowhere";
        return facts;
    }
    const cursors declarations = declarations_for(parse, probe);
    CXCursor constructor = probe->constructor;
    describe_declarations(parse, &declarations, &facts);
    facts.type = with_enum(parse, type_of_probe(parse, probe, &declarations), &declarations);
    facts.number = number_at(probe->cursor, facts.type);
    facts.callees =
        describe_callees(parse, constructor.kind ? &(cursors){&constructor, 1, 1} : &declarations);
    return facts;
}
