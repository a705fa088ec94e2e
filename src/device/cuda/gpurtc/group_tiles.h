// Tiles: the cooperative groups whose size is a template argument.
#ifndef __GPURTC_GROUP_TILES_H
#define __GPURTC_GROUP_TILES_H

#include <gpurtc/groups.h>

namespace cooperative_groups {

// A tile within one warp.
template <unsigned _Size, bool _SpansWarps = (_Size > 32)>
class __tile : public __lane_group<__tile<_Size>> {
public:
    template <class _Parent>
    __GPURTC_INLINE __tile(const _Parent &, unsigned __index, unsigned __count)
        : __lane_group<__tile>(__gpurtc::__lanes_of_tile(_Size), __index, __count)
    {}

    static __GPURTC_INLINE constexpr unsigned size() { return _Size; }
    static __GPURTC_INLINE constexpr unsigned num_threads() { return _Size; }
    static __GPURTC_INLINE unsigned thread_rank() { return __gpurtc::__warp_lane() % _Size; }

#define __GPURTC_TILE_SHUFFLE(__name, __shuffle)                                           \
    template <class _Tp> __GPURTC_INLINE _Tp __name(_Tp __value, unsigned __operand) const \
    {                                                                                      \
        return __gpurtc::__shuffle(this->__lanes, __value, __operand, _Size);              \
    }
    __GPURTC_TILE_SHUFFLE(shfl, __shuffle)
    __GPURTC_TILE_SHUFFLE(shfl_up, __shuffle_up)
    __GPURTC_TILE_SHUFFLE(shfl_down, __shuffle_down)
    __GPURTC_TILE_SHUFFLE(shfl_xor, __shuffle_xor)

    __GPURTC_INLINE unsigned __by_rank(unsigned __mask) const
    {
        return __mask >> (__gpurtc::__warp_lane() & -_Size);
    }
};

// A tile of several warps. The hardware has no barrier for part of a block, so its threads meet at
// a counter in shared memory, and pass values through one slot for each warp.
template <unsigned _Size> class __tile<_Size, true> {
    unsigned __index_in_parent, __count_in_parent;

    static __GPURTC_INLINE unsigned *__arrivals()
    {
        __shared__ unsigned __counters[1024 / _Size];
        return &__counters[__gpurtc::__rank_in_block() / _Size];
    }

public:
    template <class _Parent>
    __GPURTC_INLINE __tile(const _Parent &__parent, unsigned __index, unsigned __count)
        : __index_in_parent(__index), __count_in_parent(__count)
    {
        __parent.sync();
        *__arrivals() = 0;
        __parent.sync();
    }

    static __GPURTC_INLINE constexpr unsigned size() { return _Size; }
    static __GPURTC_INLINE constexpr unsigned num_threads() { return _Size; }
    static __GPURTC_INLINE unsigned thread_rank() { return __gpurtc::__rank_in_block() % _Size; }
    __GPURTC_INLINE unsigned meta_group_rank() const { return __index_in_parent; }
    __GPURTC_INLINE unsigned meta_group_size() const { return __count_in_parent; }

    __GPURTC_INLINE void sync() const
    {
        using namespace __gpurtc;
        __threadfence_block();
        const unsigned __round_start = __fetch_add<__block_scope>(__arrivals(), 1u) & -_Size;
        while (__load<__block_scope>(__arrivals()) - __round_start < _Size) __sleep(32);
        __threadfence_block();
    }

    // Each warp offers the value of its lane `__lane`; returns that of the tile's warp `__warp`.
    template <class _Tp>
    __GPURTC_INLINE _Tp __read_warp(_Tp __value, unsigned __lane, unsigned __warp) const
    {
        __shared__ unsigned __slots[32][(sizeof(_Tp) + 3) / 4];
        const unsigned __rank = __gpurtc::__rank_in_block();
        sync();
        if (__rank % 32 == __lane) memcpy(__slots[__rank / 32], &__value, sizeof(_Tp));
        sync();
        memcpy(&__value, __slots[(__rank & -_Size) / 32 + __warp], sizeof(_Tp));
        return __value;
    }

    template <class _Tp> __GPURTC_INLINE _Tp shfl(_Tp __value, unsigned __rank) const
    {
        return __read_warp(__value, __rank % 32, __rank % _Size / 32);
    }
    __GPURTC_INLINE int any(int __yes) const
    {
        using __gpurtc::__vote;
        const unsigned __warp = thread_rank() % (_Size / 32);
        return __vote(~0u, __read_warp(__vote(~0u, __yes), 0, __warp)) != 0;
    }
    __GPURTC_INLINE int all(int __yes) const { return !any(!__yes); }
};

// A tile that names its parent converts to one that does not.
template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size> class thread_block_tile<_Size, void> : public __tile<_Size> {
    static_assert(_Size > 0 && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                  "the size of a tile must be a power of two, up to 1024");

public:
    template <class _Parent>
    __GPURTC_INLINE thread_block_tile(const _Parent &__parent, unsigned __index, unsigned __count)
        : __tile<_Size>(__parent, __index, __count)
    {}
};

template <unsigned _Size, class _Parent> class thread_block_tile : public thread_block_tile<_Size> {
public:
    __GPURTC_INLINE explicit thread_block_tile(const _Parent &__parent)
        : thread_block_tile<_Size>(__parent, __parent.thread_rank() / _Size,
                                   (__parent.size() + _Size - 1) / _Size)
    {}
};

template <unsigned _Size, class _Parent>
__GPURTC_INLINE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent)
{
    return thread_block_tile<_Size, _Parent>(__parent);
}

__GPURTC_INLINE thread_block_tile<1> this_thread()
{
    return tiled_partition<1>(this_thread_block());
}

// Older NVIDIA GPUs need this space for large tiles. Here they bring their own.
template <unsigned _MostThreads = 1024> struct block_tile_memory {};
template <unsigned _MostThreads>
__GPURTC_INLINE thread_block this_thread_block(block_tile_memory<_MostThreads> &)
{
    return {};
}

} // namespace cooperative_groups

#endif
