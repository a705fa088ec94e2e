// Only the C interface to asynchronous copies is provided.
#include <cuda_pipeline_primitives.h>
