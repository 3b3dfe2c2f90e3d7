#include "asset/shared_cache.h"

#include <stdlib.h>
#include <string.h>

#include "platform/variable.h"

#define SCHEME_END "://"

const char *cir_shared_cache_address(void)
{
    const char *address = getenv(CIR_SHARED_CACHE_VARIABLE);
    return address == NULL || address[0] == '\0' ? NULL : address;
}

bool cir_shared_cache_is_url(const char *address)
{
    return strstr(address, SCHEME_END) != NULL;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool cir_shared_cache_check(const char *address, CirError *error)
{
    if (!cir_shared_cache_is_url(address)) {
        return true;
    }

    const CirPath folded = cir_path_fold(address);
    const bool is_http =
        starts_with(folded.text, "http://") || starts_with(folded.text, "https://");
    if (!is_http || strpbrk(address, "?# \t\r\n") != NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a cache is a folder, or an http:// or https:// URL with no space, ? or #, "
                        "not \"%s\"",
                        cir_shared_cache_describe(address).text);
    }
    return true;
}

CirPath cir_shared_cache_describe(const char *address)
{
    const char *scheme_end = strstr(address, SCHEME_END);
    const char *password_end = scheme_end == NULL ? NULL : strrchr(scheme_end, '@');
    if (password_end == NULL) {
        return cir_path_format("%s", address);
    }
    return cir_path_format("%.*s" SCHEME_END "%s", (int)(scheme_end - address), address,
                           password_end + 1);
}

void cir_shared_cache_choose(const char *address)
{
    if (address != NULL) {
        cir_environment_set(CIR_SHARED_CACHE_VARIABLE, address);
    }
}
