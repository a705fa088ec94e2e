# What test_windows.py runs under Wine.

add_executable(test_system test_system.c ${gpurtc_objects})
gpurtc_configure(test_system)

add_executable(saxpy-dll "${PROJECT_SOURCE_DIR}/examples/saxpy.c")
target_link_libraries(saxpy-dll PRIVATE gpurtc::shared)

foreach(name cuda_driver hip_runtime hiprtc_windows)
  add_library(${name} MODULE "${PROJECT_SOURCE_DIR}/tests/stand_ins/${name}.c")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_options(${name} PRIVATE $<$<BOOL:${MINGW}>:-static>)
  set_target_properties(${name} PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
endforeach()
