#include "compile/map/compiler.h"

#include "base/path.h"
#include "compile/map/brushes/brushes.h"
#include "compile/map/emit.h"
#include "compile/map/entities/level.h"
#include "compile/map/quake3/quake3.h"
#include "compile/map/vbsp/vbsp.h"
#include "world/level.h"

static bool import(CirMapImport *map)
{
    CirCompileJob *job = map->job;
    if (cir_path_has_extension(job->path, ".map")) {
        CirMapBrushSet *sets = NULL;
        return cir_map_read_source(map, &sets) && cir_map_build_brushes(map, sets);
    }

    CirSource source;
    if (!cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }
    return cir_map_is_vbsp(source) ? cir_map_import_vbsp(map, source)
                                   : cir_map_import_quake3(map, source);
}

static bool compile(CirCompileJob *job)
{
    CirMapImport map = {job};
    CirMapParts parts = {0};
    return cir_job_read_settings(job, &cir_map_settings_type, &map.settings) && import(&map) &&
           cir_map_emit_parts(&map, &parts) && cir_map_emit_level(&map, &parts);
}

const CirCompiler cir_map_compiler = {
    .type = &cir_level_resource,
    .extensions = CIR_EXTENSIONS(".map", ".bsp"),
    .compile = compile,
    .inspect = cir_map_inspect,
    .inspect_part = "bsp",
    .is_slow = true,
};
