/* Facts that libclang establishes, and those of the types that it describes. */
#include "match/facts/clang.h"
#include "match/written.h"

static const struct subject_kind value_subject = {"a value", false};

const struct facts *facts_on_topic(struct evaluation *e, const struct capture *place,
                                   enum topic topic)
{
    if (match_reach(e) != REACH_POSSIBLE)
        return NULL;
    const struct open_question question = {
        place->source->version, {place->start, place->end}, topic};
    const struct facts *facts =
        sema_recall(e->knowledge->sema, &question.version, question.place, topic);
    if (!facts)
        PUSH(e->arena, e->questions, question);
    return facts;
}

const struct facts *facts_about(struct evaluation *e, const struct capture *place)
{
    return facts_on_topic(e, place, TOPIC_USUAL);
}

enum truth yield_type(struct evaluation *e, subjects *out, const struct type_facts *type)
{
    return yield(
        e, out,
        (struct subject){.others = type->names, .several = true, .is_type = true, .type = type});
}

const struct facts *answer_about(struct evaluation *e, const struct subject *subject)
{
    const struct facts *facts = facts_about(e, &subject->place);

    if (!facts)
        doubt(e, "libclang has not answered");
    return facts;
}

static void note_missing_header(struct evaluation *e, const struct facts *facts)
{
    if (*facts->missing_header && !e->doubt)
        e->missing_header = facts->missing_header;
}

enum truth unresolved(struct evaluation *e, const struct facts *facts, const char *form, ...)
{
    struct buf reason = {.arena = e->arena};
    va_list args;

    va_start(args, form);
    buf_vprintf(&reason, form, args);
    va_end(args);
    note_missing_header(e, facts);
    return doubt(e, "%s", reason.ptr);
}

enum truth partly_known(struct evaluation *e, const struct type_facts *type)
{
    return doubt(e, "it is not known what the type '%s' is", type->spelling);
}

/* Where libclang knows no type, its name as written still settles a test for that very name. */
static enum truth yield_known(struct evaluation *e, subjects *out, const struct facts *facts,
                              const struct type_facts *type)
{
    if (type->partial)
        note_missing_header(e, facts);
    return yield_type(e, out, type);
}

enum truth type_of(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    const struct type_facts *type = facts->type ? facts->type : written_type(e, &of->place);
    if (type && of->place.through_arrow)
        type = type->pointee;
    return type ? yield_known(e, out, facts, type)
                : unresolved(e, facts, "the type of '%s' could not be determined",
                             subject_shown(e, of));
}

enum truth return_type(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    const struct type_facts *type =
        facts->returns ? facts->returns : written_return_type(e, &of->place);
    return type ? yield_known(e, out, facts, type)
                : unresolved(e, facts, "the function's return type could not be determined");
}

static enum truth diagnostic(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    return facts->reached ? yield_text(e, out, str_of(facts->diagnostic))
                          : unresolved(e, facts, "libclang did not reach this place");
}

static enum truth refers_to(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    /* What seems to be declared nowhere may be declared in the header that is missing. */
    return *facts->refers_to || (same(facts->declared_in, "nowhere") && !*facts->missing_header)
               ? yield_text(e, out, str_of(facts->refers_to))
               : unresolved(e, facts, "it is not known what '%s' refers to", subject_shown(e, of));
}

static enum truth declared_in(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    return *facts->declared_in
               ? yield_text(e, out, str_of(facts->declared_in))
               : unresolved(e, facts, "it is not known what '%s' refers to", subject_shown(e, of));
}

static enum truth number(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = answer_about(e, of);

    if (!facts)
        return UNKNOWN;
    return *facts->number
               ? yield_text(e, out, str_of(facts->number))
               : unresolved(e, facts, "the value of '%s' is not known", subject_shown(e, of));
}

static enum truth own(struct evaluation *e, const struct subject *of, subjects *out)
{
    const enum truth truth = is_own(e, &of->place);

    return truth == UNKNOWN ? UNKNOWN : yield_flag(e, out, truth == YES);
}

static enum truth pointee(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (of->type->pointee)
        return yield_type(e, out, of->type->pointee);
    return of->type->partial ? partly_known(e, of->type) : NO;
}

