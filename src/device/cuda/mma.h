// The warp matrix API, nvcuda::wmma. Fragments are laid out as on compute capability 8 and 9.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__
#define __CUDA_IMMA__ 1
#define __CUDA_SUBBYTE_IMMA__ 1
#define __CUDA_AMPERE_MMA__ 1

#include <cuda_bf16.h>
#include <gpurtc/ptx/convert.h>
#include <gpurtc/ptx/matrix.h>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

// `__packing` elements are stored in one `storage_element_type`, and PTX calls their type _Ptx.
template <class _Tp> struct helper_traits;
#define __GPURTC_ELEMENT(__t, __stored, __ptx_type, __count)       \
    template <> struct helper_traits<__t> {                        \
        typedef __t element_type;                                  \
        typedef __stored storage_element_type, fill_argument_type; \
        typedef __gpurtc::__ptx::__ptx_type _Ptx;                  \
        static constexpr int __packing = __count;                  \
    }
__GPURTC_ELEMENT(__half, __half, __f16_, 1);
__GPURTC_ELEMENT(__nv_bfloat16, __nv_bfloat16, __bf16_, 1);
__GPURTC_ELEMENT(precision::tf32, float, __tf32_, 1);
__GPURTC_ELEMENT(float, float, __f32_, 1);
__GPURTC_ELEMENT(double, double, __f64_, 1);
__GPURTC_ELEMENT(int, int, __s32_, 1);
__GPURTC_ELEMENT(signed char, signed char, __s8_, 1);
__GPURTC_ELEMENT(unsigned char, unsigned char, __u8_, 1);
__GPURTC_ELEMENT(experimental::precision::u4, unsigned, __u4_, 8);
__GPURTC_ELEMENT(experimental::precision::s4, int, __s4_, 8);
__GPURTC_ELEMENT(experimental::precision::b1, unsigned, __b1_, 32);

} // namespace wmma
} // namespace nvcuda

namespace __gpurtc {
namespace __wmma {
using namespace nvcuda::wmma;

template <class, class> struct __are_alike {
    static constexpr bool __value = false;
};
template <class _Tp> struct __are_alike<_Tp, _Tp> {
    static constexpr bool __value = true;
};

// A fragment is a list of tiles (see ptx/matrix.h). The rows of A's tiles are A's rows, and those
// of B's are B's columns. The operand with more of them is the tall one, and its rows are the rows
// of the accumulator's tiles.
template <class _Use, int _Rows, int _Columns, int _Inner, class _Tp> struct __layout {
    typedef helper_traits<_Tp> _Traits;
    typedef typename _Traits::storage_element_type _Stored;
    typedef __ptx::__factor<typename _Traits::_Ptx> _Factor;
    static_assert((_Rows * _Columns == 256 && _Rows % 8 == 0 && _Columns % 8 == 0) ||
                      (_Rows == 8 && _Columns == 8),
                  "wmma has no fragments of this shape");

    static constexpr bool __is_a = __are_alike<_Use, matrix_a>::__value,
                          __is_b = __are_alike<_Use, matrix_b>::__value;
    static constexpr bool __is_sum = !__is_a && !__is_b, __b_is_tall = _Columns > _Rows;
    static constexpr int __height = (__b_is_tall ? _Columns : _Rows) / 8,
                         __stack = __height > 1 ? 2 : 1;
    // How many stored elements a lane has of one tile, and how many tiles there are along K.
    static constexpr int __run = __is_sum ? 2 : _Factor::__count / _Traits::__packing;
    static constexpr int __depth = __is_sum ? 1 : _Inner / (4 * _Factor::__count);
    static constexpr int __distinct =
        __is_sum ? _Rows * _Columns / 32 : (__is_a ? _Rows : _Columns) / 8 * __depth * __run;
    // Halves come in sixteens, with repeats.
    static constexpr int __stored =
        !__is_sum && __are_alike<_Tp, __half>::__value ? 16 : __distinct;

    // Where an element is in a matrix whose rows are `__stride` apart, or else its columns.
    static __GPURTC_INLINE size_t __offset(int __i, bool __by_rows, unsigned __stride)
    {
        const int __tile = __i % __distinct / __run;
        const int __stacked = __is_sum ? __height : __is_b == __b_is_tall ? __stack : 1;
        const int __down = __is_sum
                               ? __tile % __height
                               : __tile % __stacked + __tile / (__stacked * __depth) * __stacked;
        const int __across = __is_sum ? __tile / __height : __tile / __stacked % __depth;
        const size_t __row = 8 * __down + __ptx::__tile_row();
        const size_t __column = (4 * __across + __ptx::__tile_column()) * __run + __i % __run;
        const bool __is_transposed = __is_sum ? __b_is_tall : __is_b;
        __stride /= _Traits::__packing;
        return __by_rows != __is_transposed ? __row * __stride + __column
                                            : __column * __stride + __row;
    }
};

} // namespace __wmma
} // namespace __gpurtc

