#include "match/finding.h"

const char *status_name(enum status status)
{
    static const char *const names[] = {"fixable", "unsafe", "manual", "fixed", "held-back"};

    return names[status];
}

void finding_give_up(struct finding *finding, const char *note)
{
    finding->status = STATUS_MANUAL;
    finding->note = note;
    finding->edits.count = finding->includes.count = finding->blocks.count = 0;
    finding->fix = NULL;
}

static int compare_findings(const void *a, const void *b)
{
    const struct finding *x = *(struct finding *const *)a, *y = *(struct finding *const *)b;

    if (x->file != y->file)
        return strcmp(x->file->path, y->file->path);
    if (x->start != y->start)
        return ORDER(x->start, y->start);
    return x->end != y->end ? ORDER(y->end, x->end) : ORDER(x->rule->order, y->rule->order);
}

void findings_sort(findings *list)
{
    SORT(*list, compare_findings);
}
