#include "compile/light/embree.h"

#include "platform/library.h"

#define LOOK_UP(name)                                                                              \
    embree->rtc##name = (__typeof__(embree->rtc##name))cir_library_function(library, "rtc" #name); \
    missing = embree->rtc##name == NULL ? "rtc" #name : missing;

bool cir_embree_load(CirEmbree *embree, CirError *error)
{
    CirError cause = {0};
    CirLibrary *library = cir_library_open("embree3", 3, &cause);
    if (library == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "baking light needs Embree; install the package 'libembree3-3' (%s)",
                        cause.message);
    }

    const char *missing = NULL;
    CIR_EMBREE_FUNCTIONS(LOOK_UP)
    return missing == NULL ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "this Embree has no '%s'; update the package 'libembree3-3'", missing);
}
