# The add-on, as the zip that Blender's preferences install.
file(GLOB add_on_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tools/blender
     tools/blender/cirrate_blender/*.py)
list(TRANSFORM add_on_files PREPEND ${PROJECT_SOURCE_DIR}/tools/blender/
     OUTPUT_VARIABLE add_on_sources)

set(add_on ${PROJECT_BINARY_DIR}/share/cirrate/cirrate_blender.zip)
add_custom_command(OUTPUT ${add_on} DEPENDS ${add_on_sources}
                   COMMAND ${CMAKE_COMMAND} -E tar cf ${add_on} --format=zip ${add_on_files}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/blender)
add_custom_target(blender_add_on ALL DEPENDS ${add_on})
add_dependencies(cirrate blender_add_on)
install(FILES ${add_on} DESTINATION share/cirrate)
