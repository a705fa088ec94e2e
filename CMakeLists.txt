cmake_minimum_required(VERSION 3.20)
project(gpurtc VERSION 0.1.0 LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level)
  option(BUILD_TESTING "Build the tests, which need cmocka" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
option(GPURTC_WERROR "Treat warnings as errors" OFF)

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

function(gpurtc_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src"
                                               "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    $<$<BOOL:${GPURTC_WERROR}>:-Werror>)
  target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

# The worker: the code that runs a vendor's compiler, as a small program that the library embeds.
# The linker drops the parts of each backend that it does not reach.
file(GLOB worker_sources CONFIGURE_DEPENDS src/common/*.c src/loader/*.c src/worker/program/*.c)
file(GLOB backend_sources CONFIGURE_DEPENDS src/cpu/*.c src/cuda/*.c src/hip/*.c src/source/*.c)
add_library(gpurtc-worker-parts STATIC ${backend_sources})
gpurtc_configure(gpurtc-worker-parts)
target_compile_options(gpurtc-worker-parts PRIVATE -fno-sanitize=all -ffunction-sections)
add_executable(gpurtc-worker ${worker_sources} src/worker/protocol.c)
target_link_libraries(gpurtc-worker PRIVATE gpurtc-worker-parts)
gpurtc_configure(gpurtc-worker)
# A sanitizer would take over the crashes that the worker is there to report.
target_compile_options(gpurtc-worker PRIVATE -fno-sanitize=all -ffunction-sections)
target_link_options(gpurtc-worker PRIVATE -fno-sanitize=all -s LINKER:--gc-sections)

set(embed "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS src/* include/*)
add_custom_command(OUTPUT worker_image.c DEPENDS gpurtc-worker "${embed}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=worker_image.c "-DWORKER=$<TARGET_FILE:gpurtc-worker>"
          -P "${embed}")
add_custom_command(OUTPUT builtins.c DEPENDS ${all_sources} "${embed}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=builtins.c "-DROOT=${PROJECT_SOURCE_DIR}" -P "${embed}")

file(GLOB library_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(gpurtc-objects OBJECT ${library_sources} worker_image.c builtins.c)
gpurtc_configure(gpurtc-objects)
set_target_properties(gpurtc-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(gpurtc $<TARGET_OBJECTS:gpurtc-objects>)
add_library(gpurtc::gpurtc ALIAS gpurtc)
target_include_directories(gpurtc PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(gpurtc PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
if(BUILD_SHARED_LIBS)
  # The threads that wait for workers may outlive a dlclose.
  target_link_options(gpurtc PRIVATE LINKER:-z,nodelete)
  set_target_properties(gpurtc PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

# The command is one file, however the library is built.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(gpurtc-cli ${cli_sources} $<TARGET_OBJECTS:gpurtc-objects>)
gpurtc_configure(gpurtc-cli)
set_target_properties(gpurtc-cli PROPERTIES OUTPUT_NAME gpurtc)

if(top_level)
  add_executable(saxpy examples/saxpy.c)
  gpurtc_configure(saxpy)
  target_link_libraries(saxpy PRIVATE gpurtc)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
