// The cooperative groups whose size is known only at run time.
#ifndef __GPURTC_GROUPS_H
#define __GPURTC_GROUPS_H

#include <gpurtc/integer.h>
#include <gpurtc/warp.h>

namespace __gpurtc {

__GPURTC_INLINE __u64 __volume(dim3 __size) { return __u64(__size.x) * __size.y * __size.z; }
__GPURTC_INLINE __u64 __flatten(dim3 __at, dim3 __size)
{
    return (__u64(__at.z) * __size.y + __at.y) * __size.x + __at.x;
}
__GPURTC_INLINE unsigned __rank_in_block() { return __flatten(threadIdx, blockDim); }

__GPURTC_INLINE unsigned __lanes_below() { return (1u << __warp_lane()) - 1; }

// The aligned run of `__count` lanes, a power of two, that holds this thread.
__GPURTC_INLINE unsigned __lanes_of_tile(unsigned __count)
{
    return ~0u >> (32 - __count) << (__warp_lane() & -__count);
}

} // namespace __gpurtc

namespace cooperative_groups {

// Any group can be passed as a thread_group, so it holds the state of them all.
class thread_group {
public:
    enum __kind { __is_grid, __is_block, __is_lanes };
    __kind __what;
    unsigned __lanes; // of the warp
    unsigned __index_in_parent, __count_in_parent;

    __GPURTC_INLINE explicit thread_group(__kind __which, unsigned __mask = 0, unsigned __index = 0,
                                          unsigned __count = 1)
        : __what(__which), __lanes(__mask), __index_in_parent(__index), __count_in_parent(__count)
    {}

    __GPURTC_INLINE unsigned long long size() const { return num_threads(); }
    __GPURTC_INLINE unsigned long long num_threads() const;
    __GPURTC_INLINE unsigned long long thread_rank() const;
    __GPURTC_INLINE void sync() const;
};

// A group that reaches a barrier only when it waits is as correct as one that arrives earlier.
#define __GPURTC_SPLIT_BARRIER                                          \
    struct arrival_token {};                                            \
    __GPURTC_INLINE arrival_token barrier_arrive() const { return {}; } \
    __GPURTC_INLINE void barrier_wait(arrival_token &&) const { sync(); }

class thread_block : public thread_group {
public:
    __GPURTC_INLINE thread_block() : thread_group(__is_block) {}

    static __GPURTC_INLINE void sync() { __syncthreads(); }
    static __GPURTC_INLINE unsigned size() { return num_threads(); }
    static __GPURTC_INLINE unsigned num_threads() { return __gpurtc::__volume(blockDim); }
    static __GPURTC_INLINE unsigned thread_rank() { return __gpurtc::__rank_in_block(); }
    static __GPURTC_INLINE dim3 group_index() { return blockIdx; }
    static __GPURTC_INLINE dim3 thread_index() { return threadIdx; }
    static __GPURTC_INLINE dim3 group_dim() { return blockDim; }
    static __GPURTC_INLINE dim3 dim_threads() { return blockDim; }
    __GPURTC_SPLIT_BARRIER
};

class grid_group : public thread_group {
public:
    __GPURTC_INLINE grid_group() : thread_group(__is_grid) {}

