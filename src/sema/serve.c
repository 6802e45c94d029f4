/* The parsing child: one parse, one walk over the project's part of the tree, then the answers.
 * It ends right after, so libclang's handles are left to the end of the process. */
#include "base/fs.h"
#include "base/map.h"
#include "base/path.h"
#include "sema/libclang.h"
#include "sema/request.h"

#include <stdio.h>
#include <unistd.h>

struct place {
    CXFile file;
    unsigned offset;
};

struct probe {
    struct site site;
    CXFile file;
    struct str text;
    bool by_name, conflicting;
    CXCursor cursor, function;
    CXCursor object;  /* where a member is taken from it: what it is converted to for that */
    struct str after; /* the rest of its file */
};

struct problem {
    struct place place;
    const char *message;
};

struct parse {
    struct request request;
    CXTranslationUnit unit;
    LIST(struct probe) probes;
    LIST(struct problem) problems;
    struct map by_start, by_name; /* a place to its list of probes */
    struct map functions; /* a name to its declaration, or to a null cursor when types differ */
    LIST(CXCursor) bodies;
    strings reads;
};

typedef LIST(struct probe *) probe_list;

static struct place place_of(CXSourceLocation location, bool spelling)
{
    struct place place = {0};

    (spelling ? clang.getSpellingLocation : clang.getFileLocation)(location, &place.file, NULL,
                                                                   NULL, &place.offset);
    return place;
}

static struct place start_of(CXCursor cursor, bool spelling)
{
    return place_of(clang.getRangeStart(clang.getCursorExtent(cursor)), spelling);
}

static unsigned end_of(CXCursor cursor)
{
    return place_of(clang.getRangeEnd(clang.getCursorExtent(cursor)), false).offset;
}

static bool same_file(CXFile a, CXFile b)
{
    return a && b && clang.File_isEqual(a, b);
}

static probe_list probes_at(const struct map *index, unsigned offset)
{
    const probe_list *list = map_get(index, (struct str){(const char *)&offset, sizeof offset});

    return list ? *list : (probe_list){0};
}

static void index_probe(struct map *index, unsigned offset, struct probe *probe)
{
    struct str key = {arena_copy(lasting(), &offset, sizeof offset), sizeof offset};
    probe_list *list = map_get(index, key);

    if (!list)
        map_put(lasting(), index, key, list = NEW(lasting(), probe_list));
    PUSH(lasting(), *list, probe);
}

static void prepare_probe(struct parse *parse, struct probe *probe)
{
    size_t size = 0;
    const char *text = probe->file ? clang.getFileContents(parse->unit, probe->file, &size) : NULL;

    if (!text || probe->site.end > size) {
        probe->file = NULL;
        return;
    }
    probe->text = (struct str){text + probe->site.start, probe->site.end - probe->site.start};
    probe->after = (struct str){text + probe->site.end, size - probe->site.end};
    size_t name = probe->text.len;
    while (name && is_word(probe->text.ptr[name - 1]))
        name--;
    /* Only in a name, or a chain of them, does the last name stand for the whole. */
    struct str before = str_trim(str_slice(probe->text, 0, name));
    if (name < probe->text.len && (!name || (str_ends(before, "::") && !str_has(before, '('))))
        index_probe(&parse->by_name, probe->site.start + (unsigned)name, probe);
    index_probe(&parse->by_start, probe->site.start, probe);
}

static const char *type_text(CXCursor cursor)
{
    return clang_text(clang.getTypeSpelling(clang.getCanonicalType(clang.getCursorType(cursor))));
}

static void match_by_name(struct parse *parse, CXCursor cursor)
{
    const struct place place = place_of(clang.getCursorLocation(cursor), true);
    const probe_list found = probes_at(&parse->by_name, place.offset);

    EACH (item, found) {
        struct probe *probe = *item;

        if (!same_file(probe->file, place.file) ||
            (probe->by_name && cursor.kind == CXCursor_OverloadedDeclRef))
            continue;
        /* A name in a macro's body can mean something else at each use. */
        probe->conflicting |= probe->by_name && cursor.kind == probe->cursor.kind &&
                              !same(type_text(cursor), type_text(probe->cursor));
        probe->cursor = cursor;
        probe->by_name = true;
    }
}

static void match_by_extent(struct parse *parse, CXCursor cursor)
{
    const struct place start = start_of(cursor, false);
    const probe_list found = probes_at(&parse->by_start, start.offset);

    EACH (item, found) {
        struct probe *probe = *item;

        if (probe->by_name || !same_file(probe->file, start.file) ||
            end_of(cursor) != probe->site.end)
            continue;
        /* The innermost is the one before any conversion, but all of a macro has one extent. */
        bool from_macro = start_of(cursor, true).offset != start.offset;
        if (!probe->cursor.kind || probe->cursor.kind == CXCursor_UnexposedExpr || !from_macro)
            probe->cursor = cursor;
    }
}

static enum CXChildVisitResult take_first(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    *(CXCursor *)data = cursor;
    return CXChildVisit_Break;
}

