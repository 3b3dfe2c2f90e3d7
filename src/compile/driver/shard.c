#include "compile/driver/shard.h"

#include "asset/program.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "compile/driver/missing.h"

typedef struct Traits {
    bool is_costly;
    bool has_options;
    CirName group; // The units of one group go to one machine.
} Traits;

// A map's bakes and a model's shapes need what that file compiles to, so they stay with it. A
// shader's programs do not, and there are many.
static Traits traits_of(const CirWorkshop *workshop, CirName unit)
{
    const CirPath typed = cir_resource_name_path(cir_name_text(unit));
    const CirPath options = cir_resource_name_options(cir_name_text(unit));
    const CirPath path = cir_path_complete(&(CirSourceView){&workshop->sources}, workshop->registry,
                                           NULL, typed.text);

    const CirCompiler compiler = cir_workshop_compiler(workshop, path.text, options.text);
    const bool is_program = compiler.type == &cir_program_resource;
    return (Traits){.is_costly = is_program || compiler.is_slow || compiler.is_background,
                    .has_options = options.text[0] != '\0',
                    .group = is_program ? unit : cir_name_hash(path.text)};
}

bool cir_shard_takes(CirShard shard, const CirWorkshop *workshop, CirName unit, CirName user)
{
    if (shard.count <= 1) {
        return true;
    }

    const Traits traits = traits_of(workshop, unit);
    if (!traits.is_costly || traits.group % shard.count == shard.index) {
        return true;
    }

    // Only this machine has seen what its model asks of a texture.
    return user != 0 && traits.has_options && traits_of(workshop, user).is_costly;
}
