/* Binding a prototype table to a library.
 *
 * A table is a macro that calls X(slot, exported name, feature, result, (parameters)) for each
 * function. Feature 0 means required; any other is the GPURTC_CAN_* bit that needs the function. */
#ifndef GRT_BIND_H
#define GRT_BIND_H

#include "common/base.h"

typedef struct grt_binding {
    const char *symbol;
    uint64_t feature;
} grt_binding;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */
#define GRT_SLOT(slot, symbol, feature, result, parameters) result(*slot) parameters;
#define GRT_BINDING(slot, symbol, feature, result, parameters) {#symbol, feature},

/* Loads the library and fills `slots`, a struct made by GRT_SLOT from the same table as `bindings`.
 * *features, which may be NULL, gets those whose functions are all there. */
gpurtc_status grt_bind(const char *path, const grt_binding *bindings, size_t count, void *slots,
                       uint64_t *features);

#endif
