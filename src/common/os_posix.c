#include "common/os.h"

#include "common/env.h"
#include "common/path.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static _Thread_local char grt_os_reason[512];

static bool grt_os_fail(const char *reason)
{
    snprintf(grt_os_reason, sizeof grt_os_reason, "%s", reason);
    return false;
}

static bool grt_os_fail_errno(void)
{
    return grt_os_fail(strerror(errno));
}

const char *grt_os_error(void)
{
    return grt_os_reason;
}

/* ---- The process ---- */

const char *grt_os_getenv(const char *name)
{
    return secure_getenv(name);
}

uint64_t grt_os_process_id(void)
{
    return (uint64_t)getpid();
}

uint64_t grt_os_user_id(void)
{
    return geteuid();
}

size_t grt_os_cores(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (size_t)CPU_COUNT(&allowed);
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static int64_t grt_nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static int64_t grt_read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return grt_nanoseconds(now);
}

double grt_os_clock_ms(void)
{
    return (double)grt_read_clock(CLOCK_MONOTONIC) / 1e6;
}

int64_t grt_os_time_ns(void)
{
    return grt_read_clock(CLOCK_REALTIME);
}

void grt_os_sleep_ms(unsigned milliseconds)
{
    struct timespec time = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&time, NULL);
}

bool grt_os_cache_folder(grt_buf *folder)
{
    const char *named = grt_env("XDG_CACHE_HOME"), *home = grt_env("HOME");
    if (named && named[0] == '/')
        grt_buf_set(folder, named);
    else if (home && home[0] == '/')
        grt_path_join(folder, grt_span_of(home), grt_span_of(".cache"));
    else
        return grt_os_fail("neither XDG_CACHE_HOME nor HOME is set");
    return true;
}

/* ---- Threads ---- */

static pthread_mutex_t grt_locks[GRT_LOCK_COUNT];
static pthread_cond_t grt_change;

static void grt_lock_all(void)
{
    for (size_t i = 0; i < GRT_LOCK_COUNT; i++) pthread_mutex_lock(&grt_locks[i]);
}

static void grt_unlock_all(void)
{
    for (size_t i = 0; i < GRT_LOCK_COUNT; i++) pthread_mutex_unlock(&grt_locks[i]);
}

static void grt_unlock_all_in_child(void)
{
    pthread_cond_init(&grt_change, NULL); /* its waiters were not copied */
    grt_unlock_all();
}

static void grt_create_locks(void)
{
    for (size_t i = 0; i < GRT_LOCK_COUNT; i++) pthread_mutex_init(&grt_locks[i], NULL);
    pthread_cond_init(&grt_change, NULL);
    pthread_atfork(grt_lock_all, grt_unlock_all, grt_unlock_all_in_child);
}

void grt_lock(grt_lock_id lock)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, grt_create_locks);
    pthread_mutex_lock(&grt_locks[lock]);
}

void grt_unlock(grt_lock_id lock)
{
    pthread_mutex_unlock(&grt_locks[lock]);
}

void grt_await_change(void)
{
    pthread_cond_wait(&grt_change, &grt_locks[GRT_LOCK_STATE]);
}

void grt_announce_change(void)
{
    pthread_cond_broadcast(&grt_change);
}

typedef struct grt_task {
    void (*work)(void *context);
    void *context;
} grt_task;

static void *grt_run_task(void *argument)
{
    const grt_task *task = argument;
    task->work(task->context);
    return NULL;
}

