#include "match/facts/family.h"
#include "base/text.h"

const struct fact *const fact_families[] = {
    text_facts,  clang_facts,  flow_facts,          build_facts, gpu_facts,
    lanes_facts, caller_facts, call_facts,          name_facts,  declaration_facts,
    label_facts, scope_facts,  configuration_facts, NULL};

enum truth yield(struct evaluation *e, subjects *out, struct subject subject)
{
    PUSH(e->arena, *out, subject);
    return YES;
}

enum truth yield_text(struct evaluation *e, subjects *out, struct str text)
{
    return yield(e, out, (struct subject){.place = {.text = text}});
}

enum truth yield_any_of(struct evaluation *e, subjects *out, strings texts)
{
    return yield(e, out, (struct subject){.others = texts, .several = true});
}

enum truth yield_flag(struct evaluation *e, subjects *out, bool flag)
{
    return yield_text(e, out, flag ? S("true") : S("false"));
}

enum truth yield_place(struct evaluation *e, subjects *out, struct source *source,
                       struct range bytes)
{
    const struct capture place = {.text = str_slice(source->text, bytes.start, bytes.end),
                                  .source = source,
                                  .start = bytes.start,
                                  .end = bytes.end,
                                  .many = true};

    return yield(e, out, (struct subject){.place = place});
}

enum truth yield_tokens(struct evaluation *e, subjects *out, struct source *source,
                        struct range span)
{
    const struct token *tokens = source->tokens.items;
    const uint32_t start = tokens[span.start].start;

    return yield_place(
        e, out, source,
        (struct range){start, span.end > span.start ? tokens[span.end - 1].end : start});
}

struct range subject_tokens(const struct subject *subject)
{
    return source_tokens(subject->place.source, subject->place.start, subject->place.end);
}

const char *subject_shown(struct evaluation *e, const struct subject *subject)
{
    enum { SHOWN = 60 };
    const struct str text = subject->place.text;

    return text_squeeze(e->arena, str_slice(text, 0, MIN(text.len, SHOWN))).ptr;
}
