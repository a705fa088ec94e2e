/* Answers ROCr's requests for memory, events and queues. The server, a Python process, executes
 * what is put in the queues; server/link.py is the other end of the socket. */
#include "kfd.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/kfd_ioctl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define FILE_SIZE (1ULL << 40)
enum { PAGE = 4096, DOORBELLS = 2 * PAGE, MAX_GPUS = 8, MAX_EVENTS = 2 * KFD_SIGNAL_EVENT_LIMIT };
enum { MAP, MAP_HOST, UNMAP, OPEN_QUEUE, CLOSE_QUEUE, COOPERATE }; /* messages to the server */
enum { EVENT, MAILBOXES, PAGE_FAULT, UNSUPPORTED };                /* messages from it */
enum { EXIT_BROKEN = 70, EXIT_LACKS_INSTRUCTION = 77 };

typedef struct {
    uint64_t address, size, offset;
    uint32_t flags, gpu;
} Allocation;

typedef struct {
    bool used, set, resets;
    uint32_t type;
    uint64_t age;
} Event;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int channel = -1, memory = -1, driver = -1;
static uint64_t file_end = MAX_GPUS * DOORBELLS, used[MAX_GPUS + 1];
static uint64_t *mailboxes; /* a kernel writes an event's id in its slot before it interrupts */
static uint32_t queues;
static Event events[MAX_EVENTS];
static struct kfd_hsa_memory_exception_data fault;

static void require(bool condition, const char *problem)
{
    if (condition) return;
    fprintf(stderr, "amd-emulator: %s\n", problem);
    _exit(EXIT_BROKEN);
}

/* The driver's interface carries pointers as integers. */
static void *pointer(uint64_t address)
{
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* ---- The server ---- */

#define TELL(...) tell((uint64_t[8]){__VA_ARGS__})

static int tell(const uint64_t *words)
{
    while (send(channel, words, 8 * sizeof *words, MSG_NOSIGNAL) < 0)
        require(errno == EINTR, "the server has ended");
    return 0;
}

static void set_event(uint32_t id)
{
    if (id >= MAX_EVENTS) return;
    events[id].set = true;
    events[id].age++;
    pthread_cond_broadcast(&changed);
}

static void interrupt(uint64_t kind, uint64_t first, uint64_t second)
{
    if (kind == EVENT) {
        set_event(first);
    } else if (kind == MAILBOXES) {
        for (uint32_t id = 1; mailboxes && id < KFD_SIGNAL_EVENT_LIMIT; id++)
            if (__atomic_exchange_n(&mailboxes[id], 0, __ATOMIC_SEQ_CST) == id) set_event(id);
    } else if (kind == PAGE_FAULT) {
        fault.failure.NotPresent = 1;
        fault.va = first & -PAGE;
        fault.gpu_id = second;
        for (uint32_t id = 1; id < MAX_EVENTS; id++)
            if (events[id].type == KFD_IOC_EVENT_MEMORY) set_event(id);
    }
}

static void *take_interrupts(void *unused)
{
    uint64_t words[3];
    do {
        ssize_t size;
        while ((size = recv(channel, words, sizeof words, 0)) != sizeof words)
            require(size < 0 && errno == EINTR, "the server has ended");
        pthread_mutex_lock(&mutex);
        interrupt(words[0], words[1], words[2]);
        pthread_mutex_unlock(&mutex);
    } while (words[0] != UNSUPPORTED);
    fflush(stdout);
    _exit(EXIT_LACKS_INSTRUCTION); /* the server has named it */
    return unused;
}

/* The server gets these as its descriptors 3, 4 and 5. */
static void spawn_server(int socket, int file, int program)
{
    enum { FIRST = 3, COUNT = 3 };
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/start-server", getenv("AMD_EMULATOR_HOME"));
    int sources[COUNT] = {socket, file, program};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < COUNT; i++) { /* by way of numbers that cannot be overwritten */
        sources[i] = fcntl(sources[i], F_DUPFD_CLOEXEC, FIRST + COUNT);
        posix_spawn_file_actions_adddup2(&actions, sources[i], FIRST + i);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, FIRST + COUNT);

    /* The program's other variables, such as its search paths, are not meant for Python. */
    enum { MAX_SETTINGS = 8 };
    char *settings[MAX_SETTINGS + 1] = {0};
    for (char **next = environ, **end = settings; *next && end < settings + MAX_SETTINGS; next++)
        if (strstr(*next, "AMD_EMULATOR_") == *next) *end++ = *next;

    pid_t server;
    require(!posix_spawn(&server, path, &actions, NULL, (char *[]){path, NULL}, settings),
            "cannot start the server");
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < COUNT; i++) close(sources[i]);
}

