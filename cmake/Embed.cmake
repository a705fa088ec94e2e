# Writes files into C source. Run with cmake -P, in one of two ways:
#   -DOUTPUT=file.c -DWORKER=program   the worker program
#   -DOUTPUT=file.c -DROOT=project     the headers of src/device, and a hash of all the source

# A string literal would compile faster, but MSVC limits their length.
function(append_bytes name path)
  file(READ "${path}" hex HEX)
  string(REPEAT ".." 32 row)
  string(REGEX REPLACE "(${row})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  file(APPEND "${OUTPUT}.new" "${name}[] = {\n${bytes}0};\n")
endfunction()

if(WORKER)
  file(WRITE "${OUTPUT}.new" "#include \"worker/start.h\"\n")
  append_bytes("const unsigned char grt_worker_image" "${WORKER}")
  file(APPEND "${OUTPUT}.new" "const size_t grt_worker_image_size = sizeof grt_worker_image - 1;\n")
else()
  file(WRITE "${OUTPUT}.new" "#include \"source/builtin.h\"\n")
  file(GLOB_RECURSE headers RELATIVE "${ROOT}/src/device" "${ROOT}/src/device/*")
  list(FILTER headers EXCLUDE REGEX "(^|/)\\.")
  list(SORT headers) # the library searches the table by bisection
  set(count 0)
  foreach(header IN LISTS headers)
    append_bytes("static const unsigned char grt_builtin_${count}" "${ROOT}/src/device/${header}")
    string(APPEND table "{\"${header}\", grt_builtin_${count}, sizeof grt_builtin_${count} - 1},\n")
    math(EXPR count "${count} + 1")
  endforeach()

  file(GLOB_RECURSE sources "${ROOT}/src/*" "${ROOT}/include/*")
  list(SORT sources)
  foreach(source IN LISTS sources)
    file(SHA256 "${source}" hash)
    string(APPEND hashes "${hash}")
  endforeach()
  string(SHA256 hash "${hashes}")

  file(APPEND "${OUTPUT}.new"
    "const grt_builtin grt_builtins[] = {\n${table}};\n"
    "const size_t grt_builtin_count = ${count};\n"
    "const char grt_source_hash[] = \"${hash}\";\n")
endif()
file(RENAME "${OUTPUT}.new" "${OUTPUT}")
