#include "output/report/overview.h"
#include "base/text.h"
#include "output/report/formats.h"
#include "output/report/terminal.h"

enum { OBSTACLES_SHOWN = 10, NAMES_SHOWN = 3 };

static void add_obstacle(struct overview *overview, const char *repository, struct blocker blocker)
{
    struct arena *arena = &overview->arena;
    const struct str key = str_of(format(arena, "%d%s", blocker.is_error, blocker.name));
    size_t *place = map_get(&overview->obstacle_places, key);

    if (!place) {
        map_put(arena, &overview->obstacle_places, key, place = NEW(arena, size_t));
        *place = overview->obstacles.count;
        PUSH(arena, overview->obstacles, {.blocker = {blocker.is_error, blocker.name, 0}});
    }
    struct obstacle *obstacle = &overview->obstacles.items[*place];
    obstacle->blocker.count += blocker.count;
    if (!obstacle->repositories.count || LAST(obstacle->repositories) != repository)
        PUSH(arena, obstacle->repositories, repository);
}

static void add_row(struct overview *overview, json_t *json)
{
    struct repository_row row;

    if (!row_from_json(&overview->arena, json, &row))
        return;
    PUSH(&overview->arena, overview->rows, row);
    EACH (blocker, row.blockers)
        add_obstacle(overview, row.name, *blocker);
    EACH (error, row.errors)
        add_obstacle(overview, row.name, (struct blocker){true, *error, 1});
}

void overview_add(struct overview *overview, struct run_record *record)
{
    add_row(overview, member(record_head(record), "row"));
    if (overview->printer.out)
        printer_add(&overview->printer, record);
    if (overview->keeps_pages && !overview->pages)
        overview->lost_data |= !(overview->pages = spool_open());
    if (overview->pages)
        print_page_data(record, overview->pages);
}

void overview_add_failure(struct overview *overview, const char *name, const char *path,
                          strings errors)
{
    json_t *row = row_to_json(&(struct repository_row){name, path, .result = RESULT_ERROR,
                                                       .build = "", .errors = errors});

    add_row(overview, row);
    if (overview->printer.out)
        printer_add_errors(&overview->printer, row);
    json_decref(row);
}

bool row_has_run(const struct repository_row *row)
{
    return *row->build;
}

static int compare_obstacles(const void *a, const void *b)
{
    const struct obstacle *x = a, *y = b;

    if (x->repositories.count != y->repositories.count)
        return ORDER(y->repositories.count, x->repositories.count);
    return x->blocker.count != y->blocker.count ? ORDER(y->blocker.count, x->blocker.count)
                                                : strcmp(x->blocker.name, y->blocker.name);
}

enum row_result overview_finish(struct overview *overview)
{
    enum row_result worst = RESULT_CLEAN;

    SORT(overview->obstacles, compare_obstacles);
    if (overview->printer.out) {
        json_t *lead = json_of_overview(overview);

        printer_close(&overview->printer, lead);
        json_decref(lead);
    }
    overview->lost_data |= overview->pages && (fflush(overview->pages) || ferror(overview->pages));
    EACH (row, overview->rows)
        worst = MAX(worst, row->result);
    return worst;
}

void overview_close(struct overview *overview)
{
    if (overview->pages)
        fclose(overview->pages);
    arena_release(&overview->arena);
}

json_t *json_of_overview(const struct overview *overview)
{
    json_t *rows = json_array(), *blockers = json_array();

    EACH (row, overview->rows)
        json_array_append_new(rows, row_to_json(row));
    EACH (obstacle, overview->obstacles) {
        json_t *blocker = json_of_blocker(&obstacle->blocker);

        json_object_set_new(blocker, "repositories", json_texts(obstacle->repositories));
        json_array_append_new(blockers, blocker);
    }
    return json_pack("{so so}", "repositories", rows, "blockers", blockers);
}

const char *overview_sentence(struct arena *arena, const struct overview *overview)
{
    static const char *const words[] = {"clean", "not clean", "with an error"};
    size_t results[RESULT_ERROR + 1] = {0}, found = 0, fixed = 0;
    strings parts = {0};

    EACH (row, overview->rows) {
        results[row->result]++;
        found += row->findings;
        fixed += row->fixes;
    }
    for (size_t i = 0; i < COUNT(results); i++)
        if (results[i])
            PUSH(arena, parts, format(arena, "%zu %s", results[i], words[i]));
    return format(arena, "%zu repositor%s: %s. %zu finding%s: %zu with a fix, %zu left.",
                  overview->rows.count, overview->rows.count == 1 ? "y" : "ies",
                  strings_join(arena, &parts, ", "), found, plural(found), fixed, found - fixed);
}

static int width_of(struct arena *arena, const char *bytes)
{
    return (int)text_width(str_of(text_of(arena, str_of(bytes))));
}

/* No line starts with a repository's name, which a CI runner might take for a command. */
static void say_rows(struct terminal *terminal, const struct overview *overview)
{
    static const char *const styles[] = {STYLE_GREEN, NULL, STYLE_RED};
    int width = (int)strlen("repository");

    EACH (row, overview->rows)
        width = MAX(width, width_of(&terminal->arena, row->name));
    say(terminal, STYLE_DIM, "%-10s %-*s %9s %7s %7s  build", "result", width, "repository",
        "findings", "fixes", "left");
    fputc('\n', terminal->out);
    EACH (row, overview->rows) {
        say(terminal, styles[row->result], "%-10s ", result_name(row->result));
        say(terminal, STYLE_BOLD, "%s", row->name);
        if (row_has_run(row))
            say(terminal, NULL, "%*s %9zu %7zu %7zu  %s",
                width - width_of(&terminal->arena, row->name), "", row->findings, row->fixes,
                row->findings - row->fixes, row->build);
        fputc('\n', terminal->out);
    }
}

static void say_obstacle(struct terminal *terminal, const struct obstacle *obstacle)
{
    strings names = obstacle->repositories;
    const size_t count = names.count;

    names.count = MIN(count, NAMES_SHOWN);
    say(terminal, NULL, "  %4zu  %s", count,
        text_squeeze(&terminal->arena, str_of(obstacle->blocker.name)).ptr);
    say(terminal, STYLE_DIM, " (%s%s)", strings_join(&terminal->arena, &names, ", "),
        count > names.count ? ", ..." : "");
    fputc('\n', terminal->out);
}

void overview_summary(const struct overview *overview, bool color, FILE *out)
{
    struct terminal terminal = {.out = out, .color = color};

    say_rows(&terminal, overview);
    fputc('\n', out);
    say(&terminal, STYLE_BOLD, "%s", overview_sentence(&terminal.arena, overview));
    fputc('\n', out);
    if (overview->obstacles.count)
        fputs("\nWhat is left, by the number of repositories that it blocks:\n", out);
    for (size_t i = 0; i < MIN(overview->obstacles.count, OBSTACLES_SHOWN); i++)
        say_obstacle(&terminal, &overview->obstacles.items[i]);
    if (overview->obstacles.count > OBSTACLES_SHOWN)
        fprintf(out, "  and %zu more, which --report FILE.html lists\n",
                overview->obstacles.count - OBSTACLES_SHOWN);
    arena_release(&terminal.arena);
}
