#include "output/report/row.h"
#include "base/path.h"
#include "base/text.h"

static const char *const result_names[] = {"clean", "not clean", "error"};

const char *result_name(enum row_result result)
{
    return result_names[result];
}

static const char *outcome_word(const struct build_result *build)
{
    static const char *const comparisons[] = {"same results", "results differ",
                                              "results not compared"};

    if (!build->finishes)
        return "fails";
    if (build_misses_cuda(build))
        return "compiles no CUDA";
    if (build->tests == TESTS_FAIL)
        return "tests fail";
    return build->comparison ? comparisons[build->comparison->outcome] : "finishes";
}

static const char *build_words(const struct report *report, const struct tally *tally)
{
    const struct build_result *build = report->build;

    if (!build)
        return tally->units ? format(lasting(), "%zu of %zu units compile", tally->compile_after,
                                     tally->units)
                            : "not run";
    if (!build->reach.total)
        return format(lasting(), "%s, no CUDA unit", outcome_word(build));
    return format(lasting(), "%s, %zu of %zu CUDA unit%s", outcome_word(build),
                  build->reach.compiled, build->reach.total, plural(build->reach.total));
}

static void add_blocker(struct repository_row *row, struct blocker blocker)
{
    EACH (known, row->blockers)
        if (known->is_error == blocker.is_error && same(known->name, blocker.name)) {
            known->count += blocker.count;
            return;
        }
    PUSH(lasting(), row->blockers, blocker);
}

struct repository_row row_of_report(const struct report *report, const struct tally *tally)
{
    const struct tree *tree = report->plan->tree;
    struct repository_row row = {report->name,
                                 path_relative(lasting(), tree->cwd, tree->root),
                                 git_head(tree->root),
                                 report->errors.count ? RESULT_ERROR
                                 : report->fails      ? RESULT_NOT_CLEAN
                                                      : RESULT_CLEAN,
                                 report->plan->findings.count,
                                 tally->made,
                                 tally->warnings,
                                 build_words(report, tally),
                                 .errors = report->errors};

    EACH (finding, report->plan->findings)
        if (!is_made(report, *finding) && !(*finding)->warning && !is_build_error(*finding) &&
            main_figure(*finding) != FIGURE_UNREAD)
            add_blocker(&row, (struct blocker){false, (*finding)->rule->id, 1});
    if (report->build)
        EACH (cause, report->build->causes)
            add_blocker(&row,
                        (struct blocker){true, cause->message, MAX(cause->findings.count, 1)});
    else if (report->verification)
        EACH (cause, report->verification->causes)
            add_blocker(&row, (struct blocker){true, cause->first.message, cause->units});
    return row;
}

json_t *json_of_blocker(const struct blocker *blocker)
{
    return json_pack("{ss so so}", "kind", blocker->is_error ? "error" : "rule", "name",
                     json_text(blocker->name), "count", json_count(blocker->count));
}

json_t *row_to_json(const struct repository_row *row)
{
    json_t *blockers = json_array();

    EACH (blocker, row->blockers)
        json_array_append_new(blockers, json_of_blocker(blocker));
    return json_pack("{so so so ss so so so so so so so}", "name", json_text(row->name), "path",
                     json_text(row->path), "commit", json_text(row->commit), "result",
                     result_name(row->result), "findings", json_count(row->findings), "fixes",
                     json_count(row->fixes), "left", json_count(row->findings - row->fixes),
                     "warnings", json_count(row->warnings), "build", json_text(row->build),
                     "errors", json_texts(row->errors), "blockers", blockers);
}

static const char *copy_of(struct arena *arena, const json_t *json, const char *key)
{
    return str_cstr(arena, str_of(text_in(json, key)));
}

bool row_from_json(struct arena *arena, json_t *json, struct repository_row *row)
{
    size_t result = 0;

    if (json_unpack_ex(json, NULL, JSON_VALIDATE_ONLY, "{ss ss ss sI sI sI ss s[] s[]}", "name",
                       "path", "result", "findings", "fixes", "warnings", "build", "errors",
                       "blockers") != 0)
        return false;
    while (result < COUNT(result_names) && !same(result_names[result], text_in(json, "result")))
        result++;
    *row = (struct repository_row){copy_of(arena, json, "name"),
                                   copy_of(arena, json, "path"),
                                   *text_in(json, "commit") ? copy_of(arena, json, "commit") : NULL,
                                   (enum row_result)MIN(result, RESULT_ERROR),
                                   count_in(json, "findings"),
                                   count_in(json, "fixes"),
                                   count_in(json, "warnings"),
                                   .build = copy_of(arena, json, "build")};
    for (size_t i = 0; i < json_array_size(member(json, "errors")); i++)
        PUSH(arena, row->errors, str_cstr(arena, str_of(text_at(member(json, "errors"), i))));
    EACH_VALUE (blocker, member(json, "blockers"))
        PUSH(arena, row->blockers,
             {same(text_in(blocker, "kind"), "error"), copy_of(arena, blocker, "name"),
              count_in(blocker, "count")});
    return result < COUNT(result_names) && row->fixes <= row->findings;
}
