#include "compile/map/vbsp/vbsp.h"

#include <string.h>

#include "base/name.h"
#include "compile/map/source/entity_lump.h"
#include "compile/map/vbsp/steps.h"

bool cir_map_is_vbsp(CirSource source)
{
    return source.size >= 4 &&
           (memcmp(source.bytes, "VBSP", 4) == 0 || memcmp(source.bytes, "PSBV", 4) == 0);
}

static bool read_lumps(CirVbspImport *import, CirSource source)
{
    CirCompileJob *job = import->map->job;
    CirError error;
    const bool is_sound = cir_vbsp_read(job->arena, source, &import->bsp, &error) &&
                          cir_vbsp_check(job->arena, source.path, &import->bsp, &error);
    if (!is_sound) {
        cir_job_report(job, &error);
    }
    return is_sound;
}

static bool read_entities(const CirVbspImport *import)
{
    const CirVbsp *bsp = &import->bsp;
    return cir_map_read_entity_lump(import->map, bsp->entities.items, bsp->entities.count,
                                    bsp->models.count);
}

static bool summarise(const CirVbspImport *import)
{
    CirMapImport *map = import->map;
    map->summary.flavour = cir_name("vbsp");
    map->summary.version = import->bsp.version;
    map->summary.brushes = import->bsp.brushes.count;
    map->summary.patches = import->bsp.displacements.count;
    return cir_map_list_materials(map);
}

bool cir_map_import_vbsp(CirMapImport *map, CirSource source)
{
    CirVbspImport import = {map};
    bool is_good = read_lumps(&import, source) && read_entities(&import) &&
                   cir_vbsp_make_materials(&import) && cir_vbsp_emit_light(&import);
    for (uint32_t i = 0; is_good && i < map->model_count; i++) {
        is_good = cir_vbsp_convert_faces(&import, i);
    }
    return is_good && cir_vbsp_convert_brushes(&import) && cir_vbsp_turn_models(map) &&
           cir_vbsp_convert_tree(&import) && summarise(&import);
}
