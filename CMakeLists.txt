cmake_minimum_required(VERSION 3.22)

file(STRINGS include/cirrate/version.h version REGEX "^#define CIR_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/cirrate/version.h)
project(cirrate VERSION ${version} LANGUAGES C CXX)

option(CIRRATE_SANITIZE "Build with the address and undefined-behaviour sanitisers" OFF)
option(CIRRATE_TESTS "Build the unit tests" ON)
option(CIRRATE_CENTRE "Bundle the browser tools, which takes Node and npm" ON)

include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/public_api.cmake)

# Gives the C and C++ files under the named folders of src/.
function(cirrate_sources result)
    set(patterns "")
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns "src/${folder}/*.c" "src/${folder}/*.cpp")
    endforeach()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    list(FILTER files EXCLUDE REGEX "/main\\.c$")
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Everything that a game needs. SDL and Vulkan give headers only: they load on first use.
cirrate_sources(engine_sources base platform jobs asset gpu world draw physics play nav anim map fx
                audio render ui script net app)
add_library(cirrate_engine STATIC ${engine_sources} ${CIRRATE_EXPORTS})
set_target_properties(cirrate_engine PROPERTIES OUTPUT_NAME cirrate
                      INTERFACE_LINK_DEPENDS ${CIRRATE_EXPORTS})
target_include_directories(cirrate_engine PUBLIC include PRIVATE src)
target_include_directories(cirrate_engine SYSTEM PRIVATE ${SDL_INCLUDE_DIRS})
target_compile_definitions(cirrate_engine PUBLIC CGLM_ALL_UNALIGNED)
target_compile_options(cirrate_engine PUBLIC ${CIRRATE_REPEATABLE_FLAGS})
target_link_options(cirrate_engine INTERFACE -Wl,@${CIRRATE_EXPORTS})
target_link_libraries(cirrate_engine PUBLIC PkgConfig::ENGINE_LIBRARIES Threads::Threads m)
target_link_libraries(cirrate_engine PUBLIC ${CIRRATE_RECAST_LIBRARIES})
target_link_libraries(cirrate_engine PUBLIC ${BULLET_LIBRARIES} stdc++)
cirrate_sources(bullet_sources physics/bullet)
set_source_files_properties(${bullet_sources} PROPERTIES COMPILE_OPTIONS "${BULLET_FLAGS}")
cirrate_embed(cirrate_engine cir_lua_runtime src/script/lua/runtime/*.lua)

# The importers and compilers, which only cirrate-compile links.
cirrate_sources(compiler_sources compile)
add_library(cirrate_compiler STATIC ${compiler_sources})
target_include_directories(cirrate_compiler PUBLIC src)
target_link_libraries(cirrate_compiler PUBLIC cirrate_engine PkgConfig::COMPILER_LIBRARIES
                      ${CIRRATE_SHADERC_LIBRARIES} meshoptimizer)
set(cplus_native_headers src/script/cplus/arithmetic.h src/script/cplus/native/abi.h
                         src/compile/cplus/native/support.h)
cirrate_embed(cirrate_compiler cir_cplus_text "${cplus_native_headers}")
cirrate_embed(cirrate_compiler cir_blend_script src/compile/model/blend/*.py)

# The build id is the compiler's version in the cache's keys.
add_executable(cirrate-compile src/compile/main.c)
target_link_libraries(cirrate-compile PRIVATE cirrate_compiler)
target_link_options(cirrate_compiler INTERFACE LINKER:--build-id)

cirrate_sources(command_sources hub cli)
add_library(cirrate_commands STATIC ${command_sources})
target_include_directories(cirrate_commands PUBLIC src)
target_link_libraries(cirrate_commands PUBLIC cirrate_engine)
cirrate_embed(cirrate_commands cir_reference_lua src/cli/reference/*.lua)

# From a static library the linker takes the first definition of a name, and says nothing of a second.
# Joining all three whole makes that an error.
set(libraries cirrate_engine cirrate_compiler cirrate_commands)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(
    OUTPUT joined_libraries.o
    COMMAND ${CMAKE_LINKER} --relocatable --strip-debug --whole-archive ${archives} -o joined_libraries.o
    DEPENDS ${libraries}
    COMMENT "Checking that no name is defined twice"
    VERBATIM)
add_custom_target(unique_names ALL DEPENDS joined_libraries.o)

add_executable(cirrate src/cli/main.c)
target_link_libraries(cirrate PRIVATE cirrate_commands)

# A program finds core/ at ../share/cirrate/core, in the build tree as when it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cirrate)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core ${PROJECT_BINARY_DIR}/share/cirrate/core SYMBOLIC)
add_dependencies(cirrate cirrate-compile)

# So the tools find the manual.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/cirrate)
foreach(part README.md docs examples)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/share/doc/cirrate/${part}
         SYMBOLIC)
endforeach()

if(CIRRATE_CENTRE)
    include(cmake/centre.cmake)
endif()

include(cmake/blender.cmake)
include(cmake/player.cmake)
include(cmake/install.cmake)
include(cmake/package.cmake)
add_subdirectory(bench)
add_subdirectory(examples)

if(CIRRATE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
