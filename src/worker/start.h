/* Where the worker program comes from. CMake embeds it in the library. A build that cannot, such as
 * that of the single file, defines GPURTC_WORKER_FILE as the name of a file. */
#ifndef GRT_START_H
#define GRT_START_H

#include "worker/process.h"

/* False, with the reason in grt_error, if no worker can start. */
bool grt_start_worker(grt_process *process);

#ifndef GPURTC_WORKER_FILE
extern const unsigned char grt_worker_image[];
extern const size_t grt_worker_image_size;
#endif

#endif
