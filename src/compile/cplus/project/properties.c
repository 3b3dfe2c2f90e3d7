// A level compiles without its scripts, so only the whole project shows whether their properties
// fit.
#include "base/map.h"
#include "base/name.h"
#include "cirrate/cplus.h"
#include "compile/cplus/project/project.h"
#include "script/cplus/game/written.h"
#include "world/level.h"

typedef struct Check {
    CirBuild *build;
    CirMap reported; // A unit's line is met again wherever the unit is placed.
    CirName file;
} Check;

static CirPosition position_of(const Check *check, const CirLevelComponent *component, CirName name)
{
    for (uint32_t i = component->sites.count; i > 0; i--) {
        const CirPropertySite *site = &CIR_ITEMS(component->sites)[i - 1];
        if (site->name == name) {
            return (CirPosition){cir_name_text(site->file), site->place};
        }
    }
    return CIR_IN_FILE(cir_name_text(check->file));
}

static void report_once(Check *check, CirPosition position, const CirError *cause)
{
    const uint64_t facts[] = {cir_name_hash(position.path), position.place.line,
                              position.place.column, cir_name_hash(cause->message)};
    const uint64_t key = cir_hash(facts, sizeof facts);
    if (cir_map_find(&check->reported, key) != NULL) {
        return;
    }

    CirDiagnostics *diagnostics = cir_build_diagnostics(check->build);
    cir_report(diagnostics, cause->code, position, "%s", cause->message);
    if (!cir_map_put(&check->reported, key, (CirMapValue){0})) {
        cir_report_memory(diagnostics);
    }
}

static void check_component(Check *check, const CirLevelComponent *component)
{
    const CirCplus *fields = cir_span_items(&component->data.value);
    const CirCplusProgram *program =
        cir_build_find(check->build, &cir_cplus_resource, fields->script);
    for (uint32_t i = 0; program != NULL && i < component->properties.count; i++) {
        const CirProperty *property = &CIR_ITEMS(component->properties)[i];
        CirError error;
        if (!cir_cplus_check_written(program, property, &error)) {
            report_once(check, position_of(check, component, property->name), &error);
        }
    }
}

static void check_files(Check *check, const CirResourceType *type)
{
    const CirName tag = cir_name_hash(cir_cplus_component.type->name);
    for (CirBuilt built = {0}; cir_build_next(check->build, type, &built);) {
        const CirLevelData *level = built.data;
        check->file = built.name;
        for (uint32_t i = 0; i < level->entities.count; i++) {
            const CirLevelComponent *component =
                cir_level_entity_component(&CIR_ITEMS(level->entities)[i], tag);
            if (component != NULL && component->properties.count > 0) {
                check_component(check, component);
            }
        }
    }
}

void cir_cplus_check_project_properties(CirBuild *build)
{
    Check check = {build, {.heap = cir_build_arena(build)->heap}};
    check_files(&check, &cir_unit_resource);
    check_files(&check, &cir_level_resource);
    cir_map_free(&check.reported);
}
