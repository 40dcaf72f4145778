# Builds the Windows side from the native build, so that one cmake --build makes a whole d3dsan.
include(ExternalProject)

function(cross_build name arch)
  ExternalProject_Add(
    ${name}
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${CMAKE_BINARY_DIR}/${name}
    CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/mingw.cmake -DMINGW_ARCH=${arch} -DD3DSAN_DIST=${D3DSAN_DIST}
               -DD3DSAN_TESTS=${D3DSAN_TESTS} -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}
               -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    INSTALL_COMMAND ""
    BUILD_ALWAYS ON
    USES_TERMINAL_BUILD ON)
endfunction()

cross_build(win64 x86_64)
