# What the build takes from the public header: gpurtc_version, and the list gpurtc_functions.
set(gpurtc_header "${CMAKE_CURRENT_LIST_DIR}/../include/gpurtc/gpurtc.h")

file(STRINGS "${gpurtc_header}" gpurtc_version REGEX "^#define GPURTC_VERSION_")
list(TRANSFORM gpurtc_version REPLACE ".* " "")
list(JOIN gpurtc_version "." gpurtc_version)

file(READ "${gpurtc_header}" gpurtc_functions)
string(REGEX MATCHALL "\nGPURTC_API[^(]*" gpurtc_functions "${gpurtc_functions}")
list(TRANSFORM gpurtc_functions REPLACE ".*[^a-z0-9_]" "")
