/* What the tests share. Each test runs in an empty folder of its own, with a cache in it and with
 * no GPURTC_* variables but those that choose a GPU. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <gpurtc/gpurtc.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* ---- Tests ---- */

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_setup_teardown(name, enter_sandbox, leave_sandbox)

/* A test on one compiler, which this_compiler() gives, and the same on each of several. */
#define CASE_ON(name, id)                                                                 \
    {                                                                                     \
#name " on " #id, name, enter_sandbox, leave_sandbox, (void *)&real_compilers[id] \
    }
#define CASE_ON_BOTH_VENDORS(name) CASE_ON(name, NVRTC_13), CASE_ON(name, HIPRTC_7)
#define CASE_ON_ALL(name)                                                      \
    CASE_ON(name, NVRTC_11), CASE_ON(name, NVRTC_12), CASE_ON(name, HIPRTC_5), \
        CASE_ON(name, HIPRTC_6), CASE_ON_BOTH_VENDORS(name)

#define RUN_TESTS(...)                                                            \
    int main(void)                                                                \
    {                                                                             \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                          \
        if (getenv("TEST_FILTER")) cmocka_set_test_filter(getenv("TEST_FILTER")); \
        return cmocka_run_group_tests(tests, NULL, NULL);                         \
    }

int enter_sandbox(void **state);
int leave_sandbox(void **state);

/* Skips the test, and notes why. Under GPURTC_TEST_STRICT, only a missing GPU may do that. */
_Noreturn void skip_without(const char *what);
_Noreturn void skip_without_gpu(const char *why);

#define assert_ok(call) expect_status(call, GPURTC_OK, "", __FILE__, __LINE__)
#define assert_fails(call, status, words) expect_status(call, status, words, __FILE__, __LINE__)
#define assert_has(text, words) expect_text(text, words, true, __FILE__, __LINE__)
#define assert_lacks(text, words) expect_text(text, words, false, __FILE__, __LINE__)
void expect_status(gpurtc_status got, gpurtc_status wanted, const char *words, const char *file,
                   int line);
void expect_text(const char *text, const char *words, bool present, const char *file, int line);

/* ---- Files and commands. What these return lives until the test ends. ---- */

__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);
void write_bytes(const char *path, const void *data, size_t size); /* makes its folders */
void write_text(const char *path, const char *text);
const char *read_bytes(const char *path, size_t *size);

/* A path under tests/, and one under the build's tests/. */
const char *source_path(const char *name);
const char *built_path(const char *name);

/* Runs a shell command, in which $gpurtc is the command. Gives the exit status. */
__attribute__((format(printf, 1, 2))) int shell(const char *format, ...);
const char *shell_output(void); /* of the last one: both streams */
size_t count_in(const char *text, const char *words);

/* How many of the library's log messages, since the test began, start with `prefix`. */
size_t logged(const char *prefix);

/* ---- The vendors' real compilers ---- */

typedef enum compiler_id {
    NVRTC_11,
    NVRTC_12,
    NVRTC_13,
    HIPRTC_5,
    HIPRTC_5_7,
    HIPRTC_6,
    HIPRTC_7,
    HIPRTC_BROKEN_A,
    HIPRTC_BROKEN_B
} compiler_id;

typedef struct real_compiler {
    const char *folder; /* as scripts/install-compilers.sh names it */
    const char *backend, *version, *target, *variable;
} real_compiler;

extern const real_compiler real_compilers[];

/* A path in the folder where the compilers and the emulator are installed. */
const char *installed_path(const char *name);

/* The installed one, or else the machine's own if it has that major version; or skips the test. */
const char *library_of(const real_compiler *compiler);

/* These two also point the backend's variable at it. */
void use_compiler(compiler_id id);
const real_compiler *this_compiler(void);

/* For this_compiler()'s usual target, or for `target`. Released when the test ends. */
gpurtc_compiler *open_compiler(const char *target);

/* Options end with NULL. A program is released when the test ends. */
#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
gpurtc_compile_desc describe(const char *source, const char *const *options);
gpurtc_status compile_desc(gpurtc_compiler *compiler, const gpurtc_compile_desc *desc);
gpurtc_status compile(const char *source, const char *const *options);
gpurtc_program *last_program(void);
const char *last_log(void);
gpurtc_origin last_origin(void);
const void *last_code(gpurtc_code_kind kind, size_t *size);

extern const char saxpy_source[];

#endif
