/* A stand-in for the amdgpu kernel driver, preloaded under AMD's own runtime. */
#ifndef EMULATOR_KFD_H
#define EMULATOR_KFD_H

#include <stdbool.h>
#include <stdio.h>

#pragma GCC visibility push(hidden)

#define GPU_MEMORY (4ULL << 30)

/* kfd.c. One file holds all memory, and stands for /dev/kfd and the render nodes too. */
int open_driver(void);
int memory_file(void); /* -1 until the driver has been opened */
bool is_driver(int descriptor);
int answer_request(unsigned long request, void *argument); /* returns 0 or an errno */

/* topology.c. Node 0 is the CPU. A GPU's node and its id are its number, from 1. */
int gpu_count(void);
bool describe_topology(const char *path, FILE *file); /* `path` is below the topology's folder */

#pragma GCC visibility pop

#endif
