#include "base/process.h"
#include "base/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MS = 50, DYING_MS = 2000, OUTPUT_LIMIT = 512 << 20 };

static bool is_overridden(const strings *env, const char *entry)
{
    EACH (setting, *env)
        if (strncmp(*setting, entry, strcspn(*setting, "=") + 1) == 0)
            return true;
    return false;
}

static int spawn(struct arena *arena, const struct command *command, const int fds[3], pid_t group,
                 pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    strings argv = {0}, env = {0};

#if !__GLIBC_PREREQ(2, 29) /* posix_spawn cannot change folder yet */
    if (command->folder)
        strings_add_all(arena, &argv,
                        &(strings){(const char *[]){"env", "-C", command->folder, "--"}, 4, 4});
#endif
    strings_add_all(arena, &argv, &command->argv);
    PUSH(arena, argv, NULL);
    strings_add_all(arena, &env, &command->env);
    for (char **entry = environ; *entry; entry++)
        if (!is_overridden(&command->env, *entry))
            PUSH(arena, env, *entry);
    PUSH(arena, env, NULL);

    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, fds[fd], fd);
#if __GLIBC_PREREQ(2, 29)
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
#endif
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int code = posix_spawnp(pid, argv.items[0], &actions, &attributes, (char *const *)argv.items,
                            (char *const *)env.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Nothing is written to this pipe. It closes when the program ends, in whatever way. */
static int lifeline[2] = {-1, -1}, nowhere = -1;

static void open_lifeline(void)
{
    if (pipe2(lifeline, O_CLOEXEC) == 0)
        nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
}

/* A shell that leads a new process group, and runs the script once we are gone. 0 without one. */
static pid_t start_guard(const char *script, const char *argument)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct arena scratch = {0};
    const struct command command = {
        {(const char *[]){"/bin/sh", "-c", format(&scratch, "read -r line; %s", script), "guard",
                          argument},
         5, 5},
        .folder = "/"};
    pid_t pid = 0;

    pthread_once(&once, open_lifeline);
    if (spawn(&scratch, &command, (int[]){lifeline[0], nowhere, nowhere}, 0, &pid) != 0)
        pid = 0;
    arena_release(&scratch);
    return pid;
}

pid_t guard_folder(const char *folder)
{
    return start_guard("sleep 1; rm -rf -- \"$1\"", folder);
}

void guard_dismiss(pid_t guard)
{
    if (guard && kill(guard, SIGKILL) == 0)
        waitpid(guard, NULL, 0);
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void drain(struct pollfd *pipe, struct buf *out)
{
    enum { STEP = 64 * 1024 };
    ssize_t got = read(pipe->fd, buf_reserve(out, STEP), STEP);

    buf_resize(out, MIN(out->len + (size_t)MAX(got, 0), OUTPUT_LIMIT));
    if (got <= 0)
        pipe->fd = -1;
}

/* Leaves the child unreaped, so that no other process takes its number. */
static bool has_exited(pid_t pid)
{
    siginfo_t info = {0};

    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* Returns once the last of the group has let go of the pipes, or has had time enough to. */
static void end_group(pid_t group, struct pollfd pipes[2], struct buf texts[2])
{
    const double deadline = now() + DYING_MS / 1e3;

    kill(-group, SIGKILL);
    while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && now() < deadline)
        if (poll(pipes, 2, POLL_MS) > 0)
            for (int i = 0; i < 2; i++)
                if (pipes[i].revents)
                    drain(&pipes[i], &texts[i]);
}

static struct outcome supervise(struct arena *arena, const struct command *command, pid_t pid,
                                pid_t group, int out, int err)
{
    struct pollfd pipes[2] = {{out, POLLIN, 0}, {err, POLLIN, 0}};
    struct buf texts[2] = {{.arena = arena}, {.arena = arena}};
    struct outcome outcome = {0};
    double deadline = now() + command->timeout;
    int status = 0;

    /* A daemon that the child started may hold the pipes open, so their end is not awaited. */
    for (bool exited = false; !outcome.ending; exited = has_exited(pid)) {
        bool open = pipes[0].fd >= 0 || pipes[1].fd >= 0;
        int ready = poll(pipes, 2, exited ? 0 : open ? POLL_MS : 1);

        for (int i = 0; ready > 0 && i < 2; i++)
            if (pipes[i].revents)
                drain(&pipes[i], &texts[i]);
        if (command->has_advanced && command->has_advanced(command->context, texts[0].len))
            deadline = now() + command->timeout;
        if (interrupted())
            outcome.ending = ENDED_BY_INTERRUPT;
        else if (exited && ready == 0)
            break;
        else if (command->timeout && now() > deadline)
            outcome = (struct outcome){.ending = ENDED_BY_TIMEOUT, .code = (int)command->timeout};
    }
    if (outcome.ending)
        end_group(group, pipes, texts);
    waitpid(pid, &status, 0);
    if (!outcome.ending && WIFSIGNALED(status)) {
        end_group(group, pipes, texts);
        outcome = (struct outcome){.ending = ENDED_BY_SIGNAL, .code = WTERMSIG(status)};
    } else if (!outcome.ending) {
        outcome.code = WEXITSTATUS(status);
    }
    outcome.out = buf_str(&texts[0]);
    outcome.err = buf_str(&texts[1]);
    return outcome;
}

static void close_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

struct outcome process_run(struct arena *arena, const struct command *command)
{
    struct outcome outcome = {ENDED_BY_INTERRUPT, 0, S(""), S("")};
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    pid_t pid = 0;

    if (interrupted())
        return outcome;
    interrupts_defer();
    const pid_t guard = command->is_brief ? 0 : start_guard("kill -s KILL 0", "");
    int input = memfd_create("input", MFD_CLOEXEC);
    bool prepared = input >= 0 && fs_write_all(input, command->input) &&
                    lseek(input, 0, SEEK_SET) == 0 && pipe2(out, O_CLOEXEC) == 0 &&
                    pipe2(err, O_CLOEXEC) == 0;
    int code = prepared ? spawn(arena, command,
                                (int[]){input, out[1], command->merges_output ? out[1] : err[1]},
                                guard, &pid)
                        : errno;
    close_open(input);
    close_open(out[1]);
    close_open(err[1]);
    if (code)
        outcome = (struct outcome){NOT_STARTED, code, S(""), S("")};
    else
        outcome = supervise(arena, command, pid, guard ? guard : pid, out[0], err[0]);
    guard_dismiss(guard);
    close_open(out[0]);
    close_open(err[0]);
    interrupts_resume();
    return outcome;
}

bool process_succeeded(const struct outcome *outcome)
{
    return outcome->ending == ENDED_NORMALLY && outcome->code == 0;
}

const char *process_describe(struct arena *arena, const struct outcome *outcome)
{
    switch (outcome->ending) {
    case ENDED_BY_SIGNAL:
        return format(arena, "crashed (%s)", strsignal(outcome->code));
    case ENDED_BY_TIMEOUT:
        return format(arena, "timed out after %d s (see --timeout)", outcome->code);
    case ENDED_BY_INTERRUPT:
        return "was interrupted";
    case NOT_STARTED:
        return format(arena, "could not be started (%s)", strerror(outcome->code));
    default:
        return format(arena, "exited with status %d", outcome->code);
    }
}
