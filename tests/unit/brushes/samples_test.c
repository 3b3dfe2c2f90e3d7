// Other people's levels, where CIRRATE_TEST_DATA names a folder that has them in maps/.
#include "compile/map/compiler.h"
#include "measure.h"
#include "support/project.h"

#include <stdlib.h>

// What the job found, kept until it has ended.
static struct {
    bool is_built;
    uint32_t ray_count;
    uint32_t leak_count;
    uint32_t portal_count;
    Measures skin;
    Probing probing;
} found;

static bool build_and_probe(CirCompileJob *job)
{
    CirMapImport map = {job};
    CirMapBrushSet *sets = NULL;
    found.is_built = cir_job_read_settings(job, &cir_map_settings_type, &map.settings) &&
                     cir_map_read_source(&map, &sets) && cir_map_build_brushes(&map, sets);
    if (found.is_built) {
        found.leak_count = map.leak_count;
        found.portal_count = map.portal_count;
        found.skin = measure_skin(&map, CIR_CONTENTS_SOLID);
        found.probing = probe_map(&map, &sets[0], true, found.ray_count);
    }
    return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE, "nothing is emitted");
}

CIR_TEST(real_levels_are_sealed_and_whole)
{
    static const struct {
        const char *name;
        uint32_t most_portals;
        bool is_long;
    } levels[] = {
        {"standard/offgrid_after.map", 10},    {"standard/stairsteptest.map", 150},
        {"quake2/q2_liquids.map", 10},         {"quake3/fan.map", 250},
        {"valve220/lqdm13.map", 1800},         {"valve220/lq_e0m1.map", 1100, true},
        {"valve220/lqdm2.map", 250, true},     {"valve220/qbspfeatures.map", 10, true},
        {"standard/old-start.map", 750, true}, {"standard/retrojam1_ericw.map", 2400, true},
        {"quake3/kaos2.map", 2500, true},      {"quake3/oa_bases3cl.map", 300, true},
        {"quake3/oacmpdm4.map", 5000, true},   {"quake3/oacmpdm5.map", 2100, true},
    };

    const char *data = getenv("CIRRATE_TEST_DATA");
    const CirPath maps = cir_path_join(data == NULL ? "" : data, "maps");
    if (data == NULL || cir_file_info(maps.text).kind != CIR_FILE_FOLDER) {
        print_message("CIRRATE_TEST_DATA does not name a folder with maps/\n");
        skip();
    }

    CirCompiler prober = cir_map_compiler;
    prober.compile = build_and_probe;
    const CirCompiler *const compilers[] = {&prober, NULL};
    CirTestProject *project =
        cir_test_project_create(&(CirTestProjectDesc){.compilers = compilers, .mount = maps.text});

    const bool is_long = getenv("CIRRATE_TEST_LONG") != NULL;
    found.ray_count = is_long ? 2000 : 200;
    for (uint32_t i = 0; i < CIR_COUNT(levels); i++) {
        if (levels[i].is_long && !is_long) {
            continue;
        }

        found.is_built = false;
        cir_test_project_compile(project, levels[i].name);
        assert_true(found.is_built);
        assert_int_equal(found.leak_count, 0);
        assert_in_range(found.portal_count, 1, levels[i].most_portals);
        assert_int_equal(found.skin.open_edges, 0);
        assert_probing_is_clean(found.probing);
    }
    cir_test_project_destroy(project);
}

int samples_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_levels_are_sealed_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
