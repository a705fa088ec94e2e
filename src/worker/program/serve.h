/* The part of a worker that runs the vendor's compiler. */
#ifndef GRT_SERVE_H
#define GRT_SERVE_H

#include "common/text.h"

/* Given the program's first argument, or NULL. If not, it says why. */
bool grt_can_serve(const char *source_hash);

/* Runs jobs until the library hangs up or falls silent. */
void grt_serve(void);

/* Moves to another current folder if this one has been deleted. Each system's main file has it. */
void grt_leave_deleted_folder(void);

/* The channel to the library, which each system's main file provides. All the bytes, or false. */
bool grt_channel_receive(char *to, size_t size, uint32_t patience_ms);
bool grt_channel_send(grt_span bytes);

#endif
