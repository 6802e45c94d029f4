#include "fix/header/block_forms.h"

#include <ctype.h>
#include <stdlib.h>

#define STAMP "cushift"

enum { LONGEST_VALUE = 400, HASH_DIGITS = 8 };

/* A text without its spacing, which a formatter may have changed. */
struct squeezed {
    struct str original, text;
    uint32_t *offsets; /* of each byte in the original */
};

struct form_match {
    struct arena *arena;
    const struct squeezed *in;
    const struct template *template;
    block_values values;
};

static bool is_spacing(struct str text, size_t at)
{
    return is_space(text.ptr[at]) ||
           (text.ptr[at] == '\\' && at + 1 < text.len && is_one_of(text.ptr[at + 1], "\r\n"));
}

static struct squeezed squeeze(struct arena *arena, struct str text)
{
    char *bytes = NEW_ARRAY(arena, char, text.len + 1);
    struct squeezed out = {text, {bytes, 0}, NEW_ARRAY(arena, uint32_t, text.len + 1)};

    for (size_t at = 0; at < text.len; at++)
        if (!is_spacing(text, at)) {
            out.offsets[out.text.len] = (uint32_t)at;
            bytes[out.text.len++] = text.ptr[at];
        }
    out.offsets[out.text.len] = (uint32_t)text.len;
    return out;
}

/* Steps over `wanted`, whose spacing does not count. */
static bool take(const struct squeezed *in, size_t *at, struct str wanted)
{
    for (size_t i = 0; i < wanted.len; i++)
        if (!is_spacing(wanted, i) &&
            (*at == in->text.len || in->text.ptr[(*at)++] != wanted.ptr[i]))
            return false;
    return true;
}

static struct block_value value_at(const struct squeezed *in, struct str capture, size_t start,
                                   size_t end)
{
    const size_t from = in->offsets[start], to = end > start ? in->offsets[end - 1] + 1 : from;

    return (struct block_value){
        capture, str_slice(in->original, from, to), {(uint32_t)start, (uint32_t)end}};
}

static const struct str *value_of(const block_values *values, struct str capture)
{
    EACH (value, *values)
        if (str_eq(value->capture, capture))
            return &value->text;
    return NULL;
}

static bool match_from(struct form_match *a, size_t index, size_t at)
{
    const struct squeezed *in = a->in;

    if (index == a->template->parts.count)
        return at == in->text.len;
    const struct template_part *part = &a->template->parts.items[index];
    const struct str *known = part->is_capture ? value_of(&a->values, part->text) : &part->text;
    if (known)
        return take(in, &at, *known) && match_from(a, index + 1, at);
    for (size_t end = at; end <= in->text.len && end - at <= LONGEST_VALUE; end++) {
        PUSH(a->arena, a->values, value_at(in, part->text, at, end));
        if (match_from(a, index + 1, end))
            return true;
        a->values.count--;
        if (is_one_of(in->text.ptr[end], ";{}#"))
            break;
    }
    return false;
}

static bool only_includes(struct str text)
{
    for (struct str line; str_next(&text, '\n', &line);)
        if (!str_starts(line, "#include"))
            return false;
    return true;
}

static bool read_form(struct block_forms *forms, const char *name, struct error *err)
{
    struct block_form *form = NEW(forms->arena, struct block_form);
    strings captures = {0};
    struct node block;
    size_t end;
    bool many;

    if (!pack_expand(forms->pack, map_get(&forms->pack->blocks, str_of(name)), &block, err))
        return false;
    const struct node *node = node_get(&block, "text") ? node_get(&block, "text") : &block;
    const struct str text = str_of(node->text ? node->text : "");
    for (size_t at = 0; at < text.len; at++)
        if (text.ptr[at] == '$' && capture_at(text, at, &end, &many).len)
            PUSH(forms->arena, captures, str_cstr(forms->arena, capture_at(text, at, &end, &many)));
    *form = (struct block_form){name, .in_section = node_get(&block, "between"),
                                .only_includes = only_includes(text)};
    PUSH(forms->arena, forms->all, form);
    return template_compile(node, &captures, LANGUAGE_TEXT, &form->text, err) &&
           node_texts(node_get(&block, "needs"), &form->needs, err);
}

bool block_forms_read(struct block_forms *forms, struct error *err)
{
    EACH (name, forms->pack->block_order)
        if (!read_form(forms, *name, err))
            return false;
    return true;
}

const struct block_form *block_form_named(const struct block_forms *forms, const char *name)
{
    EACH (form, forms->all)
        if (same((*form)->name, name))
            return *form;
    return NULL;
}

bool block_has_form(const struct block_forms *forms, const struct block_form *form, struct str text)
{
    const struct squeezed in = squeeze(forms->arena, text);

    return match_from(&(struct form_match){forms->arena, &in, .template = form->text}, 0, 0);
}

