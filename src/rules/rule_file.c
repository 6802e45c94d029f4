#include "rules/rule_file.h"
#include "base/fs.h"
#include "base/path.h"

#include <errno.h>

#define MARKER "// cushift:"
#define TEST_INFIX ".test"

/* The state of reading a header's blocks. */
struct header {
    struct arena *arena;
    node_list blocks;   /* names and values */
    node_list section;  /* the opening text of the section at hand, if there is one */
    size_t first_block; /* of that section, in `blocks` */
    struct str marker;  /* the words of the last one */
    struct location at; /* of that marker */
    struct buf text;    /* since that marker */
};

static struct node text_since_marker(struct header *h, bool with_line_end)
{
    struct str text = buf_str(&h->text);

    while (text.len && is_space(text.ptr[text.len - 1]))
        text.len--;
    return node_from_text(h->at, format(h->arena, "%.*s%s", SPAN(text), with_line_end ? "\n" : ""));
}

static bool end_block(struct header *h, struct str words, struct error *err)
{
    struct str name = S(""), word = S("needs");
    node_list block = {0}, needs = {0};

    str_next(&words, ' ', &name);
    str_next(&words, ' ', &word);
    if (!name.len || !str_is(word, "needs"))
        return fail_at(err, h->at, "write '" MARKER " block NAME', and then any 'needs NAME...'");
    while (str_next(&words, ' ', &word))
        PUSH(h->arena, needs, node_from_text(h->at, str_cstr(h->arena, word)));
    node_add_entry(h->arena, &block, "text", text_since_marker(h, true));
    node_add_entry(h->arena, &block, "needs", node_from_items(NODE_LIST, h->at, &needs));
    node_add_entry(h->arena, &h->blocks, str_cstr(h->arena, name),
                   node_from_items(NODE_MAP, h->at, &block));
    return true;
}

static void end_section(struct header *h)
{
    PUSH(h->arena, h->section, text_since_marker(h, false));
    for (size_t i = h->first_block + 1; i < h->blocks.count; i += 2)
        h->blocks.items[i] = node_with(h->arena, &h->blocks.items[i], "between",
                                       node_from_items(NODE_LIST, h->at, &h->section));
    h->section = (node_list){0};
}

/* Takes the text since the last marker for what that marker announced. */
static bool end_part(struct header *h, struct error *err)
{
    struct str words = h->marker, kind = S("");

    str_next(&words, ' ', &kind);
    if (str_is(kind, "block"))
        return end_block(h, words, err);
    if (!str_among(kind, "open close end"))
        return fail_at(err, h->at, "expected block, open, close or end after '" MARKER "'");
    if (str_is(kind, h->section.count ? "open" : "close"))
        return fail_at(err, h->at, "'open' and 'close' must take turns");
    if (str_is(kind, "close"))
        end_section(h);
    if (str_is(kind, "open")) {
        PUSH(h->arena, h->section, text_since_marker(h, false));
        h->first_block = h->blocks.count;
    }
    return true;
}

static bool read_header(struct header *h, const char *path, struct str text, struct error *err)
{
    struct location at = {path, 1, 1};

    h->marker = S("end");
    text = str_from(text, str_starts(text, "\xef\xbb\xbf") ? 3 : 0);
    for (struct str line; str_next(&text, '\n', &line); at.line++) {
        line.len -= str_ends(line, "\r");
        if (!str_starts(str_trim(line), MARKER)) {
            buf_printf(&h->text, "%.*s\n", SPAN(line));
            continue;
        }
        if (!end_part(h, err))
            return false;
        h->marker = str_trim(str_from(str_trim(line), strlen(MARKER)));
        h->at = at;
        h->text = (struct buf){.arena = h->arena};
    }
    return end_part(h, err) &&
           (!h->section.count || fail_at(err, h->section.items->at, "this 'open' has no 'close'"));
}

static bool add_blocks(struct arena *arena, const char *path, struct node *file, struct error *err)
{
    const struct node *own = node_get(file, "blocks");
    struct header header = {arena, .text.arena = arena};

    if (own && !node_expect_map(own, NULL, err))
        return false;
    EACH (name, node_as_list(node_get(file, "blocks-from"))) {
        const char *relative = "";
        struct str text;

        if (!node_text(name, &relative, err))
            return false;
        const char *source = format(arena, "%.*s%s", (int)(path_name(path) - path), path, relative);
        if (!fs_read(arena, source, &text))
            return fail_at(err, name->at, "cannot read %s: %s", source, fs_read_problem(errno));
        if (!read_header(&header, source, text, err))
            return false;
    }
    for (unsigned i = 0; own && i < own->count; i++)
        PUSH(arena, header.blocks, own->items[i]);
    if (header.blocks.count)
        *file =
            node_with(arena, file, "blocks", node_from_items(NODE_MAP, file->at, &header.blocks));
    return true;
}

static bool add_examples_to(struct arena *arena, node_list *rules, const struct node *id,
                            struct error *err)
{
    EACH (rule, *rules) {
        node_list all = {0};

        if (!node_get(rule, "id") || !same(node_get(rule, "id")->text, id->text))
            continue;
        EACH (example, node_as_list(node_get(rule, "examples")))
            PUSH(arena, all, *example);
        EACH (example, node_as_list(id + 1))
            PUSH(arena, all, *example);
        *rule = node_with(arena, rule, "examples", node_from_items(NODE_LIST, id->at, &all));
        return true;
    }
    return fail_at(err, id->at, "the rule file beside this one has no rule '%s'", id->text);
}

/* One with rules of its own is a rule file, whatever its name. */
static bool holds_examples(const struct node *file)
{
    return !node_get(file, "rules") && !node_get(file, "pack");
}

static bool add_examples(struct arena *arena, const char *path, struct node *file,
                         struct error *err)
{
    const char *ending = path_ending(path);
    const char *beside =
        *ending ? format(arena, "%.*s" TEST_INFIX "%s", (int)(ending - path), path, ending) : "";
    struct node tests;
    node_list rules = {0};

    if (!fs_is_file(beside))
        return true;
    if (!yaml_load(beside, &tests, err))
        return false;
    const struct node *examples = node_get(&tests, "examples");
    if (!holds_examples(&tests))
        return true;
    if (!node_expect_map(&tests, "examples", err) || !examples)
        return tests.kind == NODE_MAP && !tests.count;
    if (!node_expect_map(examples, NULL, err))
        return false;
    EACH (rule, node_as_list(node_get(file, "rules")))
        PUSH(arena, rules, *rule);
    EACH_KEY (id, examples)
        if (!add_examples_to(arena, &rules, id, err))
            return false;
    *file = node_with(arena, file, "rules", node_from_items(NODE_LIST, file->at, &rules));
    return true;
}

bool rule_file_load(struct arena *arena, const char *path, struct node *file, struct error *err)
{
    return yaml_load(path, file, err) &&
           (file->kind != NODE_MAP ||
            (add_blocks(arena, path, file, err) && add_examples(arena, path, file, err)));
}

const char *rule_file_of(struct arena *arena, const char *path)
{
    const char *ending = path_ending(path);
    const struct str stem = {path, *ending ? (size_t)(ending - path) : 0};
    struct node file;

    if (!str_ends(stem, TEST_INFIX) ||
        (yaml_load(path, &file, &(struct error){0}) && !holds_examples(&file)))
        return path;
    const char *rules = format(arena, "%.*s%s", (int)(stem.len - strlen(TEST_INFIX)), path, ending);
    return fs_is_file(rules) ? rules : path;
}