static enum truth kind(struct evaluation *e, const struct subject *of, subjects *out)
{
    return *of->type->kind ? yield_text(e, out, str_of(of->type->kind)) : partly_known(e, of->type);
}

static enum truth spelling(struct evaluation *e, const struct subject *of, subjects *out)
{
    return *of->type->spelling ? yield_text(e, out, str_of(of->type->spelling))
                               : doubt(e, "the type has no name that code could use");
}

static enum truth fields(struct evaluation *e, const struct subject *of, subjects *out)
{
    return *of->type->kind ? yield_text(e, out, str_of(of->type->fields))
                           : partly_known(e, of->type);
}

/* In the language of the match. */
static enum truth yield_value(struct evaluation *e, const struct type_facts *type,
                              const struct code_value *values, subjects *out)
{
    const struct source *source = capture_named(&e->captures, S("MATCH"))->source;
    const struct code_value *value =
        &values[same(dialect_of(e->arena, source), "c") ? VALUE_IN_C : VALUE_IN_CXX];

    if (!*value->code)
        return str_among(str_of(type->kind), "void reference array class function other")
                   ? NO
                   : doubt(e, "no such value of the type '%s' can be written", type->spelling);
    return yield(e, out, (struct subject){.place = {.text = str_of(value->code)}, .value = value});
}

static enum truth zero_value(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_value(e, of->type, of->type->zero, out);
}

static enum truth failure_value(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_value(e, of->type, of->type->failure, out);
}

static enum truth header(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_text(e, out, str_of(of->value->header));
}

const struct fact clang_facts[] = {
    {"type", type_of, .gives = &type_subject, FROM_LIBCLANG,
     .doc =
         "The subject's type, by any of its names, through typedefs, using-declarations, "
         "references and `const`. For a function's name, the type of a call. Before `.` or `->`, "
         "also the base class that has the member, and a smart pointer `points-to` its target. Of "
         "a type that libclang cannot see, only the name in the declaration is known."},
    {"returns", return_type, .gives = &type_subject, FROM_LIBCLANG,
     .doc = "The return type of the enclosing function."},
    {"refers-to", refers_to, FROM_LIBCLANG, .doc = "The qualified name of the declaration."},
    {"declared-in", declared_in, .values = "project system supplied nowhere", FROM_LIBCLANG,
     .doc = "Where libclang finds the name declared; `supplied` is by the pack's `parse-with`."},
    {"diagnostic", diagnostic, FROM_LIBCLANG, .doc = "libclang's first error at this place."},
    {"own", own, .values = "true false", FROM_LIBCLANG,
     .doc = "`true` when the name means something that the project itself declares or defines, and "
            "for a member or a name whose qualifier the subject leaves out. libclang is asked only "
            "to choose between overloads or branches."},
    {"number", number, FROM_LIBCLANG, .doc = "The value of a constant expression."},
    {"function", enclosing_function, FROM_LIBCLANG, .doc = "The name of the enclosing function."},
    {"space", enclosing_space, .values = "host device both none", FROM_LIBCLANG,
     .doc = "Where the enclosing function runs."},
    {"points-to", pointee, .of = &type_subject, .gives = &type_subject, .doc = "The pointee."},
    {"kind", kind, .of = &type_subject, .values = TYPE_KINDS,
     .doc = "A `struct` is a plain one, and an array parameter is a `pointer`."},
    {"spelling", spelling, .of = &type_subject, .doc = "The type as code writes it."},
    {"fields", fields, .of = &type_subject,
     .doc = "A plain struct's fields, `KIND NAME TYPE` a line, with nested structs between `{ "
            "NAME` and `}`, or `(` and `)` when they have no name."},
    {"zero-value", zero_value, .of = &type_subject, .gives = &value_subject,
     .doc = "`0`, `false`, `nullptr`, `T(0)` or `T{}`, in C as C writes them. A class has none."},
    {"failure-value", failure_value, .of = &type_subject, .gives = &value_subject,
     .doc = "As `zero-value`, but `-1` if signed, `NAN`, `T(-1)` for an enum, and a struct with "
            "`-1` in each enum field."},
    {"header", header, .of = &value_subject,
     .doc = "The include that the value needs, or nothing."},
    {0},
};
