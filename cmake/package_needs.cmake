# Works out which of this system's packages the engine needs. Their names differ between releases.
cmake_policy(VERSION 3.22)
set(bin ${CPACK_CIRRATE_BUILD}/bin)

# The libraries that load on first use are in no program's header, but `cirrate doctor` knows them.
function(cirrate_loaded_libraries result)
    execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY --unset=WAYLAND_DISPLAY
                            ${bin}/cirrate doctor --json
                    OUTPUT_VARIABLE report ERROR_QUIET)
    string(JSON count LENGTH "${report}" checks)
    math(EXPR last "${count} - 1")

    set(names "")
    foreach(index RANGE ${last})
        string(JSON group GET "${report}" checks ${index} group)
        string(JSON name GET "${report}" checks ${index} name)
        if(group STREQUAL Libraries)
            list(APPEND names ${name})
        endif()
    endforeach()
    set(${result} ${names} PARENT_SCOPE)
endfunction()

function(cirrate_linked_libraries result)
    execute_process(COMMAND ${CPACK_CIRRATE_READELF} --dynamic ${bin}/cirrate ${bin}/cirrate-compile
                    OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "lib[^][ /\n]+\\.so[.0-9a-z]*" names "${headers}")
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# Fails if no package holds one of the libraries.
function(cirrate_packages_of result)
    # The folder matters, since a program such as a browser may have a copy of its own.
    set(patterns "")
    foreach(name IN LISTS ARGN)
        if(EXISTS /usr/lib/${name})
            list(APPEND patterns /usr/lib/${name})
        else()
            list(APPEND patterns "*/lib/${CPACK_CIRRATE_LIBRARY_FOLDER}/${name}")
        endif()
    endforeach()

    execute_process(COMMAND dpkg-query --search ${patterns}
                    OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
    list(REMOVE_ITEM packages "")
    list(REMOVE_DUPLICATES packages)
    list(SORT packages)
    set(${result} ${packages} PARENT_SCOPE)
endfunction()

cirrate_loaded_libraries(loaded)
if(CPACK_GENERATOR STREQUAL DEB)
    # dpkg-shlibdeps adds those that are linked, with their versions.
    cirrate_packages_of(packages ${loaded})
    list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
else()
    cirrate_linked_libraries(linked)
    cirrate_packages_of(packages ${loaded} ${linked})
    list(JOIN packages "\n" lines)

    set(extras ${CPACK_CIRRATE_BUILD}/package/tarball)
    file(WRITE ${extras}/packages.txt "${lines}\n")
    set(CPACK_INSTALLED_DIRECTORIES ${extras} .)
endif()
