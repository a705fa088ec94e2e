# The whole programs that the manual shows are built, and run on the CPU.

function(add_example name text)
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${text}\n" @ONLY)
  add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  gpurtc_configure(${name})
  target_link_libraries(${name} PRIVATE gpurtc)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "GPURTC_BACKEND=cpu;GPURTC_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/examples-cache")
endfunction()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${gpurtc_header}" ${pages})

file(READ "${gpurtc_header}" text)
string(REGEX REPLACE ".*A whole program:(.*)These rules hold.*" "\\1" text "${text}")
string(REPLACE "\n *" "\n" text "${text}")
add_example(header_example "${text}")

foreach(page IN LISTS pages)
  file(READ "${page}" rest)
  cmake_path(GET page STEM name)
  set(number 0)
  while(rest MATCHES "```c\n(#include <gpurtc/gpurtc.h>[^`]*int main[^`]*)```(.*)")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR number "${number} + 1")
    add_example(docs_${name}_${number} "${CMAKE_MATCH_1}")
  endwhile()
endforeach()
