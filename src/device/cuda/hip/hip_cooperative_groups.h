// HIP's name for CUDA's header.
#include <cooperative_groups.h>
