// The types of <stdint.h> and <cstdint>.

// They are the host's, unless another header that declares them is at hand: hiprtc's or libcu++.
#if defined(__LP64__) && !defined(__GPURTC_HIP_HEADER__) && \
    (!defined(__GPURTC_LIBCU__) || defined(__GPURTC_HOST_LIBRARY__))
typedef long int64_t, int_fast16_t, int_fast32_t;
typedef unsigned long uint64_t, uint_fast16_t, uint_fast32_t;
#else
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef short int_fast16_t;
typedef unsigned short uint_fast16_t;
typedef int int_fast32_t;
typedef unsigned uint_fast32_t;
#endif
typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
typedef short int16_t, int_least16_t;
typedef unsigned short uint16_t, uint_least16_t;
typedef int int32_t, int_least32_t;
typedef unsigned uint32_t, uint_least32_t;
typedef int64_t int_least64_t, int_fast64_t, intptr_t, intmax_t;
typedef uint64_t uint_least64_t, uint_fast64_t, uintptr_t, uintmax_t;