namespace nvcuda {
namespace wmma {

template <class _Use, int _Rows, int _Columns, int _Inner, class _Tp, class _Order = void>
class __align__(8) fragment
{
public:
    typedef __gpurtc::__wmma::__layout<_Use, _Rows, _Columns, _Inner, _Tp> _Layout;
    typedef _Tp element_type;
    typedef typename _Layout::_Stored storage_element_type;
    enum { num_elements = _Layout::__stored * helper_traits<_Tp>::__packing };
    enum { num_storage_elements = _Layout::__stored };

    storage_element_type x[num_storage_elements];

    typedef typename _Layout::_Factor::_Word _Word;
    static constexpr size_t __word_count =
        sizeof(storage_element_type) * num_storage_elements / sizeof(_Word);
    typedef __gpurtc::__ptx::__list<_Word, __word_count> _Words;
    __GPURTC_INLINE _Words __words() const { return __gpurtc::__bit_cast<_Words>(x); }

    __GPURTC_INLINE void __load(const void *__from, unsigned __stride, bool __by_rows)
    {
        __syncwarp();
#pragma GCC unroll 16
        for (int __i = 0; __i < num_storage_elements; __i++)
            x[__i] =
                ((const storage_element_type *)__from)[_Layout::__offset(__i, __by_rows, __stride)];
        __syncwarp();
    }
};

#define __GPURTC_FRAGMENT(__use, ...) fragment<__use, _Rows, _Columns, _Inner, __VA_ARGS__>

// Elements of fewer than 8 bits are given by the low bits of the value.
template <class _Use, int _Rows, int _Columns, int _Inner, class _Tp, class _Order>
__GPURTC_INLINE void fill_fragment(__GPURTC_FRAGMENT(_Use, _Tp, _Order) & __to,
                                   const typename helper_traits<_Tp>::fill_argument_type &__value)
{
    typedef __gpurtc::__bits_of<typename helper_traits<_Tp>::fill_argument_type> _Bits;
    constexpr _Bits __mask =
        _Bits(~0ull >> (64 - 8 * sizeof(_Bits) / helper_traits<_Tp>::__packing));
    const _Bits __bits = (__gpurtc::__bit_cast<_Bits>(__value) & __mask) * (_Bits(~0ull) / __mask);
    for (auto &__element : __to.x)
        __element = __gpurtc::__bit_cast<typename helper_traits<_Tp>::storage_element_type>(__bits);
}

template <class _Use, int _Rows, int _Columns, int _Inner, class _Tp>
__GPURTC_INLINE void load_matrix_sync(__GPURTC_FRAGMENT(_Use, _Tp, row_major) & __to,
                                      const void *__from, unsigned __stride)
{
    __to.__load(__from, __stride, true);
}
template <class _Use, int _Rows, int _Columns, int _Inner, class _Tp>
__GPURTC_INLINE void load_matrix_sync(__GPURTC_FRAGMENT(_Use, _Tp, col_major) & __to,
                                      const void *__from, unsigned __stride)
{
    __to.__load(__from, __stride, false);
}
template <int _Rows, int _Columns, int _Inner, class _Tp>
__GPURTC_INLINE void load_matrix_sync(__GPURTC_FRAGMENT(accumulator, _Tp) & __to,
                                      const __gpurtc::__same_as<_Tp> *__from, unsigned __stride,
                                      layout_t __order)
{
    __to.__load(__from, __stride, __order == mem_row_major);
}

template <int _Rows, int _Columns, int _Inner, class _Tp>
__GPURTC_INLINE void store_matrix_sync(__gpurtc::__same_as<_Tp> *__to,
                                       const __GPURTC_FRAGMENT(accumulator, _Tp) & __from,
                                       unsigned __stride, layout_t __order)
{
    typedef typename __GPURTC_FRAGMENT(accumulator, _Tp)::_Layout _Layout;
    __syncwarp();
#pragma GCC unroll 8
    for (int __i = 0; __i < _Layout::__stored; __i++)
        __to[_Layout::__offset(__i, __order == mem_row_major, __stride)] = __from.x[__i];
    __syncwarp();
}

template <__gpurtc::__ptx::__suffix _Variant, class _OfD, class _OfA, class _OfB, class _OfC>
__GPURTC_INLINE void __multiply_fragments(_OfD &__d, const _OfA &__a, const _OfB &__b,
                                          const _OfC &__c)
{
    namespace __ptx = __gpurtc::__ptx;
    typedef typename _OfA::_Layout _Layout;
    typedef typename _Layout::_Traits::_Ptx _Ptx;
    const auto __of_a = __a.__words();
    const auto __of_b = __b.__words();
    const auto *__tall = _Layout::__b_is_tall ? __of_b.__items : __of_a.__items;
    const auto *__narrow = _Layout::__b_is_tall ? __of_a.__items : __of_b.__items;
    typename _Layout::_Factor::_Sum __sums[_OfD::num_elements] = {};
#pragma GCC unroll 2
    for (int __tile = 0; __tile < _OfD::num_elements / 2; __tile += _Layout::__stack)
        __ptx::__multiply_tiles<_Variant, _Ptx, _Ptx, _Layout::__stack, _Layout::__depth>(
            __tall + __tile % _Layout::__height * _Layout::__depth,
            __narrow + __tile / _Layout::__height * _Layout::__depth, __sums + 2 * __tile);
    const auto __words =
        __ptx::__add_sums<_Variant, typename _OfD::_Layout::_Traits::_Ptx,
                          typename _OfC::_Layout::_Traits::_Ptx, _OfD::__word_count>(
            __c.__words().__items, __sums);
    __builtin_memcpy((void *)__d.x, &__words, sizeof __words);
}

#define __GPURTC_PRODUCT(__name, ...)                                                   \
    template <int _Rows, int _Columns, int _Inner, class _To, class _Tp, class _OrderA, \
              class _OrderB, class _Term>                                               \
    __GPURTC_INLINE void __name(__GPURTC_FRAGMENT(accumulator, _To) & __d,              \
                                const __GPURTC_FRAGMENT(matrix_a, _Tp, _OrderA) & __a,  \
                                const __GPURTC_FRAGMENT(matrix_b, _Tp, _OrderB) & __b,  \
                                const __GPURTC_FRAGMENT(accumulator, _Term) & __c, __VA_ARGS__)

__GPURTC_PRODUCT(mma_sync, bool __saturates = false)
{
    if (__gpurtc::__wmma::__are_alike<_To, int>::__value && __saturates)
        __multiply_fragments<__gpurtc::__ptx::__satfinite_>(__d, __a, __b, __c);
    else
        __multiply_fragments<__gpurtc::__ptx::__none_>(__d, __a, __b, __c);
}

__GPURTC_PRODUCT(bmma_sync, experimental::bmmaBitOp __how = experimental::bmmaBitOpXOR,
                 experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC)
{
    if (__how == experimental::bmmaBitOpXOR)
        __multiply_fragments<__gpurtc::__ptx::__xor_>(__d, __a, __b, __c);
    else
        __multiply_fragments<__gpurtc::__ptx::__and_>(__d, __a, __b, __c);
}

__GPURTC_INLINE float __float_to_tf32(float __x)
{
    return __uint_as_float(
        __gpurtc::__ptx::__encode<__gpurtc::__ptx::__rna_>(__gpurtc::__ptx::__tensor32(), __x));
}

} // namespace wmma
} // namespace nvcuda

#endif
