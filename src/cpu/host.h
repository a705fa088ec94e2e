/* Facts about this machine's processor, and about the one that it imitates. */
#ifndef GRT_CPU_HOST_H
#define GRT_CPU_HOST_H

#include "common/text.h"

unsigned grt_host_elf_machine(void);
bool grt_host_has_avx2(void); /* and fused multiply-add */

/* From GPURTC_CPU_WAVE. */
gpurtc_status grt_cpu_wave_size(uint32_t *lanes);

#endif
