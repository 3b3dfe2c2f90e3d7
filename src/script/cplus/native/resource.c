#include "script/cplus/native/resource.h"

#include "asset/block.h"
#include "base/name.h"
#include "base/path.h"

static const CirField library_fields[] = {
    {CIR_FIELD(CirCplusLibrary, stamp, &cir_type_hash)},
    {CIR_FIELD(CirCplusLibrary, source, &cir_type_text)},
    {CIR_FIELD(CirCplusLibrary, failure, &cir_type_text)},
    {CIR_FIELD(CirCplusLibrary, bytes, &cir_type_bytes)},
};
static const CirType library_type = {CIR_STRUCT("cplus_library", CirCplusLibrary, library_fields)};

// No tick can tell whether it has come, which is all that `is_presentation` asks.
const CirResourceType cir_cplus_library_resource = {
    .name = "cplus_library",
    .doc = "A script in C+, as native code.",
    .data = &library_type,
    .is_presentation = true,
};

CirName cir_cplus_library_name(CirName script)
{
    return cir_name(cir_path_format("%s?native", cir_name_text(script)).text);
}
