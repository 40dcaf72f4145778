# CPack reads this once for each kind of package. The zip is the one for Windows.
if(CPACK_GENERATOR STREQUAL ZIP)
  set(system windows)
else()
  set(system linux)
endif()
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
set(CPACK_INSTALL_CMAKE_PROJECTS "${build_folder};d3dsan;common;/;${build_folder};d3dsan;${system};/")
set(CPACK_PACKAGE_FILE_NAME d3dsan-${CPACK_PACKAGE_VERSION}-${system}-x86_64)
