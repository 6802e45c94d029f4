#include "match/evaluate.h"
#include "match/facts/clang.h"
#include "match/found.h"
#include "match/trace.h"
#include "match/written.h"
#include "syntax/lex/number.h"
#include "syntax/lex/words.h"

static enum truth test_subject(struct evaluation *e, const struct test *test,
                               const struct subject *subject);

struct capture capture_of_match(const struct match *match)
{
    return (struct capture){S("MATCH"),    str_slice(match->source->text, match->start, match->end),
                            match->source, match->start,
                            match->end,    .many = true};
}

struct evaluation evaluation_start(struct arena *arena, struct knowledge *knowledge,
                                   const struct pack *pack, const struct match *match)
{
    struct evaluation e = {arena, knowledge, .pack = pack, .match = match};

    PUSH(arena, e.captures, capture_of_match(match));
    EACH (capture, match->captures)
        PUSH(arena, e.captures, *capture);
    return e;
}

enum truth doubt(struct evaluation *e, const char *form, ...)
{
    struct buf reason = {.arena = e->arena};
    va_list args;

    va_start(args, form);
    buf_vprintf(&reason, form, args);
    va_end(args);
    e->doubt = e->doubt ? e->doubt : reason.ptr;
    return UNKNOWN;
}

enum truth give_up(struct evaluation *e)
{
    e->has_given_up = true;
    return UNKNOWN;
}

struct str expand_template(const struct evaluation *e, const struct template *template,
                           size_t start, size_t end)
{
    struct buf out = {.arena = e->arena};

    EACH (part, template->parts) {
        const struct capture *capture =
            part->is_capture ? capture_named(&e->captures, part->text) : NULL;

        if (part->end <= start || part->start >= end)
            continue;
        if (!part->is_capture)
            buf_add(&out, str_slice(template->text, MAX(start, part->start), MIN(end, part->end)));
        else if (capture)
            buf_add(&out, capture->text);
    }
    return buf_str(&out);
}

struct str expand_whole(const struct evaluation *e, const struct template *template)
{
    return expand_template(e, template, 0, template->text.len);
}

static void bind(struct evaluation *e, const char *name, struct str text)
{
    PUSH(e->arena, e->captures, {str_of(name), text, .many = true});
}

static bool test_regex(struct evaluation *e, const struct test *test, const struct capture *place,
                       struct str text)
{
    const strings *names = regex_names(test->regex);
    const bool in_source = place->source && text.ptr == place->source->text.ptr + place->start;
    struct regex_match groups;
    const enum regex_result result = regex_find(test->regex, text, 0, &groups);

    if (result == REGEX_TOO_COSTLY)
        e->too_costly = true;
    for (size_t i = 1; result == REGEX_MATCH && i < groups.count; i++) {
        if (!names->items[i] || groups.groups[i].start == NOT_FOUND)
            continue;
        bind(e, names->items[i], regex_group(&groups, text, i));
        if (in_source) {
            LAST(e->captures).source = place->source;
            LAST(e->captures).start = place->start + (uint32_t)groups.groups[i].start;
            LAST(e->captures).end = place->start + (uint32_t)groups.groups[i].end;
        }
    }
    return result == REGEX_MATCH;
}

static bool test_in(struct evaluation *e, const struct test *test, struct str text)
{
    const struct node *row = map_get(&test->rows, comparable(e->arena, text));

    for (size_t i = 0; row && i < test->binds.count; i++)
        bind(e, test->binds.items[i], str_of(node_as_list(row).items[i].text));
    return row;
}

static bool in_c(const struct capture *place)
{
    return place->source && place->source->tokens.language == LANGUAGE_CUDA;
}

static bool test_text(struct evaluation *e, const struct test *test, const struct capture *place,
                      struct str text)
{
    double number;

    switch (test->kind) {
    case TEST_REGEX:
        return test_regex(e, test, place, text);
    case TEST_IN:
        return test_in(e, test, text);
    case TEST_IS:
        return str_eq(comparable(e->arena, text),
                      comparable(e->arena, expand_whole(e, test->template)));
    case TEST_HAS_WORD:
        return text_has_word(text, expand_whole(e, test->template));
    case TEST_BELOW:
    case TEST_AT_LEAST:
        return leading_number(e->arena, text, in_c(place), &number) &&
               (number < (double)test->number) == (test->kind == TEST_BELOW);
    default:
        EACH (substitution, test->substitutions)
            e->too_costly |=
                !regex_replace(e->arena, substitution->regex, &text, substitution->with);
        EACH (name, test->binds)
            bind(e, *name, text);
        return true;
    }
}

