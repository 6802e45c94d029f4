#include "model/clang/sema.h"

struct sema *sema_open(struct build *build, struct cache *cache, const char *supplied,
                       unsigned timeout, bool verbose)
{
    struct sema *sema = NEW(lasting(), struct sema);

    *sema = (struct sema){build, cache, supplied, timeout, .verbose = verbose};
    pthread_mutex_init(&sema->lock, NULL);
    return sema;
}

struct question_key {
    uint64_t parts[5];
};

static struct question_key key_of(const struct version *version, struct range place,
                                  enum topic topic)
{
    return (struct question_key){{version->file->id, version->pass, place.start, place.end, topic}};
}

const struct facts *sema_recall(struct sema *sema, const struct version *version,
                                struct range place, enum topic topic)
{
    const struct question_key key = key_of(version, place, topic);

    pthread_mutex_lock(&sema->lock);
    const struct question *question =
        map_get(&sema->asked, (struct str){(const char *)&key, sizeof key});
    pthread_mutex_unlock(&sema->lock);
    return question && question->settled ? &question->facts : NULL;
}

const struct facts *sema_ask_about(struct sema *sema, const struct version *version,
                                   struct range place, enum topic topic)
{
    const struct question_key parts = key_of(version, place, topic);
    const struct str key = {(const char *)&parts, sizeof parts};

    pthread_mutex_lock(&sema->lock);
    struct question *question = map_get(&sema->asked, key);
    if (!question) {
        question = NEW(lasting(), struct question);
        *question = (struct question){arena_copy(lasting(), version, sizeof *version),
                                      place.start,
                                      place.end,
                                      topic,
                                      false,
                                      facts_unknown()};
        map_put(lasting(), &sema->asked, str_copy(lasting(), key), question);
        PUSH(lasting(), sema->open, question);
    }
    pthread_mutex_unlock(&sema->lock);
    return question->settled ? &question->facts : NULL;
}

void sema_prefer_cuda(struct sema *sema, const struct file *file)
{
    pthread_mutex_lock(&sema->lock);
    map_add(lasting(), &sema->for_device, file_key(file));
    pthread_mutex_unlock(&sema->lock);
}

void sema_expect_type(struct sema *sema, const char *name, struct location at)
{
    bool known = sema->quiet;

    pthread_mutex_lock(&sema->lock);
    EACH (type, sema->named_types)
        known |= same(type->name, name);
    if (!known)
        PUSH(lasting(), sema->named_types, {name, "", .at = at});
    pthread_mutex_unlock(&sema->lock);
}

void sema_warn_of_header(struct sema *sema, const char *header)
{
    pthread_mutex_lock(&sema->lock);
    if (!sema->quiet && map_add(lasting(), &sema->missing_headers, str_of(header)))
        warning("'%s' was not found, which may be why some types are unknown; give its folder "
                "with --extra-arg=-IFOLDER, or the build's commands with -p",
                header);
    pthread_mutex_unlock(&sema->lock);
}
