#include "cli/commands.h"
#include "cli/job.h"

enum exit_status command_rules(const struct options *o)
{
    (void)o;
    return EXIT_ERROR;
}
enum exit_status command_init(const struct options *o)
{
    (void)o;
    return EXIT_ERROR;
}
enum exit_status command_version(const struct options *o)
{
    (void)o;
    return EXIT_ERROR;
}
void choose_fixes(struct job *job)
{
    (void)job;
}
bool write_split(const struct job *job, size_t *count, struct error *err)
{
    (void)job;
    (void)count;
    return fail(err, "--split is not built yet");
}
