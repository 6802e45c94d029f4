#include "base/cache.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "base/wire.h"
#include "project/units/flags.h"
#include "syntax/lex/language.h"
#include "validate/build/call.h"
#include "validate/build/watch.h"
#include "validate/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127, EXIT_BY_SIGNAL = 128 };

struct wrapper {
    const char *scratch, *root;
    struct timespec began; /* the whole run */
    strings argv;
    struct compiler_call call;
    struct cache *memo;
    int status;
    struct str out, err;
};

/* A compiler passes over an include folder that is not there, and opens nothing in it. */
static struct str key_of(const struct wrapper *self)
{
    static const char *const variables[] = {
        "CPATH",           "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
        "LD_LIBRARY_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  "NVCC_CCBIN"};
    const char *path = watch_variable("PATH"), *added = watch_variable(WATCH_ADDED_PATH);
    struct buf key = {.arena = lasting()};
    strings folders = {0};

    wire_put_text(&key, self->call.folder);
    wire_put_strings(&key, &self->call.argv);
    wire_put_text(&key, path + (str_starts(str_of(path), added) ? strlen(added) : 0));
    wire_put_text(&key, watch_variable(WATCH_OLD_NVCC));
    wire_put_text(&key, watch_variable(WATCH_OLD_ARCHITECTURE));
    for (size_t i = 0; i < COUNT(variables); i++)
        wire_put_text(&key, watch_variable(variables[i]));
    flags_folders(&self->call.argv, self->call.folder, &folders);
    EACH (folder, folders)
        wire_put_number(&key, fs_is_folder(*folder));
    return buf_str(&key);
}

/* A command has an outcome for each state of its files, so that going back to one costs nothing. */
static struct str key_of_outcome(struct str key, uint64_t number)
{
    struct buf whole = {.arena = lasting()};

    buf_add(&whole, key);
    wire_put_number(&whole, number);
    return buf_str(&whole);
}

static uint64_t count_outcomes(const struct wrapper *self, struct str key)
{
    struct wire in = {0};

    return cache_get(self->memo, key, &(struct map){0}, &in.rest) ? wire_number(&in) : 0;
}

static bool recall(struct wrapper *self, struct str key)
{
    struct wire in = {0};
    bool found = false;

    for (uint64_t number = count_outcomes(self, key); number && !found; number--)
        found = cache_get(self->memo, key_of_outcome(key, number), &(struct map){0}, &in.rest);
    if (!found)
        return false;
    self->status = (int)wire_number(&in);
    if (self->status ? *watch_variable(WATCH_RETRY)
                     : call_links(&self->call.argv) && !*watch_variable(WATCH_SAME_SOURCES))
        return false;
    self->out = wire_get(&in);
    self->err = wire_get(&in);
    self->call.reads = wire_strings(lasting(), &in);
    for (size_t left = wire_count(&in); left; left--) {
        const char *path = wire_get(&in).ptr;
        const mode_t mode = (mode_t)wire_number(&in);

        PUSH(lasting(), self->call.products, path);
        unlink(path);
        if (!fs_write(path, wire_get(&in)) || chmod(path, mode) != 0)
            return false;
    }
    return !in.broken;
}

/* What lies elsewhere, and is older than the run, is taken to stay as it is. */
static bool can_change(const struct wrapper *self, const char *path)
{
    struct stat info;

    if (path_below(self->scratch, path) || path_below(self->root, path))
        return !path_below(path_join(lasting(), self->scratch, TEMPORARY_FOLDER), path);
    return !path_below("/proc", path) && !path_below("/sys", path) && stat(path, &info) == 0 &&
           S_ISREG(info.st_mode) && info.st_mtim.tv_sec >= self->began.tv_sec;
}

struct traffic {
    strings inputs, outputs; /* an input may be absent */
    bool is_whole;           /* it says all that the outcome depends on */
};

static struct traffic traffic_of(const struct wrapper *self, accesses log)
{
    struct traffic traffic = {.is_whole = log.count > 0};
    struct map seen = {0};

