# What follows from the public headers: the one that includes them all, and the list of symbols that
# a program exports to its plug-ins. So declaring a thing in include/cirrate is all that it takes.

file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/cirrate/*.h)

list(TRANSFORM public_headers REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE includes)
list(JOIN includes "\n" includes)
set(CIRRATE_UMBRELLA_HEADER ${PROJECT_BINARY_DIR}/include/cirrate/cirrate.h)
configure_file(cmake/cirrate.h.in ${CIRRATE_UMBRELLA_HEADER} @ONLY)

list(TRANSFORM public_headers PREPEND ${PROJECT_SOURCE_DIR}/include/)
set(CIRRATE_EXPORTS ${PROJECT_BINARY_DIR}/exports.txt)
add_custom_command(
    OUTPUT ${CIRRATE_EXPORTS}
    COMMAND ${CMAKE_C_COMPILER} -E -P -w -DCGLM_ALL_UNALIGNED -I${PROJECT_SOURCE_DIR}/include
            ${CIRRATE_UMBRELLA_HEADER} -o ${PROJECT_BINARY_DIR}/public_api.i
    COMMAND ${CMAKE_COMMAND} -DDECLARATIONS=${PROJECT_BINARY_DIR}/public_api.i
            "-DALSO=${CIRRATE_REPEATABLE_FUNCTIONS}" -DOUTPUT=${CIRRATE_EXPORTS}
            -P ${PROJECT_SOURCE_DIR}/cmake/write_exports.cmake
    DEPENDS ${public_headers} ${CIRRATE_UMBRELLA_HEADER} cmake/write_exports.cmake
    COMMENT "Listing the public symbols"
    VERBATIM)
