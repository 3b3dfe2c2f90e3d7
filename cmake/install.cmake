# The programs look for each other in bin/, and for core/ in ../share/cirrate from there. A game of
# one's own finds both from lib/. So these places are fixed, and an installation can be moved.
install(TARGETS cirrate cirrate-compile DESTINATION bin)
install(TARGETS cirrate_engine DESTINATION lib)
install(FILES ${CIRRATE_EXPORTS} DESTINATION lib/cirrate)
install(DIRECTORY core DESTINATION share/cirrate PATTERN .cirrate EXCLUDE)
install(DIRECTORY tools/editors tools/gdb DESTINATION share/cirrate PATTERN __pycache__ EXCLUDE)
install(DIRECTORY include/cirrate DESTINATION include)
install(FILES ${CIRRATE_UMBRELLA_HEADER} DESTINATION include/cirrate)

# The manual links to the README and the examples, so they lie as they do in the sources.
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        REGEX "/examples/.*/(\\.cirrate|__pycache__|build|bundle)$" EXCLUDE)

# The program writes these from its table of commands.
function(cirrate_install_page page folder name)
    set(file ${PROJECT_BINARY_DIR}/${folder}/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    add_custom_command(TARGET cirrate POST_BUILD COMMAND cirrate reference ${page} > ${file} VERBATIM)
    install(FILES ${file} DESTINATION ${folder})
endfunction()

cirrate_install_page(man share/man/man1 cirrate.1)
cirrate_install_page(bash share/bash-completion/completions cirrate)
cirrate_install_page(fish share/fish/vendor_completions.d cirrate.fish)
cirrate_install_page(zsh share/zsh/vendor-completions _cirrate)

# The notices of what is compiled into cirrate-compile.
foreach(package glslang-dev libshaderc-dev libtinygltf-dev nlohmann-json3-dev spirv-tools)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL RENAME ${package}.txt
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
endforeach()

# Gives the flags that link what the engine's library needs.
function(cirrate_link_flags result)
    set(flags ${CIRRATE_SANITIZE_LINK_FLAGS} -Wl,--as-needed)
    get_target_property(libraries cirrate_engine LINK_LIBRARIES)
    foreach(library IN LISTS libraries)
        if(library MATCHES "^PkgConfig::(.+)")
            list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
        elseif(library STREQUAL "Threads::Threads")
            list(APPEND flags -pthread)
        elseif(IS_ABSOLUTE ${library})
            list(APPEND flags ${library})
        else()
            list(APPEND flags -l${library})
        endif()
    endforeach()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# The packages for pkg-config and for CMake are written from the same two lists.
cirrate_link_flags(libraries)
set(compile_flags -DCGLM_ALL_UNALIGNED ${CIRRATE_REPEATABLE_FLAGS})
list(JOIN libraries " " libraries_text)
list(JOIN compile_flags " " compile_flags_text)

set(package ${PROJECT_BINARY_DIR}/package)
foreach(file cirrate.pc cirrate-plugin.pc CirrateConfig.cmake)
    configure_file(cmake/${file}.in ${package}/${file} @ONLY)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/CirrateConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)

install(FILES ${package}/cirrate.pc ${package}/cirrate-plugin.pc DESTINATION lib/pkgconfig)
install(FILES ${package}/CirrateConfig.cmake ${package}/CirrateConfigVersion.cmake
        DESTINATION lib/cmake/Cirrate)
