/* How a value differs among the threads of a wave. What cannot be traced to a thread's index counts
 * as the same in all, so that a warning needs a reason. Blocks are taken to be whole warps wide. */
#ifndef GRT_IR_SPREAD_H
#define GRT_IR_SPREAD_H

#include "translate/ir/flow.h"

enum { GRT_WARP_LANES = 32, GRT_WIDEST_WAVE = 64 };

typedef struct grt_spread {
    uint8_t run; /* it is the same for runs of so many threads: a power of two, up to a wave */
    uint8_t
        period; /* if it counts those runs: after how many threads it starts again, up to a wave */

    /* If it holds for only one thread in so many; negated, if it fails for only that one. */
    int8_t rarity;
} grt_spread;

typedef struct grt_spreads {
    grt_flow *flow;

    /* For each instruction: the answer, with a run of 0 if there is none yet, and whether it is
     * being worked out. */
    grt_spread *known;
    bool *is_open;
} grt_spreads;

grt_spread grt_spread_of(grt_spreads *spreads, const grt_ir_function *function, grt_span value);

/* Of what decides where a block goes next. */
grt_spread grt_spread_of_branch(grt_spreads *spreads, const grt_block *block);

/* The stores that a load of a local variable may see, or the first few of many. */
typedef struct grt_stores {
    const grt_ir_instruction *items[8];
    size_t count;
} grt_stores;

grt_stores grt_find_stores(grt_flow *flow, const grt_ir_instruction *load,
                           const grt_ir_instruction *local);

#endif
