/* Finds the cursor that each site of a request stands for. */
#include "base/path.h"
#include "model/clang/names.h"
#include "model/clang/types.h"

typedef LIST(struct probe *) probe_list;

struct file_offset place_of(CXSourceLocation location, bool spelling)
{
    struct file_offset place = {0};

    (spelling ? clang.getSpellingLocation : clang.getFileLocation)(location, &place.file, NULL,
                                                                   NULL, &place.offset);
    return place;
}

struct file_offset start_of(CXCursor cursor, bool spelling)
{
    return place_of(clang.getRangeStart(clang.getCursorExtent(cursor)), spelling);
}

unsigned end_of(CXCursor cursor)
{
    return place_of(clang.getRangeEnd(clang.getCursorExtent(cursor)), false).offset;
}

bool same_file(CXFile a, CXFile b)
{
    return a && b && clang.File_isEqual(a, b);
}

const char *origin_of(const struct parse *parse, CXCursor declaration)
{
    const CXSourceLocation location = clang.getCursorLocation(declaration);
    const struct file_offset place = place_of(location, false);
    const char *path = place.file ? clang_text(clang.getFileName(place.file)) : "";

    if (same(path, SUPPLIED_HEADER))
        return "supplied";
    return !place.file || (clang.Location_isInSystemHeader(location) &&
                           !path_below(parse->request.root, path))
               ? "system"
               : "project";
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

static struct str without_ending(struct str text, const char *ending)
{
    text.len -= str_ends(text, ending) ? strlen(ending) : 0;
    while (text.len && is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

/* Where `Base` starts in a text that ends in `Base` or `Base<T>`. */
static unsigned last_name_start(struct str text)
{
    size_t at = text.len;

    for (int depth = 0; at && (depth || text.ptr[at - 1] == '>') && text.ptr[at - 1] != ';'; at--)
        depth += (text.ptr[at - 1] == '>') - (text.ptr[at - 1] == '<');
    return (unsigned)(at - trailing_name(str_slice(text, 0, at)).len);
}

/* A destructor has its place at the ~. An unresolved member has none, and is found from the end of
 * its object or the start of its qualifier. */
static void index_by_what_precedes(struct parse *parse, struct probe *probe, struct str before)
{
    before = without_ending(without_ending(before, ""), "template");
    probe->through_arrow = str_ends(before, "->");
    if (str_ends(before, "~"))
        index_probe(&parse->by_name, (unsigned)before.len - 1, probe);
    else if (str_ends(before, "::"))
        index_probe(&parse->by_owner, last_name_start(without_ending(before, "::")), probe);
    else if (probe->through_arrow || str_ends(before, "."))
        index_probe(&parse->by_owner,
                    (unsigned)without_ending(before, probe->through_arrow ? "->" : ".").len, probe);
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
    const size_t name = probe->text.len - trailing_name(probe->text).len;
    /* Only in a name, or a chain of them, does the last name stand for the whole. */
    struct str before = str_trim(str_slice(probe->text, 0, name));
    if (name < probe->text.len && (!name || (str_ends(before, "::") && !str_has(before, '('))))
        index_probe(&parse->by_name, probe->site.start + (unsigned)name, probe);
    if (probe->site.topic == TOPIC_NAME)
        index_by_what_precedes(parse, probe, (struct str){text, probe->site.start});
    else
        index_probe(&parse->by_start, probe->site.start, probe);
}

static bool mean_the_same(CXCursor a, CXCursor b)
{
    return same(canonical_spelling(clang.getCursorType(a)),
                canonical_spelling(clang.getCursorType(b))) &&
           same(qualified_name(clang.getCursorReferenced(a)),
                qualified_name(clang.getCursorReferenced(b)));
}

static void match_by_name(struct parse *parse, CXCursor cursor)
{
    const struct file_offset place = place_of(clang.getCursorLocation(cursor), true);
    const probe_list found = probes_at(&parse->by_name, place.offset);

    EACH (item, found) {
        struct probe *probe = *item;

        if (probe->site.topic == TOPIC_NAME && same_file(probe->file, place.file))
            PUSH(lasting(), probe->named, cursor);
        if (!same_file(probe->file, place.file) ||
            (probe->by_name && cursor.kind == CXCursor_OverloadedDeclRef))
            continue;
        /* A name in a macro's body can mean something else at each use. */
        probe->conflicting |= probe->by_name && cursor.kind == probe->cursor.kind &&
                              !mean_the_same(cursor, probe->cursor);
        probe->cursor = cursor;
        probe->by_name = true;
    }
}

static void match_by_extent(struct parse *parse, CXCursor cursor)
{
    const struct file_offset start = start_of(cursor, false);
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

static void match_constructor(struct parse *parse, CXCursor call)
{
    const struct file_offset place = place_of(clang.getCursorLocation(call), true);
    const probe_list found = probes_at(&parse->by_name, place.offset);

    EACH (probe, found)
        if (same_file((*probe)->file, place.file) &&
            clang.getCursorReferenced(call).kind == CXCursor_Constructor)
            (*probe)->constructor = clang.getCursorReferenced(call);
}

static void match_by_member(struct parse *parse, CXCursor member)
{
    const struct file_offset start = start_of(member, false);
    const probe_list found = probes_at(&parse->by_start, start.offset);
    const unsigned name = place_of(clang.getCursorLocation(member), false).offset;

    EACH (item, found) {
        struct probe *probe = *item;
        const size_t gap = name - probe->site.end;

        if (same_file(probe->file, start.file) && name > probe->site.end &&
            gap < probe->after.len &&
            str_among(str_trim(str_slice(probe->after, 0, gap)), ". ->")) {
            const cursors parts = children_of(member);

            probe->object = parts.count ? *parts.items : probe->object;
        }
    }
}

static void match_unresolved_member(struct parse *parse, CXCursor member)
{
    if (!parse->by_owner.count || clang.isDeclaration(clang.getCursorReferenced(member).kind))
        return;
    const cursors parts = children_of(member);
    const probe_list found =
        parts.count ? probes_at(&parse->by_owner, end_of(*parts.items)) : (probe_list){0};
    EACH (probe, found)
        if (parts.items && same_file((*probe)->file, start_of(member, false).file))
            (*probe)->object = *parts.items;
}

static void match_qualifier(struct parse *parse, CXCursor type)
{
    const struct file_offset place = place_of(clang.getCursorLocation(type), true);
    const probe_list found = probes_at(&parse->by_owner, place.offset);

    EACH (probe, found)
        if (same_file((*probe)->file, place.file))
            (*probe)->object = type;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct parse *parse = data;

    if (parent.kind == CXCursor_TranslationUnit || parent.kind == CXCursor_Namespace) {
        const CXSourceLocation location = clang.getCursorLocation(cursor);

        if (!clang.isDeclaration(cursor.kind) || clang.Location_isInSystemHeader(location))
            return CXChildVisit_Continue;
    }
    if (declares_type(cursor) && parent.kind == CXCursor_DeclStmt)
        map_add(lasting(), &parse->inner_types, str_of(spelling_of(cursor)));
    if (cursor.kind == CXCursor_CallExpr)
        match_constructor(parse, cursor);
    if (is_function(cursor) || cursor.kind == CXCursor_LambdaExpr)
        PUSH(lasting(), parse->bodies, cursor);
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
        clang.isReference(cursor.kind) || clang.isDeclaration(cursor.kind))
        match_by_name(parse, cursor);
    if (cursor.kind == CXCursor_MemberRefExpr) {
        match_by_member(parse, cursor);
        match_unresolved_member(parse, cursor);
    }
    if (parse->by_owner.count &&
        (cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_TemplateRef))
        match_qualifier(parse, cursor);
    if (clang.isExpression(cursor.kind))
        match_by_extent(parse, cursor);
    return CXChildVisit_Recurse;
}

/* Outer functions come first. A lambda without marks runs where the code around it does. */
static void claim(struct probe *probe, CXCursor body, bool has_space)
{
    probe->function = body;
    probe->marked = has_space ? body : probe->marked;
    probe->outermost = probe->outermost.kind ? probe->outermost : body;
}

static void assign_in_file(const struct parse *parse, struct probe *probes, size_t count)
{
    EACH (body, parse->bodies) {
        const struct file_offset start = start_of(*body, false);
        size_t at;

        if (!same_file(start.file, probes->file))
            continue;
        FIRST_WHERE(at, count, probes[at].site.start >= start.offset);
        const unsigned end = end_of(*body);
        const bool has_space = body->kind != CXCursor_LambdaExpr || space_marks(*body);
        for (; at < count && probes[at].site.start < end; at++)
            claim(&probes[at], *body, has_space);
    }
}

static void assign_functions(struct parse *parse)
{
    struct probe *probes = parse->probes.items;

    for (size_t first = 0, last = 0; first < parse->probes.count; first = last) {
        while (last < parse->probes.count && same(probes[last].site.path, probes[first].site.path))
            last++;
        assign_in_file(parse, probes + first, last - first);
    }
}

static void note_problem(struct parse *parse, CXDiagnostic diagnostic, unsigned order)
{
    const struct str message = str_of(clang_text(clang.getDiagnosticSpelling(diagnostic)));

    PUSH(lasting(), parse->problems,
         {place_of(clang.getDiagnosticLocation(diagnostic), true), message.ptr, order});
    parse->gave_up |= str_starts(message, "bracket nesting level exceeded") ||
                      str_starts(message, "too many errors emitted") ||
                      str_starts(message, "function scope depth exceeded");
    if (!parse->missing_header && str_starts(message, "'") && str_ends(message, "' file not found"))
        parse->missing_header =
            str_cstr(lasting(), (struct str){message.ptr + 1, strcspn(message.ptr + 1, "'")});
}

static int compare_problems(const void *a, const void *b)
{
    return ORDER(((const struct problem *)a)->place.offset,
                 ((const struct problem *)b)->place.offset);
}

void collect_problems(struct parse *parse)
{
    /* Ask once: when a diagnostic has a note, each call builds all of them anew. */
    const unsigned count = clang.getNumDiagnostics(parse->unit);

    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parse->unit, i);

        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            note_problem(parse, diagnostic, i);
        clang.disposeDiagnostic(diagnostic);
    }
    SORT(parse->problems, compare_problems);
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
