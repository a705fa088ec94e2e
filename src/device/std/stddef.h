// size_t and ptrdiff_t are built in.
#pragma once

#ifndef NULL
#define NULL 0
#endif

#if !defined(offsetof) && defined(__GPURTC_CUDA__)
#define offsetof(__type, __member) ((size_t)__INTADDR__(&((__type *)0)->__member))
#elif !defined(offsetof)
#define offsetof(__type, __member) __builtin_offsetof(__type, __member)
#endif

typedef struct __attribute__((__aligned__(16))) {
    long long __words[2];
} max_align_t;
