// printf is built in, and is all of this header that a kernel can use.
#pragma once

#include <stddef.h>
