#include "report/report.h"
#include "base/text.h"

#include <jansson.h>

void report_findings(const struct report *report, enum output_format format, bool color, FILE *out)
{
    const struct tree *tree = report->plan->tree;
    json_t *list = json_array(), *units = json_array();

    (void)color;
    EACH (item, report->plan->findings) {
        const struct finding *f = *item;
        const char *path = text_of(lasting(), str_of(file_label(tree, f->file)));
        const char *message = text_of(lasting(), str_of(f->message));

        if (format == FORMAT_JSON)
            json_array_append_new(list,
                                  json_pack("{ss ss si si ss ss}", "rule", f->rule->id, "path",
                                            path, "line", f->from.line, "column", f->from.column,
                                            "message", message, "status", status_name(f->status)));
        else
            fprintf(out, "%s:%u:%u: %s: %s [%s]%s%s\n", path, f->from.line, f->from.column,
                    status_name(f->status), message, f->rule->id, f->note ? "\n  note: " : "",
                    f->note ? text_of(lasting(), str_of(f->note)) : "");
    }
    if (report->verification)
        EACH (unit, report->verification->units)
            json_array_append_new(units, json_pack("{ss ss}", "path",
                                                   text_of(lasting(), str_of(unit->label)),
                                                   "verdict", verdict_name(unit->verdict)));
    json_t *root = json_pack("{si so so}", "version", 1, "findings", list, "units", units);
    if (format == FORMAT_JSON)
        json_dumpf(root, out, JSON_INDENT(2));
    json_decref(root);
}

void report_summary(const struct report *report, bool color, FILE *out)
{
    (void)color;
    fprintf(out, "%zu findings\n", report->plan->findings.count);
    if (report->verification)
        EACH (unit, report->verification->units)
            fprintf(out, "%s: %s %s\n", unit->label, verdict_name(unit->verdict),
                    unit->errors.count ? unit->errors.items->message : "");
}

bool report_write(const struct report *report, const char *path, struct error *err)
{
    (void)report;
    return fail(err, "cannot write %s: report pages are not built yet", path);
}
