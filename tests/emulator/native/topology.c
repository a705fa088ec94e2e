/* The text of the files in which the driver describes the machine. */
#include "kfd.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COMPUTE_UNITS = 4, CLOCK_MHZ = 1000, FIRST_RENDER_NODE = 128 };
enum { HAS_64_BIT_DOORBELLS = 0x2000, HAS_SRAM_ECC = 0x4000000 };

/* The name of a GPU and of those after it, or NULL. */
static const char *targets_from(int node)
{
    const char *list = getenv("AMD_EMULATOR_ARCHS");
    for (int i = 1; list && i < node; i++) {
        list = strchr(list, ',');
        if (list) list++;
    }
    return list;
}

int gpu_count(void)
{
    int count = 0;
    while (targets_from(count + 1)) count++;
    return count;
}

static void describe_gpu(int node, FILE *file)
{
    /* The last two digits of "gfx90a" are hexadecimal, and those before them decimal. */
    const long digits = strtol(targets_from(node) + strlen("gfx"), NULL, 16);
    const long major = (digits >> 12) * 10 + (digits >> 8 & 15);
    const bool is_cdna = major == 9;
    const int simds = is_cdna ? 4 : 2;
    fprintf(file, "gfx_target_version %ld\n",
            major * 10000 + (digits >> 4 & 15) * 100 + digits % 16);
    fprintf(file, "capability %d\n", HAS_64_BIT_DOORBELLS | (is_cdna ? HAS_SRAM_ECC : 0));
    fprintf(file, "wave_front_size %d\nmax_waves_per_simd %d\n", is_cdna ? 64 : 32, 32 / simds);
    fprintf(file, "simd_count %d\nsimd_per_cu %d\n", COMPUTE_UNITS * simds, simds);
    fprintf(file, "cu_per_simd_array %d\nsimd_id_base %d\n", COMPUTE_UNITS, node << 20);
    fprintf(file, "unique_id %d\nlocation_id %d\n", node, node << 8);
    fprintf(file, "drm_render_minor %d\n", FIRST_RENDER_NODE + node - 1);
    fprintf(file, "max_engine_clk_fcompute %d\n", CLOCK_MHZ);
    fputs("mem_banks_count 1\ncaches_count 1\nio_links_count 1\nlds_size_in_kb 64\n"
          "array_count 1\nsimd_arrays_per_engine 1\nmax_slots_scratch_cu 32\n"
          "vendor_id 4098\ndevice_id 1\nnum_sdma_engines 2\nnum_sdma_queues_per_engine 8\n"
          "num_cp_queues 24\nfw_version 1000\nsdma_fw_version 1000\nnum_xcc 1\nnum_gws 64\n",
          file);
}

static bool describe_node(int node, const char *path, FILE *file)
{
    static const char links[] = "/io_links/";
    if (!strcmp(path, "/gpu_id")) {
        fprintf(file, "%d\n", node);
    } else if (!strcmp(path, "/properties") && node) {
        describe_gpu(node, file);
    } else if (!strcmp(path, "/properties")) {
        fprintf(file, "cpu_cores_count %ld\n", sysconf(_SC_NPROCESSORS_ONLN));
        fprintf(file, "mem_banks_count 1\nio_links_count %d\n", gpu_count());
    } else if (!strcmp(path, "/mem_banks/0/properties")) {
        fprintf(file, "heap_type %d\nsize_in_bytes %llu\n", node > 0, GPU_MEMORY * (node ? 1 : 4));
        fprintf(file, "width %d\nmem_clk_max %d\n", node ? 1024 : 64, CLOCK_MHZ);
    } else if (!strcmp(path, "/caches/0/properties") && node) {
        fprintf(file, "processor_id_low %d\n", node << 20);
        fputs("level 2\nsize 4096\ncache_line_size 128\ntype 9\n", file);
    } else if (strstr(path, links) ==
               path) { /* the CPU has one to each GPU, and each GPU one back */
        const long link = strtol(path + strlen(links), NULL, 10);
        if (link >= (node ? 1 : gpu_count())) return false;
        fprintf(file, "node_from %d\nnode_to %ld\n", node, node ? 0 : link + 1);
        fputs("type 2\nweight 20\nflags 1\n", file);
    } else {
        return false;
    }
    return true;
}

bool describe_topology(const char *path, FILE *file)
{
    static const char nodes[] = "/nodes/";
    if (!strcmp(path, "/generation_id")) return fputs("1\n", file) >= 0;
    if (!strcmp(path, "/system_properties")) return fputs("platform_id 0\n", file) >= 0;
    if (strstr(path, nodes) != path) return false;
    char *rest;
    const long node = strtol(path + strlen(nodes), &rest, 10);
    return node <= gpu_count() && describe_node(node, rest, file);
}
