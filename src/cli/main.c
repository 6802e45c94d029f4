#include "base/parallel.h"
#include "base/process.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/server.h"
#include "validate/build/call.h"
#include "validate/build/enclosure.h"
#include "validate/build/watch.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

enum exit_status exit_with(const struct error *err)
{
    error_print(err);
    return EXIT_ERROR;
}

static enum exit_status run(int argc, char **argv)
{
    static enum exit_status (*const commands[])(const struct options *) = {
        command_migrate, command_migrate, command_migrate,
        command_undo,    command_rules,   command_test,
        command_init,    command_explain, [COMMAND_REPORT] = command_report};
    struct options options;
    struct error err;

    const bool read = options_read(argc, argv, &options, &err);
    /* The server reads the options itself, since a broken config must not stop it. */
    if (options.command == COMMAND_SERVER && !options.help && !options.version)
        return command_server(argc, argv);
    if (!read)
        return exit_with(&err);
    if (options.version)
        return command_version(&options);
    if (options.help || options.command == COMMAND_NONE) {
        print_help(options.command, options.help ? stdout : stderr);
        return options.help ? EXIT_CLEAN : EXIT_ERROR;
    }
    if (isatty(STDERR_FILENO) && !options.quiet && !options.verbose)
        console_show_progress();
    parallel_set_jobs((unsigned)options.jobs);
    return commands[options.command](&options);
}

int main(int argc, char **argv)
{
    sink_use(console());
    /* The hidden commands, by which this program takes part in a parse or a build. */
    if (argc == 2 && same(argv[1], PARSE_COMMAND))
        return request_serve();
    if (argc > 2 && same(argv[1], WRAPPER_COMMAND))
        return wrapper_serve(argc - 2, argv + 2);
    if (argc == 6 && same(argv[1], ENCLOSURE_COMMAND))
        return enclosure_serve(argv + 2);
    /* Each file's memory is reused for the next, which spares the kernel from mapping it anew. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    /* A file size limit then fails the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);

    const enum exit_status status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        complain("cannot write the output: %s", strerror(errno));
    if (interrupted()) {
        /* Dying by the signal tells a calling shell to stop too. */
        signal(interrupted(), SIG_DFL);
        raise(interrupted());
    }
    return error_count() ? EXIT_ERROR : (int)status;
}
