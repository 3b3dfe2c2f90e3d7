# Every library comes from the system. `./dev` installs the Debian packages that hold them.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(SDL REQUIRED sdl2)
pkg_check_modules(ENGINE_LIBRARIES REQUIRED IMPORTED_TARGET
                  libpng libutf8proc libxxhash libzstd lua5.4 sleef)
pkg_check_modules(COMPILER_LIBRARIES REQUIRED IMPORTED_TARGET
                  assimp draco expat liblzma libturbojpeg libwebp physfs spirv-cross-c-shared stb)

# Only the shim in src/physics/bullet sees these headers.
pkg_check_modules(BULLET REQUIRED bullet)
list(TRANSFORM BULLET_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE BULLET_FLAGS)
list(REMOVE_ITEM BULLET_LIBRARIES BulletSoftBody)

# Headers only: the libraries load when the socket or the terminal console is first used.
find_path(CIVETWEB_INCLUDE_DIR civetweb.h REQUIRED)
find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)

# OpenAL gives headers only: it loads when a game first makes a sound.
find_path(OPENAL_INCLUDE_DIR AL/alext.h REQUIRED)

# libcurl gives headers only: it loads when a shared cache is first asked.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

# Embree gives headers only: it loads when light is first baked.
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h REQUIRED)

# These give headers only: they load when text is first laid out.
pkg_check_modules(FREETYPE REQUIRED freetype2)
include_directories(SYSTEM ${FREETYPE_INCLUDE_DIRS})
pkg_check_modules(SHAPING REQUIRED fribidi harfbuzz libunibreak)
include(${CMAKE_CURRENT_LIST_DIR}/fonts.cmake)

# These give headers only: they load when a sound is first compiled or streamed.
find_path(MPG123_INCLUDE_DIR mpg123.h REQUIRED)
find_path(SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
find_path(VORBIS_INCLUDE_DIR vorbis/vorbisfile.h REQUIRED)

# These give headers only: they load when a game first hosts or joins.
find_path(ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_path(SODIUM_INCLUDE_DIR sodium/core.h REQUIRED)

# Recast has no pkg-config file. Only its allocator's header needs its own folder to be searched.
find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
set_source_files_properties(src/nav/recast/memory.cpp PROPERTIES
                            COMPILE_OPTIONS "-isystem${RECAST_INCLUDE_DIR}/recastnavigation")
set(CIRRATE_RECAST_LIBRARIES DetourCrowd Detour Recast stdc++)

# shaderc's own pkg-config files leave out what its static library needs.
set(CIRRATE_SHADERC_LIBRARIES shaderc_combined glslang MachineIndependent OSDependent GenericCodeGen
    OGLCompiler SPIRV SPIRV-Tools-opt SPIRV-Tools stdc++)

# glslang 14 dropped this library, so systems newer than Debian 12 lack it.
find_library(GLSLANG_OGL_COMPILER OGLCompiler)
if(NOT GLSLANG_OGL_COMPILER)
    list(REMOVE_ITEM CIRRATE_SHADERC_LIBRARIES OGLCompiler)
endif()
