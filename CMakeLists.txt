cmake_minimum_required(VERSION 3.26)
project(cooncan LANGUAGES C)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
include(UseCython)

option(COONCAN_CHECKED "Build with Cython's bounds checks, AddressSanitizer and UBSan" OFF)

set(directives
    -3 -Werror -Xcdivision=True -Xwraparound=False -Xauto_pickle=False -Xautotestdict=False
    -Xannotation_typing=False)
if(COONCAN_CHECKED)
  add_compile_options(-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
else()
  list(APPEND directives -Xboundscheck=False -Xinitializedcheck=False)
endif()

# Builds each src/FOLDER/NAME.pyx as the module PACKAGE._core.NAME.
function(add_core folder package)
  set(sources "${PROJECT_SOURCE_DIR}/src")

  # Cython finds a .pxd by its module's dotted name, so the declarations are copied into a tree of that shape.
  set(declarations "${PROJECT_BINARY_DIR}/declarations")
  file(GLOB headers CONFIGURE_DEPENDS "${sources}/${folder}/*.pxd")
  foreach(header IN LISTS headers)
    configure_file("${header}" "${declarations}/${package}/_core/" COPYONLY)
  endforeach()

  file(GLOB modules CONFIGURE_DEPENDS "${sources}/${folder}/*.pyx")
  foreach(module IN LISTS modules)
    cmake_path(GET module STEM name)
    set(target "${package}_${name}")
    cython_transpile("${module}" LANGUAGE C
      MODULE_NAME "${package}._core.${name}"
      OUTPUT "${PROJECT_BINARY_DIR}/${target}.c"
      CYTHON_ARGS ${directives} -I "${declarations}" -I "${sources}")
    python_add_library(${target} MODULE WITH_SOABI "${PROJECT_BINARY_DIR}/${target}.c")
    target_include_directories(${target} PRIVATE "${sources}")
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME "${name}" LIBRARY_OUTPUT_DIRECTORY "${package}" ARCHIVE_OUTPUT_DIRECTORY "${package}"
      C_VISIBILITY_PRESET hidden)
    install(TARGETS ${target} LIBRARY DESTINATION "${package}/_core")
  endforeach()
endfunction()

file(MAKE_DIRECTORY
  "${PROJECT_BINARY_DIR}/declarations/cooncan/_core" "${PROJECT_BINARY_DIR}/declarations/milesolver/_core")
add_core(cooncan_core cooncan)
add_core(milesolver milesolver)