    EACH (access, log) {
        traffic.is_whole &= access->kind != ACCESS_REFUSED || !can_change(self, access->path);
        if (access->kind == ACCESS_WRITE && map_add(lasting(), &seen, str_of(access->path)) &&
            fs_is_file(access->path) && !path_below("/proc", access->path))
            PUSH(lasting(), traffic.outputs, access->path);
    }
    /* A driver looks for its operands without opening them. */
    EACH (word, self->call.argv) {
        const char *path = path_resolve(lasting(), self->call.folder, *word);

        if (**word != '-' && (word == self->call.argv.items || !same(word[-1], "-o")))
            PUSH(lasting(), log, {ACCESS_READ, .path = path});
    }
    EACH (access, log)
        if (map_add(lasting(), &seen, str_of(access->path)) && can_change(self, access->path))
            PUSH(lasting(), traffic.inputs, access->path);
    return traffic;
}

static void remember(struct wrapper *self, struct str key, const struct traffic *traffic)
{
    struct buf value = {.arena = lasting()}, count = {.arena = lasting()};

    wire_put_number(&value, (uint64_t)self->status);
    wire_put(&value, self->out);
    wire_put(&value, self->err);
    wire_put_strings(&value, &self->call.reads);
    wire_put_number(&value, traffic->outputs.count);
    EACH (path, traffic->outputs) {
        struct stat info;
        struct str bytes;

        if (stat(*path, &info) != 0 || !fs_read(lasting(), *path, &bytes))
            return;
        wire_put_text(&value, *path);
        wire_put_number(&value, info.st_mode & 0777);
        wire_put(&value, bytes);
    }
    cache_reread(self->memo);
    const uint64_t number = count_outcomes(self, key) + 1;
    cache_put(self->memo, key_of_outcome(key, number), &traffic->inputs, &(struct map){0},
              buf_str(&value));
    wire_put_number(&count, number);
    cache_put(self->memo, key, &(strings){0}, &(struct map){0}, buf_str(&count));
}

/* What a linker reads cannot all be seen. A command that would link may fail before it does. */
static bool only_compiled(const struct wrapper *self)
{
    const build_errors errors = self->status && call_links(&self->call.argv)
                                    ? build_errors_read(lasting(), self->err, self->call.folder)
                                    : (build_errors){0};

    if (self->status && breakdown_in(lasting(), self->err))
        return false;
    return errors.count ? errors.items[0].from == FROM_COMPILER : !call_links(&self->call.argv);
}

static bool linked_from_source(const struct wrapper *self)
{
    EACH (word, self->call.argv)
        if (!self->status && **word != '-' && dialect_of_name(path_name(*word)) != DIALECT_HEADER)
            return true;
    return false;
}

/* Intermediate files that are kept take their source's name, so two compiles of one source at once
 * would spoil each other's. The lock ends with the process. */
static void wait_for_turn(const struct wrapper *self)
{
    EACH (word, self->call.argv)
        if (str_among(nvcc_option_of(str_of(*word)).name, "-keep -save-temps")) {
            flock(open(format(lasting(), "%s/" TEMPORARY_FOLDER "/keep.lock", self->scratch),
                       O_CREAT | O_RDONLY | O_CLOEXEC, 0600),
                  LOCK_EX);
            return;
        }
}

static void run_compiler(struct wrapper *self, struct str key)
{
    const char *log =
        format(lasting(), "%s/" TEMPORARY_FOLDER "/accesses-%d", self->scratch, (int)getpid());
    struct command command = {.argv = *watch_variable(WATCH_OLD_NVCC)
                                          ? call_for_old_side(lasting(), &self->call.argv)
                                          : self->argv};

    PUSH(lasting(), command.env, format(lasting(), WATCH_LOG "=%s", log));
    const struct outcome outcome = process_run(lasting(), &command);
    const struct traffic traffic = traffic_of(self, watch_read_log(lasting(), log));
    unlink(log);
    self->out = outcome.out;
    self->err = outcome.err;
    self->status = outcome.ending == ENDED_NORMALLY    ? outcome.code
                   : outcome.ending == ENDED_BY_SIGNAL ? EXIT_BY_SIGNAL + outcome.code
                                                       : EXIT_NOT_STARTED;
    self->call.products = traffic.outputs;
    self->call.reads.count = 0;
    EACH (path, traffic.inputs)
        if (fs_is_file(*path))
            PUSH(lasting(), self->call.reads, *path);
    if (outcome.ending == ENDED_NORMALLY && traffic.is_whole &&
        (only_compiled(self) || linked_from_source(self)))
        remember(self, key, &traffic);
}

/* Such a call depends on more than files. */
static bool is_passed_through(const strings *argv)
{
    EACH (word, *argv)
        if (str_among(str_of(*word), "- /dev/stdin -run --run"))
            return true;
    return false;
}

int wrapper_serve(int argc, char **argv)
{
    struct wrapper self = {watch_variable(WATCH_SCRATCH), watch_variable(WATCH_ROOT),
                           .argv = {(const char **)argv, (size_t)argc, (size_t)argc},
                           .call = {.folder = fs_real_path(lasting(), ".")}};
    struct stat library;

    setenv("LD_PRELOAD", watch_variable(WATCH_PRELOAD), true);
    setenv(WATCH_WRAPPER, "", true);
    if (!self.call.folder || is_passed_through(&self.argv) ||
        stat(path_join(lasting(), self.scratch, WATCH_LIBRARY), &library) != 0) {
        execv(argv[0], argv);
        complain("cannot start %s: %s", argv[0], strerror(errno));
        return EXIT_NOT_STARTED;
    }
    self.began = library.st_mtim;
    self.memo = cache_open(path_join(lasting(), self.scratch, "memo"), self.scratch, false);
    if (!flags_expand(lasting(), &self.argv, self.call.folder, &self.call.argv, &(struct error){0}))
        self.call.argv = self.argv;
    const struct str key = key_of(&self);
    wait_for_turn(&self);
    if (!recall(&self, key))
        run_compiler(&self, key);
    fs_write_all(STDOUT_FILENO, self.out);
    fs_write_all(STDERR_FILENO, self.err);
    self.call.failed = self.status != 0;
    self.call.output =
        self.call.failed ? str_of(format(lasting(), "%s%s", self.out.ptr, self.err.ptr)) : S("");
    if (call_record(lasting(), self.scratch, &self.call))
        return self.status;
    complain("cannot write in %s: %s", self.scratch, strerror(errno));
    return EXIT_NOT_STARTED;
}
