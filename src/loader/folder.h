/* Picking libraries and subfolders out of a folder, newest first. */
#ifndef GRT_FOLDER_H
#define GRT_FOLDER_H

#include "common/text.h"

/* The files whose name is the stem and a major in range, as in libnvrtc.so.12 and, with the stem
 * nvrtc64, nvrtc64_120_0.dll. A name with no version has major 0. */
typedef struct grt_library_name {
    const char *stem;
    unsigned oldest, newest; /* `newest` 0: any */
} grt_library_name;

typedef struct grt_version {
    unsigned major, minor;
} grt_version;

bool grt_library_name_matches(const grt_library_name *name, const char *path);

/* From the name of the file that the path leads to; zeros for what that lacks. */
grt_version grt_library_version(const char *path);

/* Orders by file name or path, reading runs of digits as numbers. */
void grt_sort_newest_first(grt_strings *paths);

/* Adds the paths of the matching files; false, with grt_os_error, if the folder cannot be read. */
bool grt_find_libraries(const char *folder, const grt_library_name *name, grt_strings *paths);

/* The same, in the folder of `library` and in that of the file that it links to. */
void grt_find_beside(const char *library, const grt_library_name *name, grt_strings *paths);

/* Adds the folders root/pattern that exist. A part of the pattern may end with a star. */
void grt_find_folders(const char *root, const char *pattern, grt_strings *folders);

/* The same for each of a list that ends with NULL, or is NULL. */
void grt_find_all_folders(const char *root, const char *const *patterns, grt_strings *folders);

#endif