void grt_os_run_in_parallel(size_t count, void (*work)(void *context), void *context)
{
    enum { MAX_HELPERS = 255, STACK_SIZE = 32 << 20 /* compilers recurse deeply */ };
    pthread_t helpers[MAX_HELPERS];
    grt_task task = {work, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    /* The application's signal handlers must not run on our threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    size_t started = 0;
    while (started + 1 < count && started < MAX_HELPERS &&
           pthread_create(&helpers[started], &attributes, grt_run_task, &task) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);

    work(context);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

/* ---- Files ---- */

static grt_file_info grt_describe(const struct stat *file)
{
    grt_file_kind other = S_ISDIR(file->st_mode) ? GRT_FILE_FOLDER : GRT_FILE_OTHER;
    return (grt_file_info){
        .kind = S_ISREG(file->st_mode) ? GRT_FILE_REGULAR : other,
        .only_ours = file->st_uid == geteuid() && !(file->st_mode & (S_IWGRP | S_IWOTH)),
        .size = (uint64_t)file->st_size,
        .volume = file->st_dev,
        .number = file->st_ino,
        .modified_ns = grt_nanoseconds(file->st_mtim),
        .changed_ns = grt_nanoseconds(file->st_ctim),
    };
}

bool grt_os_stat(const char *path, grt_file_info *info)
{
    struct stat file;
    if (stat(path, &file) != 0) return grt_os_fail_errno();
    *info = grt_describe(&file);
    return true;
}

static bool grt_read_open_file(int fd, size_t limit, grt_buf *bytes, grt_file_info *info)
{
    struct stat file;
    if (fstat(fd, &file) != 0) return grt_os_fail_errno();
    if (!S_ISREG(file.st_mode))
        return grt_os_fail(S_ISDIR(file.st_mode) ? "it is a folder" : "it is not a regular file");
    if (info) *info = grt_describe(&file);

    size_t start = bytes->size, done = 0;
    size_t wanted = (uint64_t)file.st_size < limit ? (size_t)file.st_size : limit;
    char *to = grt_buf_extend(bytes, wanted);
    if (!to) return grt_os_fail("out of memory");
    ssize_t got = 0;
    while (done < wanted && (got = read(fd, to + done, wanted - done)) != 0) {
        if (got < 0 && errno != EINTR) break;
        if (got > 0) done += (size_t)got;
    }
    grt_buf_truncate(bytes, start + done);
    return got >= 0 || grt_os_fail_errno();
}

bool grt_os_read(const char *path, size_t limit, grt_buf *bytes, grt_file_info *info)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0) return grt_os_fail_errno();
    bool done = grt_read_open_file(fd, limit, bytes, info);
    close(fd);
    return done;
}

bool grt_os_write_new(const char *path, grt_span bytes, bool shared)
{
    /* Writing past this limit would not fail but raise SIGXFSZ, which ends the process. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes.size > limit.rlim_cur)
        return grt_os_fail(strerror(EFBIG));

    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, shared ? 0666 : 0600);
    if (fd < 0) return grt_os_fail_errno();
    bool written = true;
    while (written && bytes.size > 0) {
        ssize_t put = write(fd, bytes.data, bytes.size);
        if (put > 0)
            bytes = grt_span_between(bytes.data + put, grt_span_end(bytes));
        else if (put == 0 || errno != EINTR)
            written = grt_os_fail_errno();
    }
    if (close(fd) != 0 && written) written = grt_os_fail_errno();
    if (!written) unlink(path);
    return written;
}

bool grt_os_make_folders(const char *path, bool shared)
{
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s/", path) >= (int)sizeof partial)
        return grt_os_fail(strerror(ENAMETOOLONG));
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(partial, F_OK) != 0 && mkdir(partial, shared ? 0777 : 0700) != 0 &&
            errno != EEXIST)
            return grt_os_fail_errno();
        *slash = '/';
    }
    return true;
}

bool grt_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0 || grt_os_fail_errno();
}

bool grt_os_remove(const char *path)
{
    return unlink(path) == 0 || errno == ENOENT || grt_os_fail_errno();
}

bool grt_os_make_temporary_folder(const char *prefix, grt_buf *path)
{
    const char *parent = grt_os_getenv("TMPDIR");
    grt_buf_printf(path, "%s/%sXXXXXX", parent && *parent ? parent : "/tmp", prefix);
    if (!grt_memory_failed() && mkdtemp(path->data)) return true;
    bool made = grt_os_fail_errno();
    grt_buf_free(path);
    return made;
}

bool grt_os_remove_folder(const char *path)
{
    return rmdir(path) == 0 || grt_os_fail_errno();
}

void grt_os_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool grt_os_list(const char *folder, const char *prefix, grt_strings *names)
{
    DIR *listing = opendir(folder);
    if (!listing) return grt_os_fail_errno();
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (entry->d_name[0] != '.' && grt_starts_with(entry->d_name, prefix))
            grt_strings_add(names, entry->d_name);
    closedir(listing);
    return true;
}

bool grt_os_real_path(const char *path, grt_buf *real)
{
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return grt_os_fail_errno();
    grt_buf_set(real, resolved);
    return true;
}

void grt_os_absolute_path(const char *path, grt_buf *absolute)
{
    char current[PATH_MAX] = ".";
    if (path[0] != '/' && !getcwd(current, sizeof current)) memcpy(current, ".", 2);
    grt_path_join(absolute, grt_span_of(current), grt_span_of(path));
}

/* Unlike flock's, these locks are not inherited by a child of fork, which could outlive us. */
grt_lock_result grt_os_try_lock_file(const char *path, bool shared, grt_file_lock *lock)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, shared ? 0666 : 0600);
    if (fd < 0) {
        grt_os_fail_errno();
        return GRT_LOCK_IMPOSSIBLE;
    }
    grt_lock_result result = GRT_LOCK_BUSY;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct stat opened, named;
    if (fcntl(fd, F_SETLK, &whole) == 0) {
        /* The last holder may have removed the file after we opened it. */
        if (fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino) {
            *lock = (grt_file_lock){true, fd};
            return GRT_LOCK_TAKEN;
        }
    } else if (errno != EACCES && errno != EAGAIN) {
        grt_os_fail_errno();
        unlink(path);
        result = GRT_LOCK_IMPOSSIBLE;
    }
    close(fd);
    return result;
}

