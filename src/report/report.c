#include "base/fs.h"
#include "report/formats.h"

#include <errno.h>

const char *mode_name(enum run_mode mode)
{
    static const char *const names[] = {"check", "diff", "apply"};

    return names[mode];
}

const char *full_message(struct arena *arena, const struct finding *finding)
{
    return format(arena, "%s%s%s%s", finding->message, finding->note ? "\n" : "",
                  finding->note ? finding->note : "",
                  finding->not_compiled ? "\n" NOT_COMPILED_NOTE : "");
}

void report_findings(const struct report *report, enum output_format format, bool color, FILE *out)
{
    switch (format) {
    case FORMAT_FULL:
        print_full(report, color, out);
        break;
    case FORMAT_CONCISE:
        print_concise(report, color, out);
        break;
    case FORMAT_JSON:
        print_json(report, out);
        break;
    case FORMAT_SARIF:
        print_sarif(report, out);
        break;
    case FORMAT_GITHUB:
        print_github(report, out);
        break;
    case FORMAT_GITLAB:
        print_gitlab(report, out);
        break;
    }
}

bool report_write(const struct report *report, const char *path, struct error *err)
{
    (void)report;
    return fail(err, "cannot write %s: report pages are not built yet", path);
}
