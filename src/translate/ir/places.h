/* Where an instruction is in the source, from the module's line tables. */
#ifndef GRT_IR_PLACES_H
#define GRT_IR_PLACES_H

#include "translate/ir/module.h"

/* Appends FILE:LINE:COLUMN; false if the instruction has no place. */
bool grt_ir_add_place(const grt_ir_module *module, const grt_ir_instruction *instruction,
                      grt_buf *out);

#endif
