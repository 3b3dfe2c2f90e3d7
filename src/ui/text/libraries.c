#include "ui/text/libraries.h"

#include "platform/library.h"

// libunibreak numbers its file anew with each release, though these functions have never changed.
enum {
    NEWEST_UNIBREAK = 9
};

#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, libraries->name, #name);

static bool load_harfbuzz(CirTextLibraries *libraries, CirError *cause)
{
    CirLibrary *library = cir_library_open("harfbuzz", 0, cause);
    bool is_whole = library != NULL;
    if (is_whole) {
        CIR_HARFBUZZ_FUNCTIONS(LOOK_UP)
    }
    return is_whole;
}

static bool load_fribidi(CirTextLibraries *libraries, CirError *cause)
{
    CirLibrary *library = cir_library_open("fribidi", 0, cause);
    bool is_whole = library != NULL;
    if (is_whole) {
        CIR_FRIBIDI_FUNCTIONS(LOOK_UP)
    }
    return is_whole;
}

static bool load_unibreak(CirTextLibraries *libraries, CirError *cause)
{
    CirLibrary *library = cir_library_open("unibreak", 1, cause);
    for (uint32_t version = 2; library == NULL && version <= NEWEST_UNIBREAK; version++) {
        CirError ignored;
        library = cir_library_open("unibreak", version, &ignored);
    }

    bool is_whole = library != NULL;
    if (is_whole) {
        CIR_UNIBREAK_FUNCTIONS(LOOK_UP)
    }
    return is_whole;
}

bool cir_text_libraries_open(CirTextLibraries *libraries, CirError *error)
{
    static const struct {
        bool (*load)(CirTextLibraries *libraries, CirError *cause);
        const char *name;
        const char *package;
    } needed[] = {
        {load_harfbuzz, "HarfBuzz", "libharfbuzz0b"},
        {load_fribidi, "FriBidi", "libfribidi0"},
        {load_unibreak, "libunibreak", "libunibreak1"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(needed); i++) {
        CirError cause = {.message = "the one installed is too old"};
        if (!needed[i].load(libraries, &cause)) {
            return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                            "text needs %s; install the package '%s' (%s)", needed[i].name,
                            needed[i].package, cause.message);
        }
    }

    libraries->init_linebreak();
    libraries->init_wordbreak();
    return true;
}

hb_font_t *cir_text_create_shaper(const CirTextLibraries *libraries, const void *bytes,
                                  uint32_t size)
{
    hb_blob_t *blob = libraries->hb_blob_create(bytes, size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = libraries->hb_face_create(blob, 0);
    hb_font_t *shaper = libraries->hb_font_create(face);
    libraries->hb_face_destroy(face);
    libraries->hb_blob_destroy(blob);
    return shaper;
}