static void start_server(void)
{
    int pair[2];
    const int program = open("/proc/self/mem", O_RDWR | O_CLOEXEC); /* for memory that it pins */
    memory = memfd_create("amd-emulator", MFD_CLOEXEC);
    require(program >= 0 && memory >= 0 && !ftruncate(memory, FILE_SIZE), "cannot create memory");
    require(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair), "cannot create a socket");
    spawn_server(pair[1], memory, program);
    close(pair[1]);
    close(program);
    channel = pair[0];
    pthread_t thread;
    require(!pthread_create(&thread, NULL, take_interrupts, NULL), "cannot start a thread");
}

/* ---- Memory ---- */

static int allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *a)
{
    const uint64_t charge = a->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM ? a->size : 0;
    if (used[a->gpu_id] + charge > GPU_MEMORY || file_end + a->size > FILE_SIZE) return ENOMEM;
    Allocation *made = malloc(sizeof *made);
    if (!made) return ENOMEM;
    const bool is_pinned = a->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR;
    if (!is_pinned) {
        a->mmap_offset = file_end;
        file_end += a->size;
    }
    *made = (Allocation){a->va_addr, a->size, a->mmap_offset, a->flags, a->gpu_id};
    used[a->gpu_id] += charge;
    a->handle = (uintptr_t)made;
    return TELL(is_pinned ? MAP_HOST : MAP, a->va_addr, a->size, a->mmap_offset);
}

static int release(const struct kfd_ioctl_free_memory_of_gpu_args *a)
{
    Allocation *old = pointer(a->handle);
    TELL(UNMAP, old->address);
    if (old->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) used[old->gpu] -= old->size;
    if (!(old->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR))
        fallocate(memory, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, old->offset, old->size);
    free(old);
    return 0;
}

/* Every GPU sees every allocation from the start. */
static int map_or_unmap(struct kfd_ioctl_map_memory_to_gpu_args *a)
{
    a->n_success = a->n_devices;
    return 0;
}

static int available_memory(struct kfd_ioctl_get_available_memory_args *a)
{
    a->available = GPU_MEMORY - used[a->gpu_id];
    return 0;
}

/* The windows are those of gpu/wave.py. */
static int list_apertures(struct kfd_ioctl_get_process_apertures_new_args *a)
{
    struct kfd_process_device_apertures *list = pointer(a->kfd_process_device_apertures_ptr);
    a->num_of_nodes = gpu_count();
    for (uint32_t i = 0; i < a->num_of_nodes; i++) {
        list[i] = (struct kfd_process_device_apertures){
            .lds_base = 1ULL << 48,
            .lds_limit = (1ULL << 48) + UINT32_MAX,
            .scratch_base = 2ULL << 48,
            .scratch_limit = (2ULL << 48) + UINT32_MAX,
            .gpuvm_base = 0x10000,
            .gpuvm_limit = (1ULL << 47) - 1,
            .gpu_id = i + 1,
        };
    }
    return 0;
}

static int set_xnack_mode(struct kfd_ioctl_set_xnack_mode_args *a)
{
    if (a->xnack_enabled > 0) return EPERM;
    a->xnack_enabled = 0;
    return 0;
}

/* ---- Events ---- */

static int create_event(struct kfd_ioctl_create_event_args *a)
{
    uint32_t id = 1;
    while (id < MAX_EVENTS && events[id].used) id++;
    if (id == MAX_EVENTS) return ENOSPC;
    const Allocation *page = pointer(a->event_page_offset);
    if (page) mailboxes = pointer(page->address);
    events[id] = (Event){.used = true, .type = a->event_type, .resets = a->auto_reset, .age = 1};
    a->event_id = a->event_slot_index = a->event_trigger_data = id;
    a->event_page_offset = PAGE;
    return 0;
}

/* The arguments of the three requests all start with the event's id. */
static int change_event(unsigned long request, const struct kfd_ioctl_set_event_args *a)
{
    if (request == AMDKFD_IOC_SET_EVENT) set_event(a->event_id);
    if (request == AMDKFD_IOC_RESET_EVENT) events[a->event_id].set = false;
    if (request == AMDKFD_IOC_DESTROY_EVENT) events[a->event_id] = (Event){0};
    return 0;
}

static bool take_event(struct kfd_event_data *wanted)
{
    Event *event = &events[wanted->event_id];
    uint64_t *age = (uint64_t *)wanted; /* a member that is newer than Debian 12's header */
    const bool has_aged = event->type == KFD_IOC_EVENT_SIGNAL && *age && *age != event->age;
    if (!event->set && !has_aged) return false;
    if (event->type == KFD_IOC_EVENT_MEMORY)
        wanted->memory_exception_data = fault;
    else if (*age)
        *age = event->age;
    if (event->resets) event->set = false;
    return true;
}

