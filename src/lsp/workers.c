/* The child processes that analyse the texts. */
#include "lsp/session.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { WORKERS_AT_ONCE = 2, NICENESS_OF_FULL_ANALYSIS = 10 };

static const double NEVER = 1e9;

/* SIGTERM, so that it ends its own children first. */
void worker_stop(struct worker *worker)
{
    if (worker->pid) {
        kill(worker->pid, SIGTERM);
        channel_close(&worker->channel);
    }
    json_decref(worker->request);
    *worker = (struct worker){0};
}

void worker_stop_for_later(struct document *document)
{
    if (document->full.request)
        json_array_insert(document->requests, 0, document->full.request);
    worker_stop(&document->full);
}

static void add_text(struct analysis *analysis, const struct document *document)
{
    PUSH(lasting(), analysis->texts,
         {json_string_value(document->uri), document->path, text_of_json(document->text),
          document->version});
}

static _Noreturn void work(const struct session *session, const struct document *document,
                           bool full, int fd)
{
    struct analysis analysis = {&session->client, .pages = document->pages, .full = full, .fd = fd};

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGTERM, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    /* Nothing that it reads or prints can disturb the editor's stream. */
    close(session->in.fd);
    dup2(STDERR_FILENO, session->out);
    add_text(&analysis, document);
    EACH (other, session->documents) {
        if (*other != document && !same((*other)->path, document->path))
            add_text(&analysis, *other);
        if ((*other)->quick.pid)
            close((*other)->quick.channel.fd);
        if ((*other)->full.pid)
            close((*other)->full.channel.fd);
    }
    if (full)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS_OF_FULL_ANALYSIS);
    session->analyse(session->context, &analysis);
    _exit(0);
}

static void give_up(struct session *session, struct document *document, bool full, const char *why)
{
    struct arena scratch = {0};
    json_t *report =
        json_pack("{s{so}}", "failure", "message",
                  json_text(format(&scratch, "%s could not be checked: %s", document->path, why)));

    take_report(session, document, full, report);
    json_decref(report);
    arena_release(&scratch);
}

static void answer_nothing(const struct session *session, struct document *document)
{
    worker_stop_for_later(document);
    EACH_VALUE (request, document->requests)
        send_result(session->out, member(request, "id"), json_array());
    json_array_clear(document->requests);
}

static void start(struct session *session, struct document *document, bool full)
{
    int ends[2] = {-1, -1};
    const pid_t pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    const int cause = errno;

    if (pid <= 0 && ends[0] >= 0)
        close(ends[0]);
    if (pid == 0)
        work(session, document, full, ends[1]);
    if (ends[1] >= 0)
        close(ends[1]);
    if (pid > 0)
        *(full ? &document->full : &document->quick) =
            (struct worker){pid, {.fd = ends[0]}, .generation = session->generation};
    else
        give_up(session, document, full, strerror(cause));
    if (pid < 0 && full)
        answer_nothing(session, document);
}

static size_t count_busy(const struct session *session, bool full)
{
    size_t count = 0;

    EACH (document, session->documents) {
        const struct worker *worker = full ? &(*document)->full : &(*document)->quick;

        count += worker->pid && !worker->has_reported;
    }
    return count;
}

/* A worker that has reported holds a whole plan, so only those stay that may be asked soon. One
 * that began before another text changed is no longer right about the fixes in that. */
static void serve_requests(const struct session *session, struct document *document)
{
    struct worker *worker = &document->full;
    const bool asked = json_array_size(document->requests);

    if (worker->has_reported && !worker->request &&
        (worker->generation != session->generation ||
         (!asked && document != LAST(session->documents))))
        worker_stop(worker);
    if (asked && !worker->pid)
        document->full_is_due_at = seconds_now();
    if (asked && worker->has_reported && !worker->request) {
        worker->request = json_incref(json_array_get(document->requests, 0));
        json_array_remove(document->requests, 0);
        send_message(worker->channel.fd, json_incref(worker->request));
    }
}

double start_due_work(struct session *session)
{
    double idle = NEVER;

    for (size_t i = session->documents.count; i--;) {
        struct document *document = session->documents.items[i];

        serve_requests(session, document);
        if (document->quick_is_due && count_busy(session, false) < WORKERS_AT_ONCE) {
            document->quick_is_due = false;
            start(session, document, false);
        }
        const double wait = document->full_is_due_at - seconds_now();
        if (document->full_is_due_at > 0 && wait > 0) {
            idle = MIN(idle, wait);
        } else if (document->full_is_due_at > 0 && !document->quick_is_due &&
                   !document->quick.pid && count_busy(session, true) < WORKERS_AT_ONCE) {
            document->full_is_due_at = 0;
            start(session, document, true);
        }
    }
    return idle;
}

static void take_message(struct session *session, struct document *document, struct worker *worker,
                         json_t *message)
{
    if (worker->has_reported) {
        json_decref(worker->request);
        worker->request = NULL;
        send_message(session->out, json_incref(message));
        return;
    }
    worker->has_reported = true;
    take_report(session, document, worker == &document->full, message);
    if (worker == &document->full && member(message, "failure"))
        answer_nothing(session, document);
}

void read_from_worker(struct session *session, struct document *document, struct worker *worker)
{
    const bool open = channel_fill(&worker->channel), full = worker == &document->full;

    for (json_t *message; worker->pid && channel_take(&worker->channel, &message);
         json_decref(message))
        take_message(session, document, worker, message);
    if (open || !worker->pid)
        return;
    if (!worker->has_reported || worker->request)
        give_up(session, document, full, "its process broke down");
    if (full)
        answer_nothing(session, document);
    else
        worker_stop(worker);
}
