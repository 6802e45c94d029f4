#include "lsp/worker_replies.h"
#include "base/fs.h"
#include "base/path.h"
#include "lsp/session.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING, SEVERITY_INFORMATION };

static const char *line_for(const struct error *message)
{
    return message->at.path ? format(lasting(), "%s:%u:%u: %s", message->at.path, message->at.line,
                                     message->at.column, message->message)
                            : message->message;
}

static void log_message(struct sink *sink, enum level level, const struct error *message)
{
    struct analysis_report *report = (struct analysis_report *)sink;
    const int type = level == LEVEL_ERROR     ? SEVERITY_ERROR
                     : level == LEVEL_WARNING ? SEVERITY_WARNING
                                              : SEVERITY_INFORMATION;

    pthread_mutex_lock(&report->lock);
    if (report->analysis->full)
        json_array_append_new(
            member(report->json, "log"),
            json_pack("{si so}", "type", type, "message", json_text(line_for(message))));
    pthread_mutex_unlock(&report->lock);
}

struct analysis_report *report_begin(const struct analysis *analysis)
{
    struct analysis_report *report = NEW(lasting(), struct analysis_report);

    *report = (struct analysis_report){{.message = log_message},
                                       PTHREAD_MUTEX_INITIALIZER,
                                       analysis,
                                       json_pack("{s[] s{} s{}}", "log", "pages", "watched")};
    return report;
}

static const char *absolute(const char *path)
{
    const char *here = fs_real_path(lasting(), ".");

    return path_resolve(lasting(), here ? here : "/", path);
}

void report_watch(struct analysis_report *report, const char *path)
{
    json_t *watched = member(report->json, "watched");

    path = absolute(path);
    if (!json_object_get(watched, path))
        json_object_set_new(watched, path, state_on_disk(path));
}

bool report_lacks_page(const struct analysis_report *report, const struct rule *rule)
{
    return !json_object_get(report->analysis->pages, rule->id) &&
           !json_object_get(member(report->json, "pages"), rule->id);
}

void report_page(struct analysis_report *report, const struct rule *rule, struct str page)
{
    json_object_set_new(member(report->json, "pages"), rule->id,
                        json_text(str_cstr(lasting(), page)));
}

json_t *diagnostic_of(const struct finding *finding, struct text_map *map)
{
    struct arena scratch = {0};
    const char *message = finding->note
                              ? format(&scratch, "%s\n%s", finding->message, finding->note)
                              : finding->message;
    json_t *diagnostic = json_pack(
        "{so si so ss so s{sb}}", "range", range_between(map, finding->start, finding->end),
        "severity", finding->optional || finding->warning ? SEVERITY_INFORMATION : SEVERITY_WARNING,
        "code", json_text(finding->rule->id), "source", "cushift", "message", json_text(message),
        "data", "looksBeyond", rule_has_trait(finding->rule, LOOKS_BEYOND));

    arena_release(&scratch);
    return diagnostic;
}

void report_found(struct analysis_report *report, const findings *found)
{
    const struct analysis *analysis = report->analysis;
    struct text_map map =
        text_map_of(lasting(), analysis->texts.items[0].text, analysis->client->encoding, false);
    json_t *diagnostics = json_array();

    EACH (finding, *found)
        json_array_append_new(diagnostics, diagnostic_of(*finding, &map));
    json_object_set_new(report->json, "diagnostics", diagnostics);
    send_message(analysis->fd, json_incref(report->json));
}

void report_failure(struct analysis_report *report, const struct error *err)
{
    json_t *failure = json_pack("{so}", "message", json_text(line_for(err)));

    if (err->at.path) {
        const json_int_t line = MAX(err->at.line, 1) - 1;

        json_object_update_new(
            failure, json_pack("{ss s{s{s{sI si} s{sI si}} si ss so}}", "uri",
                               uri_of_path(lasting(), absolute(err->at.path)), "diagnostic",
                               "range", "start", "line", line, "character", 0, "end", "line",
                               line + 1, "character", 0, "severity", SEVERITY_ERROR, "source",
                               "cushift", "message", json_text(err->message)));
    }
    json_object_set_new(report->json, "failure", failure);
    send_message(report->analysis->fd, json_incref(report->json));
}
