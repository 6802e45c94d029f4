/* Turns a probe's cursors into facts. */
#include "base/path.h"
#include "sema/parse.h"

static const char *problem_within(const struct parse *parse, CXFile file, unsigned start,
                                  unsigned end)
{
    EACH (problem, parse->problems)
        if (problem->place.offset >= start && problem->place.offset < end &&
            same_file(problem->place.file, file))
            return problem->message;
    return NULL;
}

/* An unknown type is recovered as int, which must not pass for the truth. */
static bool has_unknown_type(const struct parse *parse, CXCursor declaration)
{
    if (!clang.isDeclaration(declaration.kind) || !clang.isInvalidDeclaration(declaration))
        return false;
    const struct place start = start_of(declaration, false);
    const CXType type = is_function(declaration) ? clang.getCursorResultType(declaration)
                                                 : clang.getCursorType(declaration);
    return problem_within(parse, start.file, start.offset,
                          place_of(clang.getCursorLocation(declaration), false).offset) ||
           str_starts(str_of(clang_text(clang.getTypeSpelling(type))), "int") ||
           str_starts(str_of(clang_text(clang.getTypeSpelling(type))), "const int");
}

static const char *origin_of(const struct parse *parse, CXCursor declaration)
{
    const CXSourceLocation location = clang.getCursorLocation(declaration);
    const struct place place = place_of(location, false);
    const char *path = place.file ? clang_text(clang.getFileName(place.file)) : "";

    if (same(path, SUPPLIED_HEADER))
        return "supplied";
    return !place.file || (clang.Location_isInSystemHeader(location) &&
                           !path_below(parse->request.root, path))
               ? "system"
               : "project";
}

static enum CXChildVisitResult find_space(CXCursor cursor, CXCursor parent, CXClientData data)
{
    unsigned *spaces = data;

    (void)parent;
    *spaces |= cursor.kind == CXCursor_CUDAHostAttr;
    *spaces |=
        (cursor.kind == CXCursor_CUDADeviceAttr || cursor.kind == CXCursor_CUDAGlobalAttr) * 2U;
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult find_operator(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_CXXMethod &&
        same(clang_text(clang.getCursorSpelling(cursor)), "operator()"))
        *(CXCursor *)data = cursor;
    return CXChildVisit_Continue;
}

static void describe_function(const struct parse *parse, CXCursor function, struct facts *facts)
{
    static const char *const spaces[] = {"host", "host", "device", "both"};
    const bool lambda = function.kind == CXCursor_LambdaExpr;
    unsigned space = 0;

    if (lambda)
        clang.visitChildren(clang.getTypeDeclaration(clang.getCursorType(function)), find_operator,
                            &function);
    if (!is_function(function))
        return;
    clang.visitChildren(function, find_space, &space);
    facts->space = lambda && !space ? "" : spaces[space];
    facts->function = lambda ? "lambda" : clang_text(clang.getCursorSpelling(function));
    if (!has_unknown_type(parse, function))
        facts->returns = describe_type(clang.getCursorResultType(function));
}

static enum CXChildVisitResult find_overloads(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_OverloadedDeclRef)
        *(CXCursor *)data = cursor;
    return CXChildVisit_Continue;
}

static CXCursor declaration_for(const struct parse *parse, const struct probe *probe)
{
    CXCursor cursor = probe->cursor,
             found = cursor.kind ? clang.getCursorReferenced(cursor) : cursor;

    if (cursor.kind == CXCursor_DeclRefExpr && !clang.isDeclaration(found.kind))
        clang.visitChildren(cursor, find_overloads, &found);
    if (found.kind == CXCursor_OverloadedDeclRef)
        found = clang.getOverloadedDecl(found, 0);
    /* A statement with an error may be missing from the tree; a function is then known by name. */
    const CXCursor *named = cursor.kind ? NULL : map_get(&parse->functions, probe->text);
    return named ? *named : found;
}

static bool is_reached(const struct parse *parse, const struct probe *probe)
{
    static CXFile file;
    static CXSourceRangeList *skipped;

    if (!probe->file)
        return false;
    if (file != probe->file)
        skipped = clang.getSkippedRanges(parse->unit, file = probe->file);
    for (unsigned i = 0; !probe->cursor.kind && i < skipped->count; i++)
        if (place_of(clang.getRangeStart(skipped->ranges[i]), false).offset <= probe->site.start &&
            probe->site.start < place_of(clang.getRangeEnd(skipped->ranges[i]), false).offset)
            return false;
    return true;
}

/* An inherited member is used on the base class, and one behind a smart pointer on its target. */
static const struct type_facts *widened(const struct type_facts *type,
                                        const struct type_facts *object)
{
    if (!type || !object)
        return type;
    struct type_facts *both = arena_copy(lasting(), type, sizeof *type);
    if (object->pointee) {
        both->pointee = type->pointee ? widened(type->pointee, object->pointee) : object->pointee;
    } else if (!same_type(type, object)) {
        both->names = object->names;
        strings_add_all(lasting(), &both->names, &type->names);
    }
    return both;
}

struct facts answer_probe(const struct parse *parse, const struct probe *probe)
{
    struct facts facts = {.reached = is_reached(parse, probe)};

    if (!facts.reached)
        return facts;
    describe_function(parse, probe->function, &facts);
    facts.diagnostic = problem_within(parse, probe->file, probe->site.start, probe->site.end);
    const CXCursor declaration = declaration_for(parse, probe);
    if (probe->conflicting)
        return facts;
    if (clang.isDeclaration(declaration.kind)) {
        facts.refers_to = qualified_name(declaration);
        facts.declared_in = origin_of(parse, declaration);
    }
    /* An error at a name may mean that clang guessed at another, similar one. */
    if (facts.diagnostic && (strstr(facts.diagnostic, "undeclared") ||
                             str_starts(str_of(facts.diagnostic), "no member named") ||
                             str_starts(str_of(facts.diagnostic), "no template named") ||
                             str_starts(str_of(facts.diagnostic), "no type named") ||
                             str_starts(str_of(facts.diagnostic), "unknown type name"))) {
        facts.refers_to = NULL;
        facts.declared_in = "nowhere";
    } else if (has_unknown_type(parse, declaration)) {
        facts.type = NULL;
    } else if (is_function(declaration) && (probe->by_name || !probe->cursor.kind)) {
        facts.type = describe_type(clang.getCursorResultType(declaration));
    } else if (probe->cursor.kind) {
        facts.type = describe_type(clang.getCursorType(probe->cursor));
        if (clang.isExpression(probe->object.kind))
            facts.type = widened(facts.type, describe_type(clang.getCursorType(probe->object)));
    }
    return facts;
}
