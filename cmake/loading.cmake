# What brings the layer into a program, and the DLLs that programs expect beside it.
sources_of(inject_sources src/inject/*.cpp)
add_library(inject STATIC ${inject_sources})
target_link_libraries(inject PUBLIC ntdll)
target_link_libraries(layer PRIVATE inject)

add_executable(injector src/inject/program/injector.cpp)
target_link_libraries(injector PRIVATE inject)
target_link_options(injector PRIVATE -municode -s)
set_target_properties(injector PROPERTIES OUTPUT_NAME d3dsan-inject RUNTIME_OUTPUT_DIRECTORY ${layer_folder})

function(stub_dll name)
  add_library(stub_${name} SHARED ${ARGN})
  target_link_options(stub_${name} PRIVATE -nostdlib -s -Wl,--entry=0,--kill-at)
  set_target_properties(stub_${name} PROPERTIES OUTPUT_NAME ${name} PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${layer_folder})
endfunction()

stub_dll(dxgidebug src/inject/stubs/dxgidebug.cpp)
add_library(sdklayers OBJECT src/inject/stubs/sdklayers.cpp)
foreach(version 10 11 11_1 11_2 11_3)
  stub_dll(d3d${version}sdklayers $<TARGET_OBJECTS:sdklayers>)
endforeach()
