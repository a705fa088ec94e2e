// Loads and stores with cache hints, and address spaces.
#ifndef __GPURTC_MEMORY_H
#define __GPURTC_MEMORY_H

#include <gpurtc/cache_hints.h>
#include <gpurtc/vectors.h>

#define __GPURTC_SIGNED_AND_UNSIGNED(__stem) \
    __GPURTC_CACHE_HINTS(signed __stem)      \
    __GPURTC_CACHE_HINTS(unsigned __stem)
#define __GPURTC_VECTOR_PAIR(__name) __GPURTC_CACHE_HINTS(__name) __GPURTC_CACHE_HINTS(u##__name)

__GPURTC_CACHE_HINTS(char)
__GPURTC_SIGNED_AND_UNSIGNED(char)
__GPURTC_SIGNED_AND_UNSIGNED(short)
__GPURTC_SIGNED_AND_UNSIGNED(int)
__GPURTC_SIGNED_AND_UNSIGNED(long)
__GPURTC_SIGNED_AND_UNSIGNED(long long)
__GPURTC_VECTOR_PAIR(char2)
__GPURTC_VECTOR_PAIR(char4)
__GPURTC_VECTOR_PAIR(short2)
__GPURTC_VECTOR_PAIR(short4)
__GPURTC_VECTOR_PAIR(int2)
__GPURTC_VECTOR_PAIR(int4)
__GPURTC_VECTOR_PAIR(longlong2)
__GPURTC_CACHE_HINTS(float)
__GPURTC_CACHE_HINTS(float2)
__GPURTC_CACHE_HINTS(float4)
__GPURTC_CACHE_HINTS(double)
__GPURTC_CACHE_HINTS(double2)

__GPURTC_BUILT_IN unsigned __isShared(const void *__p) { return __gpurtc::__in_shared(__p); }
__GPURTC_BUILT_IN unsigned __isLocal(const void *__p) { return __gpurtc::__in_local(__p); }
__GPURTC_BUILT_IN unsigned __isGlobal(const void *__p)
{
    return !__isShared(__p) && !__isLocal(__p);
}
__GPURTC_REFUSED("__isConstant is not supported: constants are in global memory on this backend")
unsigned __isConstant(const void *);
__GPURTC_REFUSED("__isGridConstant is not supported on this backend")
unsigned __isGridConstant(const void *);

#define __GPURTC_ADDRESS_SPACE(__space, __to_address, __to_pointer)       \
    __GPURTC_BUILT_IN size_t __cvta_generic_to_##__space(const void *__p) \
    {                                                                     \
        return __to_address(__p);                                         \
    }                                                                     \
    __GPURTC_BUILT_IN void *__cvta_##__space##_to_generic(size_t __a) { return __to_pointer(__a); }
__GPURTC_ADDRESS_SPACE(shared, __gpurtc::__shared_address, __gpurtc::__shared_pointer)
__GPURTC_ADDRESS_SPACE(local, __gpurtc::__local_address, __gpurtc::__local_pointer)
__GPURTC_ADDRESS_SPACE(global, (size_t), (void *))
__GPURTC_ADDRESS_SPACE(constant, (size_t), (void *))
__GPURTC_ADDRESS_SPACE(grid_constant, (size_t), (void *))

// An access property only steers NVIDIA's second-level cache.
__GPURTC_BUILT_IN void *__nv_associate_access_property(const void *__p, unsigned long long)
{
    return const_cast<void *>(__p);
}
__GPURTC_REFUSED("__nv_aligned_device_malloc is not supported on this backend")
void *__nv_aligned_device_malloc(size_t, size_t);

#endif
