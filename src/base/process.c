#include "base/process.h"
#include "base/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MS = 50, OUTPUT_LIMIT = 512 << 20 };

static atomic_int deferred_signal;

static void remember_signal(int number)
{
    deferred_signal = number;
}

static void change_deferral(int step)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct sigaction usual[COUNT(signals)];
    static int depth;
    const struct sigaction deferring = {.sa_handler = remember_signal, .sa_flags = SA_RESTART};

    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < COUNT(signals); i++)
        if (depth == 0) {
            sigaction(signals[i], &deferring, &usual[i]);
            if (signals[i] == SIGHUP && usual[i].sa_handler == SIG_IGN) /* nohup */
                sigaction(signals[i], &usual[i], NULL);
        } else if (depth + step == 0) {
            sigaction(signals[i], &usual[i], NULL);
        }
    depth += step;
    pthread_mutex_unlock(&lock);
}

void interrupts_defer(void)
{
    change_deferral(1);
}

void interrupts_resume(void)
{
    change_deferral(-1);
}

int interrupted(void)
{
    return deferred_signal;
}

static bool is_overridden(const strings *env, const char *entry)
{
    EACH (setting, *env)
        if (strncmp(*setting, entry, strcspn(*setting, "=") + 1) == 0)
            return true;
    return false;
}

static int spawn(struct arena *arena, const struct command *command, const int fds[3], pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    strings argv = {0}, env = {0};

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
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int code = posix_spawnp(pid, argv.items[0], &actions, &attributes, (char *const *)argv.items,
                            (char *const *)env.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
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

/* Leaves the child unreaped, so that its number still names its group. */
static bool has_exited(pid_t pid)
{
    siginfo_t info = {0};

    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static struct outcome supervise(struct arena *arena, pid_t pid, int out, int err, unsigned timeout)
{
    struct pollfd pipes[2] = {{out, POLLIN, 0}, {err, POLLIN, 0}};
    struct buf texts[2] = {{.arena = arena}, {.arena = arena}};
    struct outcome outcome = {0};
    double deadline = now() + timeout;
    int status = 0;

    /* A daemon that the child started may hold the pipes open, so their end is not awaited. */
    for (bool exited = false; !outcome.ending; exited = has_exited(pid)) {
        bool open = pipes[0].fd >= 0 || pipes[1].fd >= 0;
        int ready = poll(pipes, 2, exited ? 0 : open ? POLL_MS : 1);

        for (int i = 0; ready > 0 && i < 2; i++)
            if (pipes[i].revents)
                drain(&pipes[i], &texts[i]);
        if (interrupted())
            outcome.ending = ENDED_BY_INTERRUPT;
        else if (exited && ready == 0)
            break;
        else if (timeout && now() > deadline)
            outcome = (struct outcome){.ending = ENDED_BY_TIMEOUT, .code = (int)timeout};
    }
    if (outcome.ending)
        kill(-pid, SIGKILL);
    waitpid(pid, &status, 0);
    if (!outcome.ending && WIFSIGNALED(status)) {
        kill(-pid, SIGKILL);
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
    int input = memfd_create("input", MFD_CLOEXEC);
    bool prepared = input >= 0 && fs_write_all(input, command->input) &&
                    lseek(input, 0, SEEK_SET) == 0 && pipe2(out, O_CLOEXEC) == 0 &&
                    pipe2(err, O_CLOEXEC) == 0;
    int code = prepared ? spawn(arena, command, (int[]){input, out[1], err[1]}, &pid) : errno;
    close_open(input);
    close_open(out[1]);
    close_open(err[1]);
    if (code)
        outcome = (struct outcome){NOT_STARTED, code, S(""), S("")};
    else
        outcome = supervise(arena, pid, out[0], err[0], command->timeout);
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
