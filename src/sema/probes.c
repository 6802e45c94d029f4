/* Finds the cursor that each site of a request stands for. */
#include "sema/parse.h"

typedef LIST(struct probe *) probe_list;

struct place place_of(CXSourceLocation location, bool spelling)
{
    struct place place = {0};

    (spelling ? clang.getSpellingLocation : clang.getFileLocation)(location, &place.file, NULL,
                                                                   NULL, &place.offset);
    return place;
}

struct place start_of(CXCursor cursor, bool spelling)
{
    return place_of(clang.getRangeStart(clang.getCursorExtent(cursor)), spelling);
}

static unsigned end_of(CXCursor cursor)
{
    return place_of(clang.getRangeEnd(clang.getCursorExtent(cursor)), false).offset;
}

bool same_file(CXFile a, CXFile b)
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

bool is_function(CXCursor cursor)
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

void place_probes(struct parse *parse)
{
    EACH (site, parse->request.sites)
        PUSH(lasting(), parse->probes, {*site, .file = clang.getFile(parse->unit, site->path)});
    EACH (probe, parse->probes)
        prepare_probe(parse, probe);
    clang.visitChildren(clang.getTranslationUnitCursor(parse->unit), visit, parse);
    assign_functions(parse);
    collect_problems(parse);
}
