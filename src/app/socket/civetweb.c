#include "app/socket/civetweb.h"

#include "platform/library.h"

#define LOOK_UP(name)                                                                              \
    web->mg_##name = (__typeof__(web->mg_##name))cir_library_function(library, "mg_" #name);       \
    missing = web->mg_##name == NULL ? "mg_" #name : missing;

bool cir_civetweb_load(CirCivetweb *web, CirError *error)
{
    CirError cause = {0};
    CirLibrary *library = cir_library_open("civetweb", 1, &cause);
    if (library == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "the socket needs civetweb; install the package 'libcivetweb1' (%s)",
                        cause.message);
    }

    const char *missing = NULL;
    CIR_CIVETWEB_FUNCTIONS(LOOK_UP)
    if (missing != NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "this civetweb has no '%s'; update the package 'libcivetweb1'", missing);
    }

    web->mg_init_library(MG_FEATURES_WEBSOCKET);
    return true;
}

const struct mg_request_info *cir_civetweb_request_info(const struct mg_connection *connection)
{
    // The library is loaded, since it made the connection.
    CirLibrary *library = cir_library_open("civetweb", 1, NULL);
    const CirLibraryFunction function = cir_library_function(library, "mg_get_request_info");
    return ((__typeof__(mg_get_request_info) *)function)(connection);
}
