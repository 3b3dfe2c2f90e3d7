# Compiles text files into a target. PATH/NAME.EXT becomes `const char PREFIX_NAME[]`, ended by a
# zero byte. Editing one configures the build again.
function(cirrate_embed target prefix pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

    set(source "// Written by cmake/embed.cmake.\n")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        file(READ ${file} digits HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
        string(APPEND source "extern const char ${prefix}_${name}[];\n"
               "const char ${prefix}_${name}[] = {${bytes}0};\n")
    endforeach()

    set(output ${PROJECT_BINARY_DIR}/embedded/${prefix}.c)
    file(CONFIGURE OUTPUT ${output} CONTENT "${source}" @ONLY)
    target_sources(${target} PRIVATE ${output})
endfunction()
