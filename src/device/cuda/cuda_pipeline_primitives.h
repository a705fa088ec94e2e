// Asynchronous copies from global to shared memory. Here each copy is complete when it returns.
#ifndef __GPURTC_PIPELINE_PRIMITIVES_H
#define __GPURTC_PIPELINE_PRIMITIVES_H

// The last `__zeros` bytes are not read, but set to zero. Both pointers are aligned to `__bytes`.
__GPURTC_INLINE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __bytes,
                                             size_t __zeros = 0)
{
    memcpy(__builtin_assume_aligned(__to, 4), __builtin_assume_aligned(__from, 4),
           __bytes - __zeros);
    memset((char *)__to + __bytes - __zeros, 0, __zeros);
}

__GPURTC_INLINE void __pipeline_commit() {}
__GPURTC_INLINE void __pipeline_wait_prior(size_t) {}

#endif
