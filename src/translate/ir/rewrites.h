/* The changes that the IR stage makes. Each adds edits to the module, and none depends on another.
 */
#ifndef GRT_IR_REWRITES_H
#define GRT_IR_REWRITES_H

#include "translate/ir/module.h"

/* Shifts, divisions and casts from floating point become calls of helpers: see helpers.h. */
void grt_ir_define_arithmetic(grt_ir_module *module, const grt_ir_function *function);

/* To NVIDIA a bool is a signed byte, which is true unless it is zero. */
void grt_ir_keep_bool_bytes(grt_ir_module *module, const grt_ir_function *function);

/* On AMD: drops clang's promise that an atomic operation never reaches the host's memory, from
 * those of system scope, or from all if `may_be_managed`. */
void grt_ir_allow_host_atomics(grt_ir_module *module, const grt_ir_function *function,
                               bool may_be_managed);

/* On AMD: keeps the optimiser from moving locked work out of the loop that waits for the lock. */
void grt_ir_keep_turns_in_loops(grt_ir_module *module);

/* On the CPU: keeps the lanes of a wave in step at each volatile access. */
void grt_ir_step_at_volatiles(grt_ir_module *module, const grt_ir_function *function);

/* With --warp-per-wave: sends the lanes that stand for no thread out of a kernel. */
void grt_ir_dismiss_spare_lanes(grt_ir_module *module, const grt_ir_function *kernel);
bool grt_ir_has_spare_lanes(const grt_ir_module *module);

/* Lets the host find and change each variable, and aligns dynamic shared memory. `unit` tells the
 * static variables of relocatable code from those of other sources; it is NULL for other code. */
void grt_ir_expose_variables(grt_ir_module *module, const char *unit);
bool grt_ir_has_managed_variable(const grt_ir_module *module);

#endif