static int wait_for_events(struct kfd_ioctl_wait_events_args *a)
{
    struct kfd_event_data *wanted = pointer(a->events_ptr);
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_nsec += a->timeout % 1000 * 1000000;
    end.tv_sec += a->timeout / 1000 + end.tv_nsec / 1000000000;
    end.tv_nsec %= 1000000000;
    const uint32_t enough = a->wait_for_all ? a->num_events : 1;
    uint32_t ready = 0;
    do {
        for (uint32_t i = 0; i < a->num_events; i++) ready += take_event(&wanted[i]);
    } while (ready < enough && !pthread_cond_timedwait(&changed, &mutex, &end));
    a->wait_result = ready ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
    return 0;
}

/* ---- Queues and the rest ---- */

static int create_queue(struct kfd_ioctl_create_queue_args *a)
{
    a->queue_id = queues++;
    a->doorbell_offset = (a->gpu_id - 1) * DOORBELLS + a->queue_id * 8 % DOORBELLS;
    return TELL(OPEN_QUEUE, a->queue_id, a->ring_base_address, a->ring_size,
                a->write_pointer_address, a->read_pointer_address, a->queue_type, a->gpu_id - 1);
}

static int destroy_queue(const struct kfd_ioctl_destroy_queue_args *a)
{
    return TELL(CLOSE_QUEUE, a->queue_id);
}

/* ROCr asks for global wave synchronization on the queue of cooperative launches. */
static int make_cooperative(const struct kfd_ioctl_alloc_queue_gws_args *a)
{
    return TELL(COOPERATE, a->queue_id);
}

static int read_clocks(struct kfd_ioctl_get_clock_counters_args *a)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    a->system_clock_freq = 1000000000;
    a->system_clock_counter = a->cpu_clock_counter = now.tv_sec * 1000000000ULL + now.tv_nsec;
    a->gpu_clock_counter = a->system_clock_counter / 10;
    return 0;
}

static int get_version(struct kfd_ioctl_get_version_args *a)
{
    a->major_version = 1;
    a->minor_version = 14;
    return 0;
}

/* Newer runtimes pass longer arguments, so only a request's number is compared. */
#define NUMBER(name) _IOC_NR(AMDKFD_IOC_##name)

static int answer(unsigned long request, void *argument)
{
    switch (_IOC_NR(request)) {
    case NUMBER(GET_VERSION): return get_version(argument);
    case NUMBER(GET_PROCESS_APERTURES_NEW): return list_apertures(argument);
    case NUMBER(AVAILABLE_MEMORY): return available_memory(argument);
    case NUMBER(ALLOC_MEMORY_OF_GPU): return allocate(argument);
    case NUMBER(FREE_MEMORY_OF_GPU): return release(argument);
    case NUMBER(MAP_MEMORY_TO_GPU):
    case NUMBER(UNMAP_MEMORY_FROM_GPU): return map_or_unmap(argument);
    case NUMBER(SET_XNACK_MODE): return set_xnack_mode(argument);
    case NUMBER(CREATE_EVENT): return create_event(argument);
    case NUMBER(SET_EVENT):
    case NUMBER(RESET_EVENT):
    case NUMBER(DESTROY_EVENT): return change_event(request, argument);
    case NUMBER(WAIT_EVENTS): return wait_for_events(argument);
    case NUMBER(CREATE_QUEUE): return create_queue(argument);
    case NUMBER(DESTROY_QUEUE): return destroy_queue(argument);
    case NUMBER(ALLOC_QUEUE_GWS): return make_cooperative(argument);
    case NUMBER(GET_CLOCK_COUNTERS): return read_clocks(argument);
    /* These set up hardware that is not there. */
    case NUMBER(ACQUIRE_VM):
    case NUMBER(SET_MEMORY_POLICY):
    case NUMBER(SET_SCRATCH_BACKING_VA):
    case NUMBER(SET_TRAP_HANDLER):
    case NUMBER(UPDATE_QUEUE):
    case NUMBER(SET_CU_MASK):
    case NUMBER(GET_TILE_CONFIG): return 0;
    default: return EINVAL;
    }
}

int answer_request(unsigned long request, void *argument)
{
    pthread_mutex_lock(&mutex);
    const int error = answer(request, argument);
    pthread_mutex_unlock(&mutex);
    return error;
}

int open_driver(void)
{
    if (channel < 0) start_server();
    driver = fcntl(memory, F_DUPFD_CLOEXEC, 0);
    return driver;
}

bool is_driver(int descriptor)
{
    return descriptor >= 0 && descriptor == driver;
}

int memory_file(void)
{
    return memory;
}
