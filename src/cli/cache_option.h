// cli/cache_option.h: the row of `--cache`. Give its value to cir_shared_cache_choose.
#pragma once

#include "asset/shared_cache.h"
#include "cli/options.h"

#define CIR_CACHE_OPTION(offset)                                                                   \
    {                                                                                              \
        "cache", CIR_OPTION_TEXT, offset, "URL_OR_DIR",                                            \
            "Share compiled files through this server or folder. Default: "                        \
            "$" CIR_SHARED_CACHE_VARIABLE ".",                                                     \
            .check = cir_shared_cache_check                                                        \
    }
