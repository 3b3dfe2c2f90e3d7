# The two players that `cirrate pack` copies into a bundle, and the licences that go with them.

# A bundle's libraries lie in lib/. An RPATH, unlike a RUNPATH, also serves what those need. The
# symbols stay, for the crash log's stack trace.
foreach(player cirrate-player cirrate-player-development)
    add_executable(${player} src/cli/player/main.c)
    target_link_libraries(${player} PRIVATE cirrate_commands)
    target_link_options(${player} PRIVATE LINKER:--disable-new-dtags)
    add_custom_command(TARGET ${player} POST_BUILD
                       COMMAND ${CMAKE_STRIP} --strip-debug $<TARGET_FILE:${player}>)
    set_target_properties(${player} PROPERTIES INSTALL_RPATH "$ORIGIN/lib"
                          BUILD_WITH_INSTALL_RPATH ON)
    add_dependencies(cirrate ${player})
    install(TARGETS ${player} DESTINATION bin)
endforeach()

# Named here, since GNU ld does not go back to an archive for what a later one needs.
target_sources(cirrate-player PRIVATE src/cli/player/no_socket.c)
target_link_options(cirrate-player PRIVATE LINKER:--wrap=cir_server_start
                    LINKER:--wrap=cir_stand_in_describe)

# Of what is compiled into the player. `pack` finds those of the shared libraries by itself.
set(licences ${PROJECT_BINARY_DIR}/share/cirrate/licences)
configure_file(LICENSE ${licences}/cirrate.txt COPYONLY)
foreach(package libcglm-dev libstb-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
        configure_file(/usr/share/doc/${package}/copyright ${licences}/${package}.txt COPYONLY)
    endif()
endforeach()
install(DIRECTORY ${licences} DESTINATION share/cirrate)
