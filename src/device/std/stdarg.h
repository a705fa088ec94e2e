// va_list and its macros are built in.
#pragma once

#ifdef __GPURTC_HIP_HEADER__
typedef __builtin_va_list va_list;
#endif
