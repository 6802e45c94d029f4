#include "base/fs.h"
#include "base/path.h"
#include "output/report/formats.h"
#include "output/report/overview.h"

#include <errno.h>
#include <unistd.h>

const char *mode_name(enum run_mode mode)
{
    static const char *const names[] = {"check", "diff", "apply"};

    return names[mode];
}

const char *report_title(const struct report *report)
{
    return format(lasting(), "%s %s", report->mode == MODE_APPLY ? "Migration of" : "Dry run in",
                  report->name);
}

void report_findings(const struct report *report, enum output_format format, bool color, FILE *out)
{
    struct printer printer = {format, color, .out = out};
    struct run_record record;

    record_open(&record, report);
    printer_add(&printer, &record);
    printer_close(&printer, NULL);
    record_close(&record);
}

bool is_markdown_name(const char *path)
{
    return str_eq_nocase(str_of(path_ending(path)), S(".md"));
}

/* One of the first two is NULL. */
struct document {
    const struct report *report;
    const struct overview *overview;
    bool is_markdown;
};

static bool print_to(const char *path, struct document document)
{
    FILE *out = fopen(path, "we");

    if (!out)
        return false;
    if (document.report)
        (document.is_markdown ? print_markdown : print_html)(document.report, out);
    else
        (document.is_markdown ? print_overview_markdown : print_overview_html)(document.overview,
                                                                               out);
    const bool printed = !ferror(out);
    return fclose(out) == 0 && printed;
}

/* A link stays a link, and what is no regular file, such as a pipe, is written to as it is. */
static bool replace_report(const char *path, struct document document)
{
    const char *real = fs_real_path(lasting(), path),
               *sibling = format(lasting(), "%s.%d.tmp", real ? real : path, getpid());
    struct stat old = {0};

    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return print_to(path, document);
    if (print_to(sibling, document) && (!old.st_mode || chmod(sibling, old.st_mode & 0777) == 0) &&
        rename(sibling, real ? real : path) == 0)
        return true;
    fs_discard(sibling);
    return false;
}

static bool write_document(const char *path, struct document document, struct error *err)
{
    return (fs_make_folders(path_folder(lasting(), path)) && replace_report(path, document)) ||
           fail(err, "cannot write %s: %s", path, strerror(errno));
}

bool report_write(const struct report *report, const char *path, struct error *err)
{
    return write_document(path, (struct document){report, NULL, is_markdown_name(path)}, err);
}

bool overview_write(const struct overview *overview, const char *path, struct error *err)
{
    if (overview->lost_data && !is_markdown_name(path))
        return fail(err,
                    "cannot write %s, since a temporary file could not be written; check TMPDIR",
                    path);
    return write_document(path, (struct document){NULL, overview, is_markdown_name(path)}, err);
}
