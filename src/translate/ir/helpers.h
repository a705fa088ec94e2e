/* Functions that do what NVIDIA does where LLVM leaves an instruction's result open. They are
 * always inlined, and their checks vanish wherever the optimiser can see that none is needed. */
#ifndef GRT_IR_HELPERS_H
#define GRT_IR_HELPERS_H

#include "translate/ir/module.h"

typedef enum grt_ir_family { GRT_IR_SHIFT, GRT_IR_DIVISION, GRT_IR_CAST } grt_ir_family;

typedef struct grt_ir_operation {
    grt_ir_family family;
    const char *opcode;
    grt_ir_type from, to; /* the same, but for a cast */
} grt_ir_operation;

/* Adds the helper to the module, unless it is there, and appends its name. */
void grt_ir_use_helper(grt_ir_module *module, const grt_ir_operation *operation, grt_buf *name);

#endif
