/* What is noted of a file on first use must stay put, since other threads are walking it. */
#include "unit.h"

#include "base/pages.h"
#include "project/graph.h"

enum { THREADS = 4, ROUNDS = 20, INCLUDES = 2000 };

struct reader {
    pthread_t thread;
    pthread_barrier_t *start;
    struct tree *tree;
    struct file *file;
    const void *includes, *links, *outline;
};

static void *read_notes(void *argument)
{
    struct reader *reader = argument;

    pthread_barrier_wait(reader->start);
    reader->includes = file_includes(reader->tree, reader->file, NULL);
    pthread_barrier_wait(reader->start);
    reader->links = graph_links(reader->tree, reader->file);
    pthread_barrier_wait(reader->start);
    reader->outline = file_outline(reader->tree, reader->file, NULL);
    return NULL;
}

static void race_for(struct tree *tree, struct file *file)
{
    struct reader readers[THREADS];
    pthread_barrier_t start;

    pthread_barrier_init(&start, NULL, THREADS);
    for (struct reader *reader = readers; reader < readers + THREADS; reader++) {
        *reader = (struct reader){.start = &start, .tree = tree, .file = file};
        assert_int_equal(pthread_create(&reader->thread, NULL, read_notes, reader), 0);
    }
    for (struct reader *reader = readers; reader < readers + THREADS; reader++)
        pthread_join(reader->thread, NULL);
    pthread_barrier_destroy(&start);
    assert_int_equal(graph_links(tree, file)->count, INCLUDES);
    for (const struct reader *reader = readers; reader < readers + THREADS; reader++) {
        assert_ptr_equal(reader->includes, file_includes(tree, file, NULL));
        assert_ptr_equal(reader->links, graph_links(tree, file));
        assert_ptr_equal(reader->outline, file_outline(tree, file, NULL));
    }
}

static void threads_get_the_same_notes(void **state)
{
    struct tree *tree = tree_open("/in-memory", "/in-memory");
    struct buf text = {.arena = lasting()};

    (void)state;
    tree->listed = true;
    for (int i = 0; i < INCLUDES; i++)
        buf_adds(&text, "#include <absent.h>\n");
    for (int round = 0; round < ROUNDS; round++) {
        struct file *file = tree_file(tree, format(lasting(), "/in-memory/%d.cu", round));

        file_overlay(file, buf_str(&text));
        race_for(tree, file);
    }
}

static void *take_and_give_back(void *block)
{
    pages_give_back(*(void **)block = pages_take());
    return NULL;
}

static void what_a_thread_gave_back_is_used_after_it_has_ended(void **state)
{
    void *blocks[2];

    (void)state;
    for (size_t i = 0; i < COUNT(blocks); i++) {
        pthread_t thread;

        assert_int_equal(pthread_create(&thread, NULL, take_and_give_back, (void *)&blocks[i]), 0);
        pthread_join(thread, NULL);
    }
    assert_non_null(blocks[0]);
    assert_ptr_equal(blocks[0], blocks[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_get_the_same_notes),
        cmocka_unit_test(what_a_thread_gave_back_is_used_after_it_has_ended)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
