#include "support/shared_core.h"

#include <string.h>

#include "asset/shared_cache.h"
#include "platform/variable.h"

void cir_test_share_core(const char *folder)
{
    const bool tests_compiling = strcmp(folder, "content") == 0 || strcmp(folder, "shader") == 0;
    cir_shared_cache_choose(tests_compiling ? "" : CIR_TEST_BINARY_DIR "/compiled-core");
    cir_environment_set(CIR_SHARED_PREFIX_VARIABLE, tests_compiling ? "" : "core/");
}
