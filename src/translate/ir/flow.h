/* Where control and calls can go in a module, and what each function may do that other threads see.
 */
#ifndef GRT_IR_FLOW_H
#define GRT_IR_FLOW_H

#include "translate/ir/module.h"

enum {
    GRT_DOES_BARRIER = 1, /* waits for the block */
    GRT_DOES_MEETING = 2, /* a shuffle, a vote or __syncwarp */
    GRT_DOES_READ = 4,    /* a volatile or an atomic load */
    GRT_DOES_LOCK = 8,    /* an atomic change that does nothing when it is repeated */
    GRT_DOES_COUNT = 16,  /* any other atomic change, unless its operand is zero */
    GRT_DOES_WRITE = 32   /* either, or a volatile store */
};

typedef struct grt_block grt_block;
typedef GRT_ARRAY(grt_block *) grt_blocks;

struct grt_block {
    const grt_ir_function *function;
    const grt_ir_instruction *first, *last; /* `last` ends it */
    grt_blocks next, previous;              /* for a branch, `next` has the true side first */
};

/* What is known of one instruction. */
typedef struct grt_flow_step {
    grt_block *block;
    const grt_ir_function *callee;
    const grt_ir_instruction *store; /* for a local variable: one of its stores, */
    size_t store_count;              /* and how many it has */
    bool is_passed_on;               /* and whether a call is given its address */
} grt_flow_step;

typedef struct grt_routine {
    GRT_ARRAY(const grt_ir_instruction *) callers;
    grt_block *blocks; /* in the order of the source */
    size_t block_count;
    unsigned effects;
    bool is_reached; /* from a kernel */
} grt_routine;

typedef struct grt_flow {
    const grt_ir_module *module;
    grt_flow_step *steps;
    grt_routine *routines;
    grt_block *blocks;
    size_t block_count;
    size_t fuel; /* the work that searches may yet do, which keeps them linear */
} grt_flow;

/* Free it whatever happens; it is whole unless memory ran out. */
void grt_flow_build(const grt_ir_module *module, grt_flow *flow);
void grt_flow_free(grt_flow *flow);

/* False if there is no fuel left, when a search is to give up. */
bool grt_flow_spend(grt_flow *flow, size_t work);

static inline grt_flow_step *grt_step_of(const grt_flow *flow,
                                         const grt_ir_instruction *instruction)
{
    return &flow->steps[instruction - flow->module->instructions.items];
}

static inline grt_routine *grt_routine_of(const grt_flow *flow, const grt_ir_function *function)
{
    return &flow->routines[function - flow->module->functions.items];
}

/* As against those of AMD's libraries and of our own headers. */
static inline bool grt_is_users_function(const grt_ir_function *function)
{
    return !function->is_vendors && !grt_span_find(function->name, "8__gpurtc");
}

/* Counts within its function. */
static inline size_t grt_block_number(const grt_flow *flow, const grt_block *block)
{
    return (size_t)(block - grt_routine_of(flow, block->function)->blocks);
}

/* GRT_DOES_*, with all that a call may lead to. */
unsigned grt_effects_of(const grt_flow *flow, const grt_ir_instruction *instruction);

/* The value of a call's argument; empty past the last. */
grt_span grt_argument_of(const grt_flow *flow, const grt_ir_instruction *call, size_t index);

/* The alloca that a pointer is, as a whole; NULL if it is any other pointer. */
const grt_ir_instruction *grt_local_at(const grt_ir_function *function, grt_span pointer);

/* Follows a value back through local variables that are set once. */
grt_span grt_origin_of(const grt_flow *flow, const grt_ir_function *function, grt_span value);

/* Marks, by number, the blocks that `start` leads to or, going back, that lead to it. It crosses
 * only the edges that `allows`. Free the marks; they are NULL if fuel or memory has run out. */
typedef bool grt_edge_test(void *context, const grt_block *from, const grt_block *to);
bool *grt_flow_reach(grt_flow *flow, const grt_block *start, bool goes_back, grt_edge_test *allows,
                     void *context);

#endif
