#include "hip/prelude.h"

#include "common/error.h"
#include "common/os.h"

static const char grt_hip_header[] = "#define __GPURTC_REPLACED_HIPRTC_HEADER__\n"
                                     "#include \"" GRT_PRELUDE_UNIT "\"\n";

static const char grt_hip_header_check[] =
    "#ifndef __GPURTC_REPLACED_HIPRTC_HEADER__\n"
    "#error gpurtc could not replace hiprtc_runtime.h with its CUDA headers. Remove any file of "
    "that name from the current folder; if there is none, this hiprtc is not supported\n"
    "#endif\n";

gpurtc_status grt_hip_prelude_begin(grt_hip_prelude *prelude, const grt_job *job,
                                    grt_strings *arguments, grt_buf *source)
{
    if (!grt_find_unit(&job->units, GRT_PRELUDE_UNIT)) return GPURTC_OK;
    /* The name is like those of comgr's own folders, so the log is cleaned of it too. */
    if (!grt_os_make_temporary_folder("comgr-gpurtc-", &prelude->folder))
        return grt_fail(GPURTC_E_COMPILE, "hiprtc needs a folder in TMPDIR: %s", grt_os_error());
    grt_buf_printf(&prelude->header, "%s/hiprtc_runtime.h", grt_buf_text(&prelude->folder));
    if (grt_memory_failed()) return grt_fail_memory();
    if (!grt_os_write_new(prelude->header.data, grt_span_of(grt_hip_header), false))
        return grt_fail(GPURTC_E_COMPILE, "hiprtc needs a file in TMPDIR: %s", grt_os_error());
    grt_strings_add(arguments, "-iquote");
    grt_strings_add(arguments, prelude->folder.data);
    grt_buf_add_text(source, grt_hip_header_check);
    return grt_memory_status();
}

void grt_hip_prelude_end(grt_hip_prelude *prelude)
{
    if (prelude->header.size) grt_os_remove(prelude->header.data);
    if (prelude->folder.size) grt_os_remove_folder(prelude->folder.data);
    grt_buf_free(&prelude->header);
    grt_buf_free(&prelude->folder);
}