static void match_by_member(struct parse *parse, CXCursor member)
{
    const struct place start = start_of(member, false);
    const probe_list found = probes_at(&parse->by_start, start.offset);
    const unsigned name = place_of(clang.getCursorLocation(member), false).offset;

    EACH (item, found) {
        struct probe *probe = *item;
        const size_t gap = name - probe->site.end;

        if (same_file(probe->file, start.file) && name > probe->site.end &&
            gap < probe->after.len && str_among(str_trim(str_slice(probe->after, 0, gap)), ". ->"))
            clang.visitChildren(member, take_first, &probe->object);
    }
}

static bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

static void note_function(struct parse *parse, CXCursor cursor)
{
    const struct str name = str_of(clang_text(clang.getCursorSpelling(cursor)));
    CXCursor *known = map_get(&parse->functions, name);

    if (!known)
        map_put(lasting(), &parse->functions, name, arena_copy(lasting(), &cursor, sizeof cursor));
    else if (known->kind && !same(type_text(*known), type_text(cursor)))
        known->kind = 0;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct parse *parse = data;

    if (parent.kind == CXCursor_TranslationUnit || parent.kind == CXCursor_Namespace) {
        const CXSourceLocation location = clang.getCursorLocation(cursor);

        if (!clang.isDeclaration(cursor.kind) || clang.Location_isInSystemHeader(location))
            return CXChildVisit_Continue;
    }
    if (is_function(cursor))
        note_function(parse, cursor);
    if (is_function(cursor) || cursor.kind == CXCursor_LambdaExpr)
        PUSH(lasting(), parse->bodies, cursor);
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
        clang.isReference(cursor.kind) || clang.isDeclaration(cursor.kind))
        match_by_name(parse, cursor);
    if (cursor.kind == CXCursor_MemberRefExpr)
        match_by_member(parse, cursor);
    if (clang.isExpression(cursor.kind))
        match_by_extent(parse, cursor);
    return CXChildVisit_Recurse;
}

/* Outer functions come first, so the innermost is the last to claim a probe. */
static void assign_functions(struct parse *parse)
{
    for (size_t first = 0, last = 0; first < parse->probes.count; first = last) {
        const struct probe *probes = parse->probes.items;

        while (last < parse->probes.count && same(probes[last].site.path, probes[first].site.path))
            last++;
        EACH (body, parse->bodies) {
            const struct place start = start_of(*body, false);
            size_t low = first;

            if (!same_file(start.file, probes[first].file))
                continue;
            for (size_t high = last; low < high;) {
                size_t middle = (low + high) / 2;

                if (probes[middle].site.start < start.offset)
                    low = middle + 1;
                else
                    high = middle;
            }
            for (unsigned end = end_of(*body); low < last && probes[low].site.start < end; low++)
                parse->probes.items[low].function = *body;
        }
    }
}

static void collect_problems(struct parse *parse)
{
    /* Ask once: when a diagnostic has a note, each call builds all of them anew. */
    const unsigned count = clang.getNumDiagnostics(parse->unit);

    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parse->unit, i);

        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            PUSH(lasting(), parse->problems,
                 {place_of(clang.getDiagnosticLocation(diagnostic), true),
                  clang_text(clang.getDiagnosticSpelling(diagnostic))});
        clang.disposeDiagnostic(diagnostic);
    }
}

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

static struct facts answer(const struct parse *parse, const struct probe *probe)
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

static void note_read(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    struct parse *parse = data;
    const char *path = fs_real_path(lasting(), clang_text(clang.getFileName(file)));

    (void)stack;
    (void)depth;
    if (path)
        strings_add_new(lasting(), &parse->reads, path);
}

static bool run_parse(struct parse *parse, struct error *err)
{
    const struct request *request = &parse->request;
    struct CXUnsavedFile *files = NEW_ARRAY(lasting(), struct CXUnsavedFile, request->files.count);

    for (size_t i = 0; i < request->files.count; i++) {
        const struct virtual_file *file = &request->files.items[i];

        files[i] = (struct CXUnsavedFile){file->path, file->text.ptr, file->text.len};
    }
    enum CXErrorCode code = clang.parseTranslationUnit2(
        clang.createIndex(0, 0), request->source, request->args.items, (int)request->args.count,
        files, (unsigned)request->files.count,
        CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord, &parse->unit);
    return code == CXError_Success ||
           fail(err, "%s", code == CXError_Crashed ? "it crashed" : "it refused the command");
}

int request_serve(void)
{
    struct parse parse = {0};
    struct buf in = {.arena = lasting()}, out = {.arena = lasting()};
    struct error err = {.message = "bad request"};

    if (!fs_read_all(STDIN_FILENO, &in) ||
        !request_decode(lasting(), buf_str(&in), &parse.request) ||
        !libclang_load(parse.request.library, &err) || !run_parse(&parse, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    EACH (site, parse.request.sites)
        PUSH(lasting(), parse.probes, {*site, .file = clang.getFile(parse.unit, site->path)});
    EACH (probe, parse.probes)
        prepare_probe(&parse, probe);
    clang.visitChildren(clang.getTranslationUnitCursor(parse.unit), visit, &parse);
    assign_functions(&parse);
    collect_problems(&parse);
    clang.getInclusions(parse.unit, note_read, &parse);
    wire_put_strings(&out, &parse.reads);
    EACH (probe, parse.probes) {
        struct facts facts = answer(&parse, probe);

        facts_put(&out, &facts);
    }
    return fs_write_all(STDOUT_FILENO, buf_str(&out)) ? 0 : 2;
}
