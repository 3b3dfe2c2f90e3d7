#include "script/lua/resource.h"

static const CirField script_fields[] = {
    {CIR_FIELD(CirScriptData, source, &cir_type_text)},
};

static const CirType script_type = {CIR_STRUCT("script", CirScriptData, script_fields)};

const CirResourceType cir_script_resource = {
    .name = "script",
    .doc = "A game's script, or a module that it requires, in Lua 5.4.",
    .extensions = CIR_EXTENSIONS(".lua"),
    .data = &script_type,
};

const CirResourceType cir_data_resource = {
    .name = "data",
    .doc = "Values of a game's own, which a script reads with `cir.data`.",
    .extensions = CIR_EXTENSIONS(".sjson"),
    .data = &script_type,
};

static CirAssetsBlame excuse_scripts(void *context, const CirResourceType *type)
{
    (void)context;
    return (CirAssetsBlame){.is_optional = type == &cir_script_resource};
}

const CirAssetsAsker cir_lua_save_asker = {excuse_scripts};
