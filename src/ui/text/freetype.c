#include "ui/text/freetype.h"

#include "platform/library.h"

#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, freetype->name, "FT_" #name);

static void *allocate(FT_Memory memory, long size)
{
    return cir_heap_allocate(memory->user, (size_t)size);
}

static void release(FT_Memory memory, void *block)
{
    cir_heap_free(memory->user, block);
}

static void *resize(FT_Memory memory, long old_size, long size, void *block)
{
    (void)old_size;
    return cir_heap_resize(memory->user, block, (size_t)size);
}

static bool load_functions(CirFreeType *freetype, CirLibrary *library)
{
    bool is_whole = true;
    CIR_FREETYPE_FUNCTIONS(LOOK_UP)
    return is_whole;
}

bool cir_freetype_open(CirFreeType *freetype, CirHeap *heap, CirError *error)
{
    *freetype = (CirFreeType){
        .memory = {.user = heap, .alloc = allocate, .free = release, .realloc = resize},
    };

    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("freetype", 6, &cause);
    if (library == NULL || !load_functions(freetype, library)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "text needs FreeType; install the package 'libfreetype6' (%s)",
                        cause.message);
    }

    if (freetype->New_Library(&freetype->memory, &freetype->library) != 0) {
        return cir_fail_memory(error);
    }
    freetype->Add_Default_Modules(freetype->library);
    return true;
}

void cir_freetype_close(CirFreeType *freetype)
{
    if (freetype->library != NULL) {
        freetype->Done_Library(freetype->library);
        freetype->library = NULL;
    }
}

FT_Face cir_freetype_open_face(CirFreeType *freetype, const void *bytes, size_t size,
                               CirError *error)
{
    FT_Face face = NULL;
    const FT_Error status =
        freetype->New_Memory_Face(freetype->library, bytes, (FT_Long)size, 0, &face);
    if (status == FT_Err_Out_Of_Memory) {
        (void)cir_fail_memory(error);
        return NULL;
    }
    if (status != 0) {
        cir_error_set(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                      "this is not a TrueType or OpenType font, or it is cut off or damaged");
        return NULL;
    }

    if (!FT_IS_SCALABLE(face) || face->charmap == NULL) {
        cir_error_set(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE, "this font has no %s; use another",
                      FT_IS_SCALABLE(face) ? "table of Unicode characters" : "outlines");
        freetype->Done_Face(face);
        return NULL;
    }
    return face;
}
