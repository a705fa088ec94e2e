# A program that carries its kernels, and so needs only a driver where it runs.
cmake_minimum_required(VERSION 3.20)
project(squares LANGUAGES C)
find_package(gpurtc REQUIRED)

set(GPURTC_ARCHS all CACHE STRING "Targets, such as sm_80;compute_90;gfx942")

add_executable(squares squares.c)
target_link_libraries(squares PRIVATE gpurtc::gpurtc)
gpurtc_add_bundle(squares kernels SOURCES squares.cu NAME_EXPRESSIONS "sum_squares<int>" EMBED_SOURCE)
