/* A report over several repositories, in GitHub's and GitLab's Markdown. Every one has its row. */
#include "base/text.h"
#include "output/report/formats.h"
#include "output/report/overview.h"

enum { OBSTACLES_SHOWN = 20, NAMES_SHOWN = 10, MESSAGE_LIMIT = 300 };

static void add_rows(struct buf *out, const struct overview *overview)
{
    buf_adds(out, "| Repository | Findings | Fixes | Left | Build | Result |\n"
                  "|---|--:|--:|--:|---|---|\n");
    EACH (row, overview->rows) {
        buf_adds(out, "| ");
        add_prose(out, row->name);
        if (row_has_run(row))
            buf_printf(out, " | %zu | %zu | %zu | ", row->findings, row->fixes,
                       row->findings - row->fixes);
        else
            buf_adds(out, " | | | | ");
        add_prose(out, row->build);
        buf_printf(out, row->result == RESULT_ERROR ? " | **%s** |\n" : " | %s |\n",
                   result_name(row->result));
    }
}

static void add_obstacles(struct buf *out, const struct overview *overview)
{
    const size_t shown = MIN(overview->obstacles.count, OBSTACLES_SHOWN);

    buf_adds(out, "\n### What is left, by the number of repositories that it blocks\n\n"
                  "| Repositories | Rule or error | Times | In |\n|--:|---|--:|---|\n");
    for (size_t i = 0; i < shown; i++) {
        const struct obstacle *obstacle = &overview->obstacles.items[i];
        strings names = obstacle->repositories;

        buf_printf(out, "| %zu | ", names.count);
        add_prose(out, shortened(out->arena, obstacle->blocker.name, MESSAGE_LIMIT));
        buf_printf(out, " | %zu | ", obstacle->blocker.count);
        names.count = MIN(names.count, NAMES_SHOWN);
        add_prose(out, strings_join(out->arena, &names, ", "));
        buf_adds(out, names.count < obstacle->repositories.count ? ", ... |\n" : " |\n");
    }
    if (shown < overview->obstacles.count)
        buf_printf(out, "\n`--report FILE.html` has %zu more.\n",
                   overview->obstacles.count - shown);
}

static void add_errors(struct buf *out, const struct overview *overview)
{
    const char *heading = "\n### Errors\n\n";

    EACH (row, overview->rows)
        if (row->errors.count) {
            buf_printf(out, "%s- **", heading);
            add_prose(out, row->name);
            buf_adds(out, "**: ");
            add_prose(out, shortened(out->arena, row->errors.items[0], MESSAGE_LIMIT));
            buf_addc(out, '\n');
            heading = "";
        }
}

void print_overview_markdown(const struct overview *overview, FILE *file)
{
    struct arena scratch = {0};
    struct buf out = {.arena = &scratch};

    buf_printf(&out, "## cushift\n\n**%s**\n\n", overview_sentence(&scratch, overview));
    add_rows(&out, overview);
    add_errors(&out, overview);
    if (overview->obstacles.count)
        add_obstacles(&out, overview);
    fwrite(out.ptr, 1, out.len, file);
    arena_release(&scratch);
}
