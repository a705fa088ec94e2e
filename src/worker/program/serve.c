#include "worker/program/serve.h"

#include "common/env.h"
#include "common/error.h"
#include "cuda/cuda.h"
#include "hip/hip.h"
#include "worker/protocol.h"

#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>

static bool grt_receive_all(grt_buf *into, size_t size)
{
    char *to = grt_buf_extend(into, size);
    while (to && size > 0) {
        ssize_t got = recv(GRT_WORKER_CHANNEL, to, size, 0);
        if (got <= 0) return false;
        to += got;
        size -= (size_t)got;
    }
    return to != NULL;
}

static bool grt_send_all(grt_span bytes)
{
    while (bytes.size > 0) {
        ssize_t sent = send(GRT_WORKER_CHANNEL, bytes.data, bytes.size, MSG_NOSIGNAL);
        if (sent <= 0) return false;
        bytes = grt_span_between(bytes.data + sent, grt_span_end(bytes));
    }
    return true;
}

static gpurtc_status grt_dispatch(const grt_job *job, grt_result *result, grt_compiler_facts *facts)
{
    static const struct {
        const char *backend;
        grt_job_runner run;
    } runners[] = {{"cuda", grt_nvrtc_run}, {"hip", grt_hiprtc_run}};
    for (size_t i = 0; i < GRT_COUNT(runners); i++)
        if (grt_span_is(grt_buf_span(&job->backend), runners[i].backend))
            return runners[i].run(job, result, facts);
    return grt_fail(GPURTC_E_UNSUPPORTED, "workers cannot run the backend \"%s\"",
                    grt_buf_text(&job->backend));
}

static bool grt_serve_one(void)
{
    static const char started = GRT_STARTED;
    grt_buf size = {0}, request = {0}, reply = {0}, frame = {0};
    grt_job job = {0};
    grt_result result = {0};
    grt_compiler_facts facts = {0};
    bool alive = grt_receive_all(&size, GRT_NUMBER_SIZE) && grt_send_all((grt_span){&started, 1}) &&
                 grt_receive_all(&request, (size_t)grt_little_endian(size.data, size.size));
    if (alive) {
        grt_job_get(&(grt_reader){.rest = grt_buf_span(&request)}, &job);
        grt_buf_free(&request);
        gpurtc_status status =
            grt_memory_failed() ? GPURTC_E_MEMORY : grt_dispatch(&job, &result, &facts);
        fflush(NULL);
        grt_reply_put(&reply, status, &result, &facts);
        grt_put_buf(&frame, &reply);
        if (grt_memory_failed()) fputs("error: the compiler's process ran out of memory\n", stderr);
        alive = !grt_memory_failed() && grt_send_all(grt_buf_span(&frame));
    }
    grt_buf_free(&size);
    grt_buf_free(&request);
    grt_buf_free(&reply);
    grt_buf_free(&frame);
    grt_job_free(&job);
    grt_result_free(&result);
    grt_facts_free(&facts);
    return alive;
}

void grt_serve(void)
{
    enum { MOST_JOBS = 500 }; /* compilers leak */
    uint32_t idle_seconds = 10;
    grt_env_number("GPURTC_WORKER_IDLE", 1, 86400, &idle_seconds); /* the library has checked it */
    struct pollfd channel = {.fd = GRT_WORKER_CHANNEL, .events = POLLIN};
    for (int jobs = 0; jobs < MOST_JOBS; jobs++)
        if (poll(&channel, 1, (int)idle_seconds * 1000) <= 0 || !grt_serve_one()) return;
}
