// memcpy and memset are built in. Kernels that need more bring their own.
#pragma once

#include <stddef.h>
