#include "base/wire.h"

void wire_put_number(struct buf *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        buf_addc(out, (char)(number | 0x80));
    buf_addc(out, (char)number);
}

void wire_put(struct buf *out, struct str bytes)
{
    wire_put_number(out, bytes.len);
    buf_add(out, bytes);
    buf_addc(out, '\0');
}

void wire_put_text(struct buf *out, const char *text)
{
    wire_put(out, str_of(text ? text : ""));
}

void wire_put_strings(struct buf *out, const strings *list)
{
    wire_put_number(out, list->count);
    EACH (item, *list)
        wire_put_text(out, *item);
}

uint64_t wire_number(struct wire *in)
{
    uint64_t number = 0;

    for (unsigned shift = 0; in->rest.len && shift < 64; shift += 7) {
        unsigned char byte = (unsigned char)in->rest.ptr[0];

        in->rest = str_from(in->rest, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    in->broken = true;
    return 0;
}

size_t wire_count(struct wire *in)
{
    uint64_t count = wire_number(in);

    in->broken |= count > in->rest.len;
    return in->broken ? 0 : count;
}

struct str wire_get(struct wire *in)
{
    size_t len = wire_count(in);

    if (in->broken || len == in->rest.len || in->rest.ptr[len]) {
        in->broken = true;
        return S("");
    }
    struct str bytes = str_slice(in->rest, 0, len);
    in->rest = str_from(in->rest, len + 1);
    return bytes;
}

strings wire_strings(struct arena *arena, struct wire *in)
{
    strings list = {0};

    for (size_t left = wire_count(in); left; left--)
        PUSH(arena, list, wire_get(in).ptr);
    return list;
}
