/* A header that is linked into several folders is a unit for each, since its includes are found
 * beside the name that was used. To #pragma once these twins are still one file. */
#ifndef GRT_TWINS_H
#define GRT_TWINS_H

#include "source/files.h"
#include "source/macros.h"

/* If the file has twins, edits it so that its #pragma once holds for them too. */
void grt_share_pragma_once(grt_file *file, const grt_macros *macros);

#endif
