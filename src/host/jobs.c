// Workers take the next job's number from a shared counter, and leave their results in a capture each.
#include "host/jobs.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/block.h"
#include "host/descriptor.h"
#include "host/process.h"

// Comes before each result in a worker's capture.
typedef struct {
    uint64_t number, size;
} ResultHeader;

static _Noreturn void take_jobs(Job job, void *context, uint32_t count, atomic_uint *next, int capture) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGINT);
    sigaddset(&fatal, SIGTERM);
    sigaddset(&fatal, SIGHUP);
    for (uint32_t number; (number = atomic_fetch_add(next, 1)) < count;) {
        Buffer result = {0};
        sigprocmask(SIG_BLOCK, &fatal, &before);
        job(context, number, &result);
        sigprocmask(SIG_SETMASK, &before, NULL);
        ResultHeader header = {number, result.size};
        if (host_write_all(capture, &header, sizeof header) != sizeof header ||
            host_write_all(capture, result.bytes, result.size) != result.size)
            _exit(1);
        buffer_free(&result);
    }
    _exit(0);
}

// Returns how many results there were.
static uint32_t collect(int capture, Buffer *results) {
    Buffer all = {0};
    host_capture_take(capture, &all);
    uint32_t count = 0;
    ResultHeader header;
    for (size_t at = 0; at + sizeof header <= all.size; at += header.size, count++) {
        memcpy(&header, all.bytes + at, sizeof header);
        at += sizeof header;
        if (header.size > all.size - at) break;
        buffer_append(&results[header.number], all.bytes + at, header.size);
    }
    buffer_free(&all);
    return count;
}

bool host_run_jobs(uint32_t workers, Job job, void *context, uint32_t count, Buffer *results) {
    typedef struct {
        pid_t process;
        int capture;
    } Worker;
    ARRAY(Worker) started = {0};
    atomic_uint *next = host_shared_new(sizeof *next);
    while (started.count < workers && started.count < count) {
        Worker worker = {.capture = host_capture_new()};
        worker.process = worker.capture < 0 ? -1 : fork();
        if (worker.process == 0) take_jobs(job, context, count, next, worker.capture);
        if (worker.process < 0) break;
        ARRAY_PUSH(started, worker);
    }
    uint32_t done = 0;
    ARRAY_EACH (worker, started) {
        host_await(worker->process);
        done += collect(worker->capture, results);
    }
    ARRAY_FREE(started);
    host_shared_free(next, sizeof *next);
    return done == count;
}
