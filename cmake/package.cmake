# The .deb and the tarball that `./dev package` makes. Both hold what install.cmake installs.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME cirrate-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Cirrate authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small 3D game engine")
set(CPACK_PACKAGE_DESCRIPTION "Makes, runs, tests and packs games that are scripted in Lua or C+.
Holds the cirrate program, the built-in content, the browser tools, the
manual and examples, and the headers and library for native code.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "mesa-vulkan-drivers | vulkan-icd, gcc | c-compiler, libc6-dev, libcglm-dev, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, pkgconf, vulkan-validationlayers")
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# For package_needs.cmake, which CPack reads once the programs are built.
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_needs.cmake)
set(CPACK_CIRRATE_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_CIRRATE_LIBRARY_FOLDER ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_CIRRATE_READELF ${CMAKE_READELF})

include(CPack)
