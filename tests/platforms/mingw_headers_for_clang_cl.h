/* MinGW's headers need GNU C. This reads them first, and then takes away what MSVC lacks. */
#define __MINGW32__ 1
#define __MINGW64__ 1
#define __declspec(what) __attribute__((what))
#define NO_OLDNAMES
#define WIN32_LEAN_AND_MEAN

#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <math.h>
#include <process.h>
#include <psapi.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#undef __GNUC__
#undef __MINGW32__
#undef __MINGW64__
#undef __x86_64__
#undef near /* the portable code never meets <windows.h> */
#undef far
#undef strcasecmp
#pragma GCC system_header
#pragma GCC poison __attribute__ __typeof__ __asm__ ssize_t strndup memmem