struct block_instance block_instance_of(const struct block_forms *forms,
                                        const struct block_form *form, struct str text)
{
    const struct squeezed in = squeeze(forms->arena, text);
    struct form_match a = {forms->arena, &in, .template = form->text};

    /* Values that hold statements cannot be told apart, but the text as a whole can. */
    if (!match_from(&a, 0, 0))
        PUSH(forms->arena, a.values, {S(""), .text = text});
    return (struct block_instance){form, .values = a.values};
}

bool block_fill(const struct block_forms *forms, const struct block_instance *instance,
                struct str *text)
{
    struct buf out = {.arena = forms->arena};

    EACH (part, instance->form->text->parts) {
        const struct str *value =
            part->is_capture ? value_of(&instance->values, part->text) : &part->text;

        if (!value)
            return false;
        for (size_t i = 0; i < value->len; i++)
            if (value->ptr[i] != '\r')
                buf_addc(&out, value->ptr[i]);
    }
    *text = buf_str(&out);
    return true;
}

const char *as_macro_name(struct arena *arena, const char *name)
{
    struct buf out = {.arena = arena};

    for (; *name; name++)
        buf_addc(&out, (char)(is_word(*name) ? toupper(*name) : '_'));
    return buf_str(&out).ptr;
}

const char *block_guard_prefix(const struct block_forms *forms)
{
    return format(forms->arena, "%s_HAS_", as_macro_name(forms->arena, forms->pack->source->name));
}

const char *block_guard(const struct block_forms *forms, const struct block_instance *instance)
{
    const char *name = format(forms->arena, "%s%s", block_guard_prefix(forms),
                              as_macro_name(forms->arena, instance->form->name));
    uint64_t sum = 0;

    EACH (value, instance->values)
        sum += str_hash(squeeze(forms->arena, value->text).text) * (str_hash(value->capture) | 1);
    return instance->values.count ? format(forms->arena, "%s_%08X", name, (unsigned)(sum >> 32))
                                  : name;
}

static bool is_hash(struct str text)
{
    return text.len == HASH_DIGITS && strspn(text.ptr, "0123456789ABCDEF") == HASH_DIGITS;
}

const struct block_form *block_form_guarded_by(const struct block_forms *forms, struct str guard)
{
    EACH (form, forms->all) {
        const char *name = block_guard(forms, &(struct block_instance){.form = *form});
        bool has_captures = false;

        EACH (part, (*form)->text->parts)
            has_captures |= part->is_capture;
        if (has_captures ? str_starts(guard, format(forms->arena, "%s_", name)) &&
                               is_hash(str_from(guard, strlen(name) + 1))
                         : str_is(guard, name))
            return *form;
    }
    return NULL;
}

static const char *stamp_of(struct arena *arena, struct str text)
{
    return format(arena, "%08x", (unsigned)(str_hash(squeeze(arena, text).text) >> 32));
}

struct str block_guarded(const struct block_forms *forms, const struct block_instance *instance,
                         struct str text)
{
    const char *guard = block_guard(forms, instance);
    struct buf out = {.arena = forms->arena};

    if (instance->form->only_includes)
        return text;
    buf_printf(&out, "#ifndef %s\n#define %s\n%.*s\n#endif /* " STAMP " %s", guard, guard,
               SPAN(text), stamp_of(forms->arena, text));
    EACH (value, instance->values)
        if (value->capture.len)
            buf_printf(&out, " %.*s@%u:%u", SPAN(value->capture), value->place.start,
                       value->place.end);
    buf_adds(&out, " */");
    return buf_str(&out);
}

/* Reads `NAME@START:END` as often as it stands there. A formatter may have put stars between. */
static block_values read_values(struct arena *arena, const char *at, const struct squeezed *in)
{
    block_values values = {0};

    for (const char *sign; (sign = strchr(at += strspn(at, "*"), '@'));) {
        char *rest;
        const size_t start = strtoul(sign + 1, &rest, 10);
        const size_t end = *rest == ':' ? strtoul(rest + 1, &rest, 10) : SIZE_MAX;

        if (start > end || end > in->text.len)
            break;
        PUSH(arena, values, value_at(in, (struct str){at, (size_t)(sign - at)}, start, end));
        at = rest;
    }
    return values;
}

enum stamp stamp_read(struct arena *arena, struct str text, struct str comment,
                      block_values *values)
{
    const struct squeezed in = squeeze(arena, text);
    struct str stamp = squeeze(arena, comment).text;

    if (!str_starts(stamp, "/*" STAMP))
        return STAMP_NONE;
    stamp = str_from(stamp, strlen("/*" STAMP));
    stamp = str_from(stamp, strspn(stamp.ptr, "*"));
    if (!str_starts(stamp, stamp_of(arena, text)))
        return STAMP_BROKEN;
    *values = read_values(arena, stamp.ptr + HASH_DIGITS, &in);
    return STAMP_INTACT;
}
