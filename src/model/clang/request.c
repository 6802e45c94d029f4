#include "model/clang/request.h"

struct virtual_file *request_file(const struct request *request, const char *path)
{
    EACH (file, request->files)
        if (same(file->path, path))
            return file;
    return NULL;
}

struct str request_encode(struct arena *arena, const struct request *request)
{
    struct buf out = {.arena = arena};

    wire_put_text(&out, request->library);
    wire_put_text(&out, request->root);
    wire_put_text(&out, request->source);
    wire_put_strings(&out, &request->args);
    wire_put_number(&out, request->files.count);
    EACH (file, request->files) {
        wire_put_text(&out, file->path);
        wire_put(&out, file->text);
    }
    wire_put_number(&out, request->sites.count);
    EACH (site, request->sites) {
        wire_put_text(&out, site->path);
        wire_put_number(&out, site->start);
        wire_put_number(&out, site->end);
        wire_put_number(&out, site->topic);
    }
    wire_put_strings(&out, &request->type_names);
    wire_put_text(&out, request->save_as);
    return buf_str(&out);
}

bool request_decode(struct arena *arena, struct str bytes, struct request *request)
{
    struct wire in = {.rest = bytes};

    *request = (struct request){.library = wire_get(&in).ptr};
    request->root = wire_get(&in).ptr;
    request->source = wire_get(&in).ptr;
    request->args = wire_strings(arena, &in);
    for (size_t left = wire_count(&in); left; left--) {
        PUSH(arena, request->files, {.path = wire_get(&in).ptr});
        LAST(request->files).text = wire_get(&in);
    }
    for (size_t left = wire_count(&in); left; left--) {
        PUSH(arena, request->sites, {.path = wire_get(&in).ptr});
        LAST(request->sites).start = (uint32_t)wire_number(&in);
        LAST(request->sites).end = (uint32_t)wire_number(&in);
        LAST(request->sites).topic = (enum topic)wire_number(&in);
    }
    request->type_names = wire_strings(arena, &in);
    request->save_as = wire_get(&in).ptr;
    return !in.broken;
}
