#include "app/modules.h"

#include "asset/shader.h"
#include "base/variables.h"

// Systems tick in this order.
static const CirModule *const modules[] = {
    &cir_base_module,
    &cir_shading_module,
    NULL,
};

const CirRegistry cir_builtin_registry = {modules};
