examples:
  cuda13/missing-return:
    - status: unsafe
      before: |
        static int total;
        int add_up(const int *v, int n)
        {
            for (int i = 0; i < n; i++)
                total += v[i];
        }
        static bool reset(bool hard) {
            if (hard)
                return false;
            total = 0;
        }
        void use(int *v) { add_up(v, 4); reset(true); }
      after: |
        static int total;
        int add_up(const int *v, int n)
        {
            for (int i = 0; i < n; i++)
                total += v[i];
            return 0;
        }
        static bool reset(bool hard) {
            if (hard)
                return false;
            total = 0;
            return false;
        }
        void use(int *v) { add_up(v, 4); reset(true); }
    - status: manual
      before: |
        float *pick(float *a, int n)
        {
            if (n > 0)
                return a;
        }
        float first(float *a) { pick(a, 0); return *pick(a, 1); }
    - keep: |
        #include <stdlib.h>
        #define GIVE_UP() exit(1)
        int sign(int n)
        {
            if (n < 0)
                return -1;
            else
                return n > 0;
        }
        int width(int kind)
        {
            if (kind)
                return 4;
            GIVE_UP();
        }
        static PyObject *finish(PyObject *self)
        {
            sign(0);
            Py_RETURN_NONE;
        }
        int serve()
        {
            for (;;)
                sign(1);
        }
        __device__
        int on_device(int *v)
        {
            *v = 1;
        }
        int main()
        {
            sign(2);
        }
    - files: {.gitlab-ci.yml: "image: nvidia/cuda:12.4.1-devel-ubuntu22.04\n"}
      keep: |
        int store(int *a, int *b)
        {
            if (a)
                return *a = 1;
            if (b)
                return *b = 1;
        }
        void use(int *a) { store(a, 0); }
    - status: unsafe
      before: |
        #include <pthread.h>
        static void *work(void *count) {
          ++*(int *)count;
        }
        void start(pthread_t *thread, int *count) { pthread_create(thread, 0, work, count); }
      after: |
        #include <pthread.h>
        static void *work(void *count) {
          ++*(int *)count;
          return 0;
        }
        void start(pthread_t *thread, int *count) { pthread_create(thread, 0, work, count); }
    - status: unsafe
      before: |
        int clear(int *p) {
          for (int i = 0; i < 9; i++) {
            p[i] = 0;
          }
        }
        void run(int *p) { p ? clear(p) : 0; }
      after: |
        int clear(int *p) {
          for (int i = 0; i < 9; i++) {
            p[i] = 0;
          }
          return 0;
        }
        void run(int *p) { p ? clear(p) : 0; }
    - keep: |
        int handle() {
            ACME_NOT_IMPLEMENTED;
        }
      files: {.gitlab-ci.yml: "image: nvidia/cuda:12.4.1"}
    - keep: |
        PyObject *close_stream(PyObject *self) {
            Py_END_ALLOW_THREADS
            Py_RETURN_NONE;
        }
