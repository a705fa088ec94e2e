/* Name expressions. hiprtc pastes them after the source in a way that many do not survive, and
 * before version 6 matches them by their spelling. So we declare a pointer for each, and read from
 * the code object what it points to. */
#ifndef GRT_HIP_NAMES_H
#define GRT_HIP_NAMES_H

#include "common/text.h"

/* Appends the declarations to a source. */
void grt_hip_declare_names(const grt_strings *expressions, grt_buf *source);

/* These add the symbols, in order, and stop at the first that is missing. Bitcode is hard to read,
 * so for that the second takes the same program as LLVM's text. */
void grt_hip_read_names(grt_span code_object, size_t count, grt_strings *symbols);
void grt_hip_read_listed_names(const char *listing, size_t count, grt_strings *symbols);

#endif
