cmake_minimum_required(VERSION 3.26)
project(cooncan LANGUAGES C)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

option(COONCAN_CHECKED "Build with Cython's bounds checks, AddressSanitizer and UBSan" OFF)
option(COONCAN_TUNING "Also build the practice games, which only the tuners use" OFF)

set(directives
    -3 -Xcdivision=True -Xwraparound=False -Xauto_pickle=False -Xautotestdict=False
    -Xannotation_typing=False -Xfreethreading_compatible=True)
if(COONCAN_CHECKED)
  list(APPEND directives -Xshow_performance_hints=False)  # each bounds check would earn one
  add_compile_options(-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
else()
  list(APPEND directives -Xboundscheck=False -Xinitializedcheck=False)
  # Every call must work on musl's 128 KB stacks. The sanitizers pad frames, so that build is not held to this.
  if(NOT MSVC)
    add_compile_options(-Wframe-larger-than=16384 -Werror=frame-larger-than$<$<C_COMPILER_ID:GNU>:=16384>)
  endif()
endif()

# GCC's unroll-and-jam would make scalar code of a network's first layer.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>)
# On x86 it would copy a mileage position with `rep movs`, which is slower to start than the C library is to finish.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options($<$<C_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
endif()

# Cython's run-time support is compiled once, as this module, and not into every extension.
set(support _cardkit._cython)
set(sources "${PROJECT_SOURCE_DIR}/src")
set(transpile "${PROJECT_SOURCE_DIR}/tools/transpile.py")
set(declarations "${PROJECT_BINARY_DIR}/declarations")

# Compiles MODULE.c, in the build folder, as the extension of that dotted name.
function(add_extension module)
  string(REPLACE "." "/" path "${module}")
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  python_add_library(${module} MODULE WITH_SOABI "${PROJECT_BINARY_DIR}/${module}.c")
  target_include_directories(${module} PRIVATE "${sources}")
  set_target_properties(${module} PROPERTIES
    OUTPUT_NAME "${name}" LIBRARY_OUTPUT_DIRECTORY "${folder}" ARCHIVE_OUTPUT_DIRECTORY "${folder}"
    C_VISIBILITY_PRESET hidden)
  install(TARGETS ${module} LIBRARY DESTINATION "${folder}")
endfunction()

# Builds each src/FOLDER/NAME.pyx as the module PACKAGE._core.NAME.
function(add_core folder package)
  # Cython finds a .pxd by its module's dotted name, so the declarations are copied into a tree of that shape.
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${sources}/${folder}" "${sources}/${folder}/*.pxd")
  foreach(header IN LISTS headers)
    configure_file("${sources}/${folder}/${header}" "${declarations}/${package}/_core/${header}" COPYONLY)
  endforeach()

  file(GLOB bindings CONFIGURE_DEPENDS "${sources}/${folder}/*.pyx")
  if(NOT COONCAN_TUNING)
    list(FILTER bindings EXCLUDE REGEX "/practice\\.pyx$")
  endif()
  list(TRANSFORM bindings REPLACE "^.*/(.*)\\.pyx$" "${package}._core.\\1" OUTPUT_VARIABLE modules)
  list(TRANSFORM modules APPEND ".c" OUTPUT_VARIABLE c_files)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${sources}/${folder}/*.p[xy][dix]" "${sources}/common/*.px[di]")

  add_custom_command(OUTPUT ${package}.stamp BYPRODUCTS ${c_files} DEPENDS ${inputs} "${transpile}" VERBATIM
    COMMAND Python::Interpreter "${transpile}" ${package} ${bindings}
      -- ${directives} --shared ${support} -I "${declarations}" -I "${sources}"
    COMMAND "${CMAKE_COMMAND}" -E touch ${package}.stamp)
  add_custom_target(${package}-sources DEPENDS ${package}.stamp)
  foreach(module IN LISTS modules)
    add_extension(${module})
    add_dependencies(${module} ${package}-sources)
  endforeach()

  # A game's vector kernels are compiled for each width of register, and go into the modules that choose a path.
  if(EXISTS "${sources}/${folder}/kernel/vectors.c")
    foreach(bits 128 256)
      add_library(${package}-${bits} OBJECT "${sources}/${folder}/kernel/vectors.c")
      target_include_directories(${package}-${bits} PRIVATE "${sources}")
      target_compile_definitions(${package}-${bits} PRIVATE LANES_BITS=${bits})
      set_target_properties(${package}-${bits} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
      target_link_libraries(${package}._core.batch PRIVATE ${package}-${bits})
      target_link_libraries(${package}._core.simulation PRIVATE ${package}-${bits})
    endforeach()
  endif()
endfunction()

add_custom_command(OUTPUT ${support}.c
  COMMAND Python::Interpreter -m cython generate-shared --module-name ${support} ${support}.c)
add_extension(${support})
add_core(common _cardkit)
add_core(cooncan_core cooncan)
add_core(milesolver milesolver)

# This only checks positions that users build or load, which is not worth the compiler's time.
if(NOT MSVC)
  target_compile_options(cooncan._core.positions PRIVATE -O1)
endif()
