#include "cli/loaded_libraries.h"

#include "platform/library_needs.h"

const CirLoadedLibrary cir_loaded_libraries[] = {
    // Vulkan's loader comes with the drivers.
    {"vulkan", 1, 1, "libvulkan1", "drawing", CIR_CARRIED_BY_NO_BUNDLE},
    {"SDL2-2.0", 0, 0, "libsdl2-2.0-0", "windows and controllers"},
    {"X11", 6, 6, "libx11-6", "embedded windows and several mice"},
    {"Xi", 6, 6, "libxi6", "several mice"},
    {"openal", 1, 1, "libopenal1", "sound"},
    {"vorbisfile", 3, 3, "libvorbisfile3", "Ogg Vorbis files"},
    {"mpg123", 0, 0, "libmpg123-0", "MP3 files"},
    {"sndfile", 1, 1, "libsndfile1", "other sound files"},
    {"freetype", 6, 6, "libfreetype6", "text"},
    {"harfbuzz", 0, 0, "libharfbuzz0b", "text"},
    {"fribidi", 0, 0, "libfribidi0", "text"},
    {"unibreak", 1, 9, "libunibreak1", "text"},
    {"enet", 7, 7, "libenet7", "network play"},
    {"sodium", 23, 26, "libsodium23", "network play"},
    {"civetweb", 1, 1, "libcivetweb1", "the socket and the tools", CIR_CARRIED_FOR_DEVELOPMENT},
    {"edit", 2, 2, "libedit2", "the terminal's console", CIR_CARRIED_BY_NO_BUNDLE},
    {"embree3", 3, 3, "libembree3-3", "baking light", CIR_CARRIED_BY_NO_BUNDLE},
    {"curl", 4, 4, "libcurl4", "a shared cache", CIR_CARRIED_BY_NO_BUNDLE},
    {0},
};

static CirPath name_of(const CirLoadedLibrary *library, uint32_t version)
{
    return cir_path_format("lib%s.so.%u", library->stem, version);
}

CirPath cir_loaded_library_name(const CirLoadedLibrary *library)
{
    for (uint32_t version = library->oldest; version <= library->newest; version++) {
        const CirPath name = name_of(library, version);
        if (cir_library_locate(name.text, &(CirPath){""})) {
            return name;
        }
    }
    return name_of(library, library->oldest);
}
