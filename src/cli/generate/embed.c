/* A build step: writes YAML files as C, so that starting cushift parses none of its own rules. */
#include "base/map.h"
#include "rules/rule_file.h"

#include <stdio.h>

static void print_string(const char *text)
{
    putchar('"');
    for (; *text; text++)
        if (*text >= ' ' && *text <= '~' && !is_one_of(*text, "\"\\?"))
            putchar(*text);
        else
            printf("\\%03o", (unsigned char)*text);
    putchar('"');
}

/* Where the node's items start in `all`. An alias shares its anchor's, since each pointer in the
 * table is relocated at every start. */
static size_t place_items(node_list *all, struct map *placed, const struct node *node)
{
    const struct str key = str_of(format(lasting(), "%p", (const void *)node->items));
    const size_t *known = map_get(placed, key), first = all->count;

    if (known)
        return *known;
    map_put(lasting(), placed, key, arena_copy(lasting(), &first, sizeof first));
    EACH (item, *node)
        PUSH(lasting(), *all, *item);
    return first;
}

int main(int argc, char **argv)
{
    node_list all = {0};
    struct map placed = {0};
    struct error err;

    for (int i = 1; i < argc; i++) {
        PUSH(lasting(), all, {0});
        if (!rule_file_load(lasting(), argv[i], &LAST(all), &err)) {
            fprintf(stderr, "%s:%u:%u: error: %s\n", argv[i], err.at.line, err.at.column,
                    err.message);
            return 2;
        }
    }
    puts("#include \"rules/catalog.h\"\n\nstatic const struct node nodes[] = {");
    /* Breadth first, which keeps the items of each node side by side. */
    for (size_t i = 0; i < all.count; i++) {
        const struct node node = all.items[i];

        printf("{%d, %d, %u, {", node.kind, node.before_comment, node.count);
        print_string(node.at.path);
        printf(", %u, %u}, ", node.at.line, node.at.column);
        print_string(node.text);
        if (node.count)
            printf(", nodes + %zu},\n", place_items(&all, &placed, &node));
        else
            puts(", 0},");
    }
    printf("};\n\nconst struct node shipped_rule_files = {NODE_LIST, 0, %d, {0}, \"\", nodes};\n",
           argc - 1);
    return fflush(stdout) == 0 ? 0 : 2;
}