    static __GPURTC_INLINE bool is_valid() { return __gpurtc::__grid_is_cooperative(); }
    static __GPURTC_INLINE void sync()
    {
        if (!is_valid()) __trap();
        __gpurtc::__grid_barrier();
    }
    static __GPURTC_INLINE unsigned long long num_blocks() { return __gpurtc::__volume(gridDim); }
    static __GPURTC_INLINE unsigned long long block_rank()
    {
        return __gpurtc::__flatten(blockIdx, gridDim);
    }
    static __GPURTC_INLINE unsigned long long size() { return num_threads(); }
    static __GPURTC_INLINE unsigned long long num_threads()
    {
        return num_blocks() * thread_block::size();
    }
    static __GPURTC_INLINE unsigned long long thread_rank()
    {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static __GPURTC_INLINE dim3 group_dim() { return gridDim; }
    static __GPURTC_INLINE dim3 dim_blocks() { return gridDim; }
    static __GPURTC_INLINE dim3 block_index() { return blockIdx; }
    static __GPURTC_INLINE dim3 dim_threads()
    {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static __GPURTC_INLINE dim3 thread_index()
    {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
    __GPURTC_SPLIT_BARRIER
};

// What a tile and a coalesced group share. `_Group::__by_rank` turns a mask of lanes into one of
// ranks.
template <class _Group> class __lane_group : public thread_group {
    __GPURTC_INLINE unsigned __ranks(unsigned __mask) const
    {
        return static_cast<const _Group *>(this)->__by_rank(__mask);
    }

public:
    __GPURTC_INLINE __lane_group(unsigned __mask, unsigned __index, unsigned __count)
        : thread_group(__is_lanes, __mask, __index, __count)
    {}

    __GPURTC_INLINE unsigned meta_group_rank() const { return __index_in_parent; }
    __GPURTC_INLINE unsigned meta_group_size() const { return __count_in_parent; }
    __GPURTC_INLINE void sync() const { __gpurtc::__wave_barrier(__gpurtc::__in_wave(__lanes)); }
    __GPURTC_INLINE int any(int __yes) const { return __gpurtc::__vote(__lanes, __yes) != 0; }
    __GPURTC_INLINE int all(int __yes) const { return !any(!__yes); }
    __GPURTC_INLINE unsigned ballot(int __yes) const
    {
        return __ranks(__gpurtc::__vote(__lanes, __yes));
    }
    template <class _Key> __GPURTC_INLINE unsigned match_any(_Key __key) const
    {
        return __ranks(__match_any_sync(__lanes, __key));
    }
    template <class _Key> __GPURTC_INLINE unsigned match_all(_Key __key, int &__same) const
    {
        return __ranks(__match_all_sync(__lanes, __key, &__same));
    }
};

// Any set of lanes of one warp.
class coalesced_group : public __lane_group<coalesced_group> {
    // A rank outside the group reads this thread's own value.
    template <class _Tp> __GPURTC_INLINE _Tp __read_rank(_Tp __value, unsigned __rank) const
    {
        const unsigned __lane = __rank < size() ? __lane_of(__rank) : __gpurtc::__warp_lane();
        return __gpurtc::__shuffle(__lanes, __value, __lane);
    }

public:
    __GPURTC_INLINE explicit coalesced_group(unsigned __mask, unsigned __index = 0,
                                             unsigned __count = 1)
        : __lane_group(__mask, __index, __count)
    {}

    __GPURTC_INLINE unsigned size() const { return __popc(__lanes); }
    __GPURTC_INLINE unsigned num_threads() const { return size(); }
    __GPURTC_INLINE unsigned thread_rank() const
    {
        return __popc(__lanes & __gpurtc::__lanes_below());
    }

    template <class _Tp> __GPURTC_INLINE _Tp shfl(_Tp __value, unsigned __rank) const
    {
        return __read_rank(__value, __rank % size());
    }
    template <class _Tp> __GPURTC_INLINE _Tp shfl_up(_Tp __value, unsigned __delta) const
    {
        return __read_rank(__value, thread_rank() - __delta);
    }
    template <class _Tp> __GPURTC_INLINE _Tp shfl_down(_Tp __value, unsigned __delta) const
    {
        return __read_rank(__value, thread_rank() + __delta);
    }

    __GPURTC_INLINE unsigned __lane_of(unsigned __rank) const
    {
        return __lanes == ~0u ? __rank : __fns(__lanes, 0, __rank + 1);
    }
    __GPURTC_INLINE unsigned __by_rank(unsigned __mask) const
    {
        if (__lanes == ~0u) return __mask;
        unsigned __packed = 0;
        for (unsigned __left = __lanes, __bit = 1; __left != 0; __left &= __left - 1, __bit *= 2)
            if (__mask & __left & -__left) __packed |= __bit;
        return __packed;
    }
};

__GPURTC_INLINE unsigned long long thread_group::num_threads() const
{
    return __what == __is_lanes   ? coalesced_group(__lanes).size()
           : __what == __is_block ? thread_block::size()
                                  : grid_group::size();
}

__GPURTC_INLINE unsigned long long thread_group::thread_rank() const
{
    return __what == __is_lanes   ? coalesced_group(__lanes).thread_rank()
           : __what == __is_block ? thread_block::thread_rank()
                                  : grid_group::thread_rank();
}

__GPURTC_INLINE void thread_group::sync() const
{
    if (__what == __is_lanes) coalesced_group(__lanes).sync();
    if (__what == __is_block) thread_block::sync();
    if (__what == __is_grid) grid_group::sync();
}

__GPURTC_INLINE grid_group this_grid() { return {}; }
__GPURTC_INLINE thread_block this_thread_block() { return {}; }
__GPURTC_INLINE coalesced_group coalesced_threads()
{
    return coalesced_group(__gpurtc::__in_warp(__gpurtc::__wave_active()));
}

// ---- Partitions ----

// The threads of consecutive ranks, `__size` at a time; that is a power of two, up to 32.
__GPURTC_INLINE coalesced_group tiled_partition(const coalesced_group &__parent, unsigned __size)
{
    const unsigned __index = __parent.thread_rank() / __size;
    unsigned __lanes = 0;
    for (unsigned __left = __parent.__lanes, __rank = 0; __left != 0;
         __left &= __left - 1, __rank++)
        if (__rank / __size == __index) __lanes |= __left & -__left;
    return coalesced_group(__lanes, __index, (__parent.size() + __size - 1) / __size);
}

__GPURTC_INLINE thread_group tiled_partition(const thread_group &__parent, unsigned __size)
{
    if (__size == 0 || __size > 32 || (__size & (__size - 1)) != 0) __trap();
    if (__parent.__what == thread_group::__is_lanes)
        return tiled_partition(coalesced_group(__parent.__lanes), __size);
    const unsigned __warp_start = thread_block::thread_rank() & -32u;
    const unsigned __present = __gpurtc::__smaller(thread_block::size() - __warp_start, 32u);
    return coalesced_group(__gpurtc::__lanes_of_tile(__size) & ~0u >> (32 - __present));
}

template <class _Group, class _Label>
__GPURTC_INLINE coalesced_group labeled_partition(const __lane_group<_Group> &__parent,
                                                  _Label __label)
{
    const unsigned __lanes = __match_any_sync(__parent.__lanes, __label),
                   __first = __lanes & -__lanes;
    const unsigned __leaders =
        __gpurtc::__vote(__parent.__lanes, __first >> __gpurtc::__warp_lane() & 1);
    return coalesced_group(__lanes, __popc(__leaders & (__first - 1)), __popc(__leaders));
}

template <class _Group>
__GPURTC_INLINE coalesced_group binary_partition(const __lane_group<_Group> &__parent, bool __side)
{
    const unsigned __chosen = __gpurtc::__vote(__parent.__lanes, __side);
    if (__chosen == 0 || __chosen == __parent.__lanes) return coalesced_group(__parent.__lanes);
    return coalesced_group(__side ? __chosen : __parent.__lanes & ~__chosen, __side, 2);
}

} // namespace cooperative_groups

#endif
