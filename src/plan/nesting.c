#include "base/fs.h"
#include "plan/stages.h"

/* The nested directives of a file, as far as it has been lexed. */
struct nested {
    size_t known_before;
    ranges directives;
};

static void find_nested(struct nested *nested, struct str text, struct arena *scratch)
{
    const struct tokens tokens = lex(scratch, LANGUAGE_CUDA, fs_padded(scratch, text));
    size_t last_code = 0;

    nested->directives.count = 0;
    for (size_t at = 1; at < tokens.count; at++) {
        const struct token *token = &tokens.items[at];

        if (!token->in_directive)
            last_code = at;
        else if (token->kind == TOKEN_DIRECTIVE &&
                 (token->parent || (token_kind(&tokens, last_code) == TOKEN_PUNCT &&
                                    !token_is(&tokens, last_code, ";"))))
            PUSH(lasting(), nested->directives, {token->start, token->end});
    }
}

bool is_nested(struct nesting *nesting, struct file *file, size_t offset)
{
    struct nested *nested = map_get(&nesting->by_file, file_key(file));
    struct arena scratch = {0};
    struct str text;

    if (!nested)
        map_put(lasting(), &nesting->by_file, file_key(file),
                nested = NEW(lasting(), struct nested));
    if (offset >= nested->known_before &&
        file_read(nesting->tree, file, &scratch, &text, &(struct error){0})) {
        /* Most questions are about the top of a file, and doubling keeps the others linear. */
        nested->known_before = MIN(2 * offset + 1, text.len);
        find_nested(nested, str_slice(text, 0, nested->known_before), &scratch);
    }
    arena_release(&scratch);
    return ranges_hold(&nested->directives, offset);
}