void grt_os_unlock_file(const char *path, grt_file_lock *lock)
{
    if (!lock->held) return;
    unlink(path);
    close((int)lock->handle);
    lock->held = false;
}

/* ---- Other programs ---- */

bool grt_os_is_program(const char *path)
{
    grt_file_info info;
    if (!grt_os_stat(path, &info)) return false;
    return (info.kind == GRT_FILE_REGULAR && access(path, X_OK) == 0) ||
           grt_os_fail("not a program");
}

bool grt_os_find_program(const char *name, grt_buf *path)
{
    const char *folders = grt_env("PATH");
    grt_span rest = grt_span_of(folders ? folders : "/usr/bin:/bin"), folder = {0};
    while (grt_span_split(&rest, ':', &folder)) {
        if (!grt_path_is_absolute(folder)) continue;
        grt_buf_truncate(path, 0);
        grt_path_join(path, folder, grt_span_of(name));
        if (grt_os_is_program(grt_buf_text(path))) return true;
    }
    grt_buf_free(path);
    return grt_os_fail("not in any folder of PATH");
}

/* What is preloaded, such as a sanitizer, is meant for the application. A setuid program's
 * environment is its caller's, and must not steer what runs. */
static void grt_child_environment(grt_strings *variables)
{
    grt_strings_add(variables, "LC_ALL=C");
    if (!grt_os_getenv("PATH")) grt_strings_add(variables, "PATH=/usr/bin:/bin");
    if (getuid() != geteuid() || getgid() != getegid()) return;
    for (char **variable = environ; variable && *variable; variable++)
        if (!grt_starts_with(*variable, "LC_ALL=") && !grt_starts_with(*variable, "LD_PRELOAD="))
            grt_strings_add(variables, *variable);
}

static char **grt_null_ended(const grt_strings *list)
{
    char **items = grt_calloc(list->count + 1, sizeof *items);
    if (items && list->count) memcpy(items, list->items, list->count * sizeof *items);
    return items;
}

/* Gives 0 or an errno. */
static int grt_start_program(const grt_strings *arguments, int output, pid_t *id)
{
    grt_strings variables = {0};
    grt_child_environment(&variables);
    char **argv = grt_null_ended(arguments), **envp = grt_null_ended(&variables);
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = argv && argv[0] && envp && !grt_memory_failed() ? 0 : ENOMEM;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && !error; fd++)
        error = posix_spawn_file_actions_adddup2(&actions, output, fd);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error) error = posix_spawn(id, argv[0], &actions, &attributes, argv, envp);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    free(argv);
    free(envp);
    grt_strings_free(&variables);
    return error;
}

