/* Paths as text; nothing here touches the disk. On Windows they may have backslashes too. */
#ifndef GRT_PATH_H
#define GRT_PATH_H

#include "common/text.h"

bool grt_path_is_absolute(grt_span path);
const char *grt_path_name(const char *path);

/* Empty if the path names no folder. */
grt_span grt_path_folder(const char *path);

/* Sets *out to folder/name, or to `name` alone if that is absolute or the folder is empty. */
void grt_path_join(grt_buf *out, grt_span folder, grt_span name);

/* Removes ".", "x/.." and doubled separators. That changes the meaning where x is a link. */
void grt_path_normalize(grt_buf *path);

/* Adds the paths in the value of a variable such as PATH, which may be NULL. */
void grt_path_split_list(const char *list, grt_strings *paths);

#endif
