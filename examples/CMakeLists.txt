# Each example in C has a CMakeLists.txt of its own, for an installed Cirrate. This target is never
# built: it puts their files in compile_commands.json, for the linter and for editors.
file(GLOB example_sources CONFIGURE_DEPENDS */src/*.c)
add_library(cirrate_examples OBJECT EXCLUDE_FROM_ALL ${example_sources})
target_include_directories(cirrate_examples PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(cirrate_examples PRIVATE cirrate_engine)
