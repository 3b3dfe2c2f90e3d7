#include "compile/map/entities/fgd.h"

#include "asset/resource_name.h"
#include "asset/roots.h"
#include "base/name.h"
#include "base/path.h"
#include "base/text.h"
#include "cirrate/draw.h"
#include "compile/map/compiler.h"
#include "compile/map/entities/class_check.h"
#include "compile/physics/check.h"
#include "map/gameplay.h"

#include <string.h>

#define BUILTIN_CLASSES "core/trenchbroom/builtin.fgd"

// The format has no escapes that all editors agree on, so what could end a string is replaced.
static void write_quoted(CirBuffer *fgd, const char *text)
{
    cir_buffer_write_text(fgd, "\"");
    for (; *text != '\0'; text++) {
        const char *own = *text == '"' ? "'" : *text == '\\' ? "/" : text;
        cir_buffer_write(fgd, (unsigned char)*text < ' ' ? " " : own, 1);
    }
    cir_buffer_write_text(fgd, "\"");
}

static void write_key(CirBuffer *fgd, const char *name, CirMapKeyType type, const char *doc,
                      const char *initial)
{
    const char *kinds[CIR_MAP_KEY_MAP + 1] = {[CIR_MAP_KEY_NUMBER] = "float",
                                              [CIR_MAP_KEY_LENGTH] = "float",
                                              [CIR_MAP_KEY_BOOL] = "choices",
                                              [CIR_MAP_KEY_COLOR] = "color255"};
    cir_buffer_format(fgd, "    %s(%s) : ", name, kinds[type] != NULL ? kinds[type] : "string");
    write_quoted(fgd, doc);

    if (type == CIR_MAP_KEY_BOOL) {
        const bool is_on = initial[0] != '\0' && strcmp(initial, "0") != 0;
        cir_buffer_format(fgd, " : %d = [ 0 : \"No\" 1 : \"Yes\" ]", is_on);
    } else if (initial[0] != '\0') {
        cir_buffer_write_text(fgd, " : ");
        write_quoted(fgd, initial);
    }
    cir_buffer_write_text(fgd, "\n");
}

// Whether the compiler or a declared key sets it, so that it is no key of its own.
static bool is_spoken_for(const CirMapClass *declared, const char *name)
{
    if (declared->has_brushes && (strcmp(name, "size") == 0 || strcmp(name, "offset") == 0 ||
                                  strcmp(name, "has_origin") == 0)) {
        return true;
    }
    if (strcmp(name, "name_locks") == 0) {
        return true;
    }
    for (uint32_t i = 0; i < declared->flags.count; i++) {
        if (strcmp(cir_text(&CIR_ITEMS(declared->flags)[i].name), name) == 0) {
            return true;
        }
    }
    return cir_map_class_has_key(declared, name);
}

static void write_property(CirBuffer *fgd, const CirProperty *property)
{
    const char *name = cir_name_text(property->name);
    if (property->kind == CIR_PROPERTY_TEXT) {
        write_key(fgd, name, CIR_MAP_KEY_TEXT, "", cir_name_text(property->text));
        return;
    }
    if (property->kind == CIR_PROPERTY_BOOL || property->kind == CIR_PROPERTY_NUMBER) {
        const bool is_bool = property->kind == CIR_PROPERTY_BOOL;
        write_key(fgd, name, is_bool ? CIR_MAP_KEY_BOOL : CIR_MAP_KEY_NUMBER, "",
                  cir_path_format("%g", property->number).text);
        return;
    }

    CirPath numbers = cir_path_format("%g", (double)property->vector.x);
    for (uint32_t i = 1; i < property->kind - CIR_PROPERTY_VEC2 + 2; i++) {
        numbers = cir_path_format("%s %g", numbers.text, (double)property->vector.raw[i]);
    }
    write_key(fgd, name, CIR_MAP_KEY_NUMBERS, "", numbers.text);
}

static void write_keys(CirBuffer *fgd, const CirMapClass *declared, const CirLevelEntity *top)
{
    for (uint32_t i = 0; i < declared->keys.count; i++) {
        const CirMapKeyRule *rule = &CIR_ITEMS(declared->keys)[i];
        write_key(fgd, cir_text(&rule->name), rule->meaning.type, cir_text(&rule->meaning.doc),
                  cir_text(&rule->meaning.initial));
    }

    const CirLevelComponent *script = cir_map_script_of(top);
    for (uint32_t i = 0; script != NULL && i < script->properties.count; i++) {
        const CirProperty *property = &CIR_ITEMS(script->properties)[i];
        const char *name = cir_name_text(property->name);
        if (cir_map_is_word(name) && !is_spoken_for(declared, name)) {
            write_property(fgd, property);
        }
    }
}

static void write_flags(CirBuffer *fgd, const CirMapClass *declared)
{
    if (declared->flags.count == 0) {
        return;
    }

    cir_buffer_write_text(fgd, "    spawnflags(flags) =\n    [\n");
    for (uint32_t i = 0; i < declared->flags.count; i++) {
        const CirMapFlagRule *rule = &CIR_ITEMS(declared->flags)[i];
        cir_buffer_format(fgd, "        %u : ", rule->meaning.bit);
        write_quoted(fgd,
                     cir_text(rule->meaning.doc.span.count > 0 ? &rule->meaning.doc : &rule->name));
        cir_buffer_write_text(fgd, " : 0\n");
    }
    cir_buffer_write_text(fgd, "    ]\n");
}

