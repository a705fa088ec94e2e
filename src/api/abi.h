/* Checks at the edge of the library: NULL arguments, and structs from other releases. */
#ifndef GRT_ABI_H
#define GRT_ABI_H

#include "common/error.h"
#include "common/memory.h"

/* The failure for a NULL argument of the function that uses this. */
#define grt_fail_null(name) grt_fail(GPURTC_E_ARGUMENT, "%s: %s is NULL", __func__, name)

/* Copies the caller's descriptor into one of our size. NULL gives all defaults. */
#define GRT_READ_DESC(theirs, ours) grt_read_desc(theirs, ours, sizeof *(ours), __func__)
gpurtc_status grt_read_desc(const void *theirs, void *ours, size_t our_size, const char *function);

/* Checks the caller's info struct, and zeroes all of it but struct_size. */
#define GRT_CLEAR_INFO(theirs) grt_clear_info(theirs, __func__)
gpurtc_status grt_clear_info(void *theirs, const char *function);

/* Copies as much as the caller's struct holds. */
#define GRT_WRITE_INFO(theirs, ours) grt_write_info(theirs, ours, sizeof *(ours))
void grt_write_info(void *theirs, const void *ours, size_t our_size);

#endif