/* For a test that fits none of the type's known names. */
static enum truth may_fit_type(struct evaluation *e, const struct test *test,
                               const struct type_facts *type)
{
    if (type->partial)
        return partly_known(e, type);
    EACH (name, type->possible_names)
        if (test->kind == TEST_IN && map_get(&test->rows, str_of(*name)))
            return doubt(e, "a template or decltype hides whether this '%s' is a '%s'",
                         type->spelling, *name);
    return NO;
}

static enum truth test_texts(struct evaluation *e, const struct test *test,
                             const struct subject *subject)
{
    if (test->kind == TEST_AS && subject->place.source) {
        EACH (name, test->binds) {
            PUSH(e->arena, e->captures, subject->place);
            LAST(e->captures).name = str_of(*name);
            LAST(e->captures).many = true;
        }
        return YES;
    }
    if (!subject->several)
        return test_text(e, test, &subject->place, subject->place.text) ? YES : NO;
    if (test->kind == TEST_REPLACE) {
        test_text(e, test, &subject->place, str_of(strings_join(e->arena, &subject->others, "\n")));
        return YES;
    }
    EACH (text, subject->others)
        if (test_text(e, test, &subject->place, str_of(*text)))
            return YES;
    return subject->is_type ? may_fit_type(e, test, subject->type) : NO;
}

