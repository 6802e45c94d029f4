#include "sema/facts.h"

static void put_type(struct buf *out, const struct type_facts *type)
{
    wire_put_number(out, type != NULL);
    if (!type)
        return;
    wire_put_strings(out, &type->names);
    wire_put_text(out, type->kind);
    wire_put_text(out, type->spelling);
    wire_put_text(out, type->fields);
    put_type(out, type->pointee);
}

static const struct type_facts *get_type(struct arena *arena, struct wire *in)
{
    if (!wire_number(in))
        return NULL;
    struct type_facts *type = NEW(arena, struct type_facts);
    type->names = wire_strings(arena, in);
    type->kind = wire_get(in).ptr;
    type->spelling = wire_get(in).ptr;
    type->fields = wire_get(in).ptr;
    type->pointee = get_type(arena, in);
    return type;
}

void facts_put(struct buf *out, const struct facts *facts)
{
    wire_put_number(out, facts->reached);
    put_type(out, facts->type);
    put_type(out, facts->returns);
    wire_put_text(out, facts->refers_to);
    wire_put_text(out, facts->declared_in);
    wire_put_text(out, facts->diagnostic);
    wire_put_text(out, facts->function);
    wire_put_text(out, facts->space);
}

struct facts facts_get(struct arena *arena, struct wire *in)
{
    struct facts facts = {.reached = wire_number(in)};

    facts.type = get_type(arena, in);
    facts.returns = get_type(arena, in);
    facts.refers_to = wire_get(in).ptr;
    facts.declared_in = wire_get(in).ptr;
    facts.diagnostic = wire_get(in).ptr;
    facts.function = wire_get(in).ptr;
    facts.space = wire_get(in).ptr;
    return facts;
}

bool same_type(const struct type_facts *a, const struct type_facts *b)
{
    return a->names.count && b->names.count &&
           (strings_have(&a->names, LAST(b->names)) || strings_have(&b->names, LAST(a->names)));
}