// An editor turns a model by the map's axes, so it would show any other facing the wrong way.
static void write_model(CirBuffer *fgd, const CirMapClass *declared, const CirLevelEntity *top)
{
    const CirMapSettings *settings = cir_map_settings_type.defaults;
    const double scale = settings->units_per_metre;
    for (uint32_t i = 0; i < declared->keys.count; i++) {
        const CirMapKeyRule *rule = &CIR_ITEMS(declared->keys)[i];
        if (strcmp(cir_text(&rule->meaning.field), "mesh.model") == 0) {
            cir_buffer_format(fgd, " model({ \"path\": %s, \"scale\": %g })", cir_text(&rule->name),
                              scale);
            return;
        }
    }

    const CirMesh *mesh = cir_level_component_value(top, &cir_mesh_component);
    const char *path = mesh == NULL ? "" : cir_name_text(mesh->model);
    if (path[0] != '\0' && cir_path_within_core(path) == NULL) {
        cir_buffer_write_text(fgd, " model({ \"path\": ");
        write_quoted(fgd, cir_resource_name_path(path).text);
        cir_buffer_format(fgd, ", \"scale\": %g })", scale * top->scale.x);
    }
}

static const char *bases_of(const char *name)
{
    if (strcmp(name, "worldspawn") == 0) {
        return "Daylight";
    }
    return cir_map_class_is_light(name) ? "Named, Lamp" : "Named, Fires, Facing";
}

static void write_class(CirBuffer *fgd, const char *name, const CirMapClass *declared,
                        const CirLevelEntity *top)
{
    const CirVec3 color = declared->color;
    cir_buffer_format(fgd, "\n@%sClass base(%s) color(%.0f %.0f %.0f)",
                      declared->has_brushes ? "Solid" : "Point", bases_of(name), color.x * 255.0,
                      color.y * 255.0, color.z * 255.0);
    if (!declared->has_brushes) {
        const CirVec3 low = declared->box_min;
        const CirVec3 high = declared->box_max;
        cir_buffer_format(fgd, " size(%.0f %.0f %.0f, %.0f %.0f %.0f)", (double)low.x,
                          (double)low.y, (double)low.z, (double)high.x, (double)high.y,
                          (double)high.z);
    }
    if (!declared->has_brushes && declared->keeps_axes) {
        write_model(fgd, declared, top);
    }

    cir_buffer_format(fgd, " = %s : ", name);
    write_quoted(fgd, cir_text(&declared->doc));
    cir_buffer_write_text(fgd, "\n[\n");
    write_keys(fgd, declared, top);
    write_flags(fgd, declared);
    cir_buffer_write_text(fgd, "]\n");
}

static bool write_unit(CirLevelCompilation *compilation, const char *folder, const char *file,
                       CirBuffer *fgd)
{
    CirCompileJob *job = compilation->job;
    const CirPath path = cir_path_append(folder, file);
    const CirPath name = cir_path_format("%.*s", (int)(cir_path_extension(file) - file), file);
    if (!cir_map_is_word(name.text)) {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path.text),
                 "no map can name this class; use only letters, digits, _ and -");
        return true;
    }

    // The project's own hides core's.
    const char *found = cir_map_find_class(job, name.text);
    if (found == NULL || strcmp(found, path.text) != 0) {
        return true;
    }

    CirMapClass declared = {0};
    const CirLevelEntity *top = cir_map_read_class(compilation, found, (CirPlace){0}, &declared);
    const bool is_part = strcmp(folder, CIR_CORE_CLASSES) == 0 && declared.doc.span.count == 0;
    if (top != NULL && !is_part) {
        cir_map_check_properties(job, found);
        write_class(fgd, name.text, &declared, top);
    }
    return top != NULL;
}

static bool write_folder(CirLevelCompilation *compilation, const char *folder, CirBuffer *fgd)
{
    const CirListing listing = cir_job_list(compilation->job, folder);
    bool valid = true;
    for (uint32_t i = 0; i < listing.count; i++) {
        if (cir_path_has_extension(listing.entries[i].name, ".unit")) {
            valid &= write_unit(compilation, folder, listing.entries[i].name, fgd);
        }
    }
    return valid;
}

static bool compile(CirCompileJob *job)
{
    // The project's level may be a map that is yet to be made, so its file is only parsed.
    const CirNode *project = cir_job_read_sjson(job, job->path, CIR_NOWHERE);
    const CirNode *name = cir_node_find(project, "name");
    const char *game = name != NULL && name->kind == CIR_NODE_STRING ? name->text : "";

    CirSource builtin;
    if (project == NULL || !cir_job_read_text(job, BUILTIN_CLASSES, CIR_NOWHERE, &builtin)) {
        return false;
    }

    CirBuffer fgd = {.heap = job->heap};
    cir_buffer_write(&fgd, builtin.bytes, builtin.size);

    CirLevelCompilation compilation = cir_level_compilation(job);
    bool valid = write_folder(&compilation, CIR_CORE_CLASSES, &fgd) &&
                 write_folder(&compilation, CIR_PROJECT_CLASSES, &fgd) &&
                 (!fgd.failed || cir_report_memory(job->diagnostics));
    valid = valid && cir_job_emit(job, &(CirFgd){cir_text_borrow(game),
                                                 cir_text_borrow(cir_buffer_text(&fgd))});

    cir_level_compilation_free(&compilation);
    cir_buffer_free(&fgd);
    return valid;
}

const CirCompiler cir_fgd_compiler = {
    .type = &cir_fgd_resource,
    .extensions = CIR_EXTENSIONS(".sjson"),
    .option = "fgd",
    .compile = compile,
};
