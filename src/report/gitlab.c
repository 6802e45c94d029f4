/* GitLab's code quality report. */
#include "report/formats.h"
#include "report/json.h"

void print_gitlab(const struct report *report, FILE *out)
{
    static const char *const severities[] = {[STATUS_FIXABLE] = "minor",
                                             [STATUS_UNSAFE] = "major",
                                             [STATUS_MANUAL] = "major",
                                             [STATUS_FIXED] = "info",
                                             [STATUS_HELD_BACK] = "critical"};
    struct viewer viewer = {.tree = report->plan->tree};
    struct map seen = {0};
    json_t *list = json_array();

    EACH (item, report->plan->findings) {
        const struct finding *finding = *item;

        json_array_append_new(
            list, json_pack("{so so ss ss s{so s{si si}}}", "description",
                            json_text(full_message(&viewer.arena, viewer.tree, finding)),
                            "check_name", json_text(finding->rule->id), "fingerprint",
                            fingerprint_of(&viewer, &seen, finding), "severity",
                            severities[finding->status], "location", "path",
                            json_text(sheet_of(&viewer, finding->file)->label), "lines", "begin",
                            finding->from.line, "end", finding->to.line));
    }
    json_print(list, out);
    arena_release(&viewer.arena);
}