bool grt_os_run(const grt_strings *arguments, grt_buf *output)
{
    int ends[2];
    pid_t id = 0;
    if (pipe2(ends, O_CLOEXEC) != 0) return grt_os_fail_errno();
    int error = grt_start_program(arguments, ends[1], &id);
    close(ends[1]);
    char chunk[1 << 14];
    for (ssize_t got = 0; !error && (got = read(ends[0], chunk, sizeof chunk)) != 0;) {
        if (got > 0) grt_buf_add(output, chunk, (size_t)got);
        if (got < 0 && errno != EINTR) break;
    }
    close(ends[0]);
    if (error) return grt_os_fail(strerror(error));

    /* If the application reaps the child first, the files that it made have to tell. */
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
    if (status == 0) return true;
    snprintf(grt_os_reason, sizeof grt_os_reason, "%s %d",
             WIFEXITED(status) ? "it exited with status" : "it was killed by signal",
             WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return false;
}

/* ---- Shared libraries ---- */

void *grt_os_load_library(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) grt_os_fail(dlerror());
    return library;
}

void *grt_os_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

bool grt_os_is_loadable(const char *path)
{
    ElfW(Ehdr) theirs = {0};
    grt_buf start = {0};
    bool read = grt_os_read(path, sizeof theirs, &start, NULL);
    if (start.size == sizeof theirs) memcpy(&theirs, start.data, sizeof theirs);
    grt_buf_free(&start);
    if (!read) return false;
    if (memcmp(theirs.e_ident, ELFMAG, SELFMAG) != 0 || theirs.e_type != ET_DYN)
        return grt_os_fail("not a shared library");

    Dl_info self;
    if (!dladdr(grt_locks, &self)) return true;
    const ElfW(Ehdr) *ours = self.dli_fbase;
    return (theirs.e_ident[EI_CLASS] == ours->e_ident[EI_CLASS] &&
            theirs.e_machine == ours->e_machine) ||
           grt_os_fail("built for another processor");
}

static int grt_add_loaded(struct dl_phdr_info *library, size_t size, void *paths)
{
    (void)size;
    if (library->dlpi_name && library->dlpi_name[0] == '/')
        grt_strings_add(paths, library->dlpi_name);
    return 0;
}

void grt_os_loaded_libraries(grt_strings *paths)
{
    dl_iterate_phdr(grt_add_loaded, paths);
}

void grt_os_application_folders(grt_strings *folders)
{
    char executable[PATH_MAX] = "";
    if (readlink("/proc/self/exe", executable, sizeof executable - 1) > 0)
        grt_strings_add_span(folders, grt_path_folder(executable));
    Dl_info self;
    if (dladdr(grt_locks, &self) && self.dli_fname && self.dli_fname[0] == '/')
        grt_strings_add_span(folders, grt_path_folder(self.dli_fname));
}

#ifdef __GLIBC__
/* The executable's run path and LD_LIBRARY_PATH. glibc lists its own folders after them, without
 * saying which is which, but its index comes before those. */
static void grt_add_run_path(grt_strings *folders)
{
    void *executable = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo sizes;
    if (!executable || dlinfo(executable, RTLD_DI_SERINFOSIZE, &sizes) != 0) return;
    Dl_serinfo *list = grt_calloc(1, sizes.dls_size + sizeof sizes);
    if (!list) return;
    *list = sizes;
    const Dl_serpath *paths = list->dls_serpath;
    if (dlinfo(executable, RTLD_DI_SERINFO, list) == 0)
        for (size_t i = 0; i < list->dls_cnt; i++)
            if (!grt_starts_with(paths[i].dls_name, "/lib") &&
                !grt_starts_with(paths[i].dls_name, "/usr/lib"))
                grt_strings_add(folders, paths[i].dls_name);
    free(list);
}
#endif

void grt_os_loader_folders(grt_strings *folders)
{
    const char *named = grt_env("LD_LIBRARY_PATH");
    grt_span rest = named ? grt_span_of(named) : (grt_span){0}, folder = {0};
    while (grt_span_split(&rest, ':', &folder))
        if (folder.size) grt_strings_add_span(folders, folder);
#ifdef __GLIBC__
    grt_add_run_path(folders);
#endif
}

void grt_os_indexed_libraries(const char *prefix, grt_strings *paths)
{
    /* Every version of this file's format holds each library's path as a C string. */
    grt_buf index = {0};
    grt_os_read("/etc/ld.so.cache", SIZE_MAX, &index, NULL);
    for (size_t at = 0; at < index.size; at += strlen(index.data + at) + 1) {
        const char *text = index.data + at;
        if (text[0] == '/' && grt_starts_with(grt_path_name(text), prefix))
            grt_strings_add(paths, text);
    }
    grt_buf_free(&index);
}