/* An unknown part does not stop the rest, which may settle the matter or add its own questions. */
static enum truth test_children(struct evaluation *e, const struct test *test,
                                const struct subject *subject, enum truth decisive)
{
    enum truth result = decisive == NO ? YES : NO;

    EACH (child, test->children) {
        const enum truth truth = test_subject(e, child, subject);

        if (truth == decisive)
            return truth;
        result = truth == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

static enum truth subject_named(struct evaluation *e, const char *name, struct subject *subject)
{
    const struct capture *capture = capture_named(&e->captures, str_of(name));

    *subject =
        (struct subject){capture ? *capture : (struct capture){.text = S("")}, .unbound = !capture};
    return !capture && e->doubt ? UNKNOWN : YES;
}

static enum truth not_in_source(struct evaluation *e)
{
    return doubt(e, "a condition asks about the place of a text that is not in the source");
}

static enum truth test_same_type(struct evaluation *e, const struct test *test,
                                 const struct subject *subject)
{
    struct subject other;
    subjects types = {0};

    if (subject_named(e, test->text, &other) != YES)
        return UNKNOWN;
    if (!other.place.source)
        return not_in_source(e);
    source_lex(other.place.source);
    if (type_of(e, &other, &types) != YES)
        return UNKNOWN;
    const struct type_facts *type = types.items->type;
    const enum truth truth = same_type(subject->type, type);
    return truth == UNKNOWN ? partly_known(e, type->partial ? type : subject->type) : truth;
}

/* Spares a parse for `returns: {same-as: X}` where the text leaves no doubt. */
static bool plainly_holds(struct evaluation *e, const struct test *test,
                          const struct subject *subject)
{
    const struct test *only = test->children.items;

    if (!same(test->fact->key, "returns") || only->children.count != 1 ||
        only->children.items->kind != TEST_SAME_TYPE)
        return false;
    const struct capture *other = capture_named(&e->captures, str_of(only->children.items->text));
    return other && other->source && source_lex(other->source) && subject->place.source &&
           written_as_return_type(e, other, &subject->place);
}

/* Adds what the further subjects bind for an edit with `each`. To miss one would be half a fix. */
static enum truth gather(struct evaluation *e, const struct test *test, const struct subject *from,
                         const struct subject *end, enum truth so_far)
{
    for (; from < end; from++) {
        size_t kept = e->captures.count;
        const enum truth truth = test_subject(e, test->children.items, from);

        for (size_t i = kept; i < e->captures.count; i++)
            if (truth == YES &&
                strings_have(&test->gathered, str_cstr(e->arena, e->captures.items[i].name)))
                e->captures.items[kept++] = e->captures.items[i];
        e->captures.count = kept;
        so_far = truth == UNKNOWN ? UNKNOWN : so_far;
    }
    return so_far == UNKNOWN ? UNKNOWN : YES;
}

static enum truth is_the_only(struct evaluation *e, const struct test *test,
                              const struct subject *fitting, const struct subject *end,
                              size_t bound)
{
    const size_t kept = e->captures.count;

    for (const struct subject *other = fitting + 1; other < end; other++) {
        const enum truth truth = test_subject(e, test->children.items, other);

        e->captures.count = truth == YES ? bound : kept;
        if (truth == YES)
            return doubt(e, "both '%.*s' and '%.*s' fit", SPAN(fitting->place.text),
                         SPAN(other->place.text));
    }
    return e->questions.count ? UNKNOWN : YES;
}

/* A fact's one child holds all the tests under it. */
static enum truth test_fact(struct evaluation *e, const struct test *test,
                            const struct subject *subject)
{
    subjects found = {0};

    if (e->stays_near && !test->fact->by_path)
        return give_up(e);
    if (!test->fact->of && !subject->place.source)
        return subject->unbound ? NO : not_in_source(e);
    if (!test->fact->of_file && subject->place.source)
        source_lex(subject->place.source);
    EACH (name, test->type_names)
        sema_expect_type(e->knowledge->sema, *name, test->key->at);
    if (plainly_holds(e, test, subject))
        return YES;
    enum truth result = test->fact->establish(e, subject, &found) == UNKNOWN ? UNKNOWN : NO;
    if (test->fact->binds_each) {
        EACH (one, found)
            result = test_subject(e, test->children.items, one) == UNKNOWN ? UNKNOWN : result;
        return result == UNKNOWN ? UNKNOWN : YES;
    }
    EACH (one, found) {
        const size_t bound = e->captures.count;
        const enum truth truth = test_subject(e, test->children.items, one);

        if (truth == YES && test->fact->only_one)
            return is_the_only(e, test, one, found.items + found.count, bound);
        if (truth == YES)
            return test->gathered.count
                       ? gather(e, test, one + 1, found.items + found.count, result)
                       : YES;
        result = truth == UNKNOWN ? UNKNOWN : result;
        if (found.count > 1)
            e->captures.count = bound;
    }
    return result;
}

/* Gives `to` each capture that has the name `from` in `list`; the last is the one that counts. */
static void hand_over(struct arena *arena, const captures *list, const char *from, captures *to,
                      const char *name)
{
    EACH (capture, *list)
        if (str_is(capture->name, from)) {
            PUSH(arena, *to, *capture);
            LAST(*to).name = str_of(name);
        }
}

static enum truth test_call(struct evaluation *e, const struct test *test,
                            const struct subject *subject)
{
    captures outer = e->captures, inner = {0};
    struct error err;
    const struct test *body = call_body(test->call, &err);

    if (!body)
        return doubt(e, "%s:%u: %s", err.at.path, err.at.line, err.message);
    enum truth *kept = kept_answer(e, test, subject->place.source);
    if (kept && *kept != UNKNOWN)
        return *kept;
    hand_over(e->arena, &outer, "MATCH", &inner, "MATCH");
    EACH (argument, test->call->arguments)
        if (argument->text)
            PUSH(e->arena, inner,
                 {str_of(argument->name), expand_whole(e, argument->text), .many = true});
        else
            hand_over(e->arena, &outer, argument->from, &inner, argument->name);
    e->captures = inner;
    const enum truth truth = test_subject(e, body, subject);
    for (size_t i = 0; i < test->binds.count; i++)
        hand_over(e->arena, &e->captures, test->call->results.items[i], &outer,
                  test->binds.items[i]);
    e->captures = outer;
    if (kept && !e->too_costly)
        *kept = truth;
    return truth;
}

static enum truth decide(struct evaluation *e, const struct test *test,
                         const struct subject *subject)
{
    struct subject inner = {.place = {.text = S("")}};
    enum truth truth = YES;

    switch (test->kind) {
    case TEST_ALL:
        return test_children(e, test, subject, NO);
    case TEST_ANY:
        return test_children(e, test, subject, YES);
    case TEST_NOT:
        truth = test_children(e, test, subject, NO);
        return truth == UNKNOWN ? UNKNOWN : truth == YES ? NO : YES;
    case TEST_QUERY:
        return subject->unbound ? NO : evaluate_query(e, test->query, subject);
    case TEST_CALL:
        return test_call(e, test, subject);
    case TEST_SAME_TYPE:
        return test_same_type(e, test, subject);
    case TEST_CAPTURE:
        truth = subject_named(e, test->text, &inner);
        break;
    case TEST_CONSTANT:
        inner.place.text = str_of(test->text);
        break;
    case TEST_FACT:
        return test_fact(e, test, subject);
    default:
        return test_texts(e, test, subject);
    }
    return truth == YES ? test_children(e, test, &inner, NO) : truth;
}

static enum truth test_subject(struct evaluation *e, const struct test *test,
                               const struct subject *subject)
{
    const size_t bound = e->captures.count;
    const char *reason = e->doubt, *header = e->missing_header;
    const size_t asked = e->questions.count;

    if (e->has_given_up)
        return UNKNOWN;
    if (e->trace)
        trace_enter(e, test, subject);
    const enum truth decided = decide(e, test, subject),
                     truth = e->has_given_up ? UNKNOWN : decided;
    if (e->trace)
        trace_leave(e, truth);
    if (truth == NO || test->kind == TEST_NOT)
        e->captures.count = bound;
    if (truth != UNKNOWN) {
        e->doubt = reason;
        e->missing_header = header;
        e->questions.count = asked;
    }
    return truth;
}

enum truth evaluate(struct evaluation *e, const struct test *test)
{
    struct subject whole;

    subject_named(e, "MATCH", &whole);
    return test ? test_subject(e, test, &whole) : YES;
}
