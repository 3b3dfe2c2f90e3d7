#include "compile/driver/describe.h"

#include "anim/set.h"
#include "app/project.h"
#include "asset/material.h"
#include "asset/model.h"
#include "asset/shader.h"
#include "asset/texture.h"
#include "audio/samples/settings.h"
#include "audio/samples/sound.h"
#include "base/schema_describe.h"
#include "compile/anim/source.h"
#include "compile/map/compiler.h"
#include "compile/model/settings.h"
#include "compile/shader/material_keys.h"
#include "compile/shader/shader_source.h"
#include "compile/texture/import.h"
#include "ui/sprites/atlas.h"
#include "ui/sprites/atlas_source.h"
#include "ui/text/field_source.h"
#include "world/level.h"

typedef struct Schemas {
    const CirResourceType *resource;
    const CirType *source;
    const CirType *settings; // Of its `.import` files.
    const CirType *format;   // Of only its files that end in the name of this.
    bool is_typed_as_its_data;
} Schemas;

// For the types that have compilers of their own.
static const Schemas compiled_types[] = {
    {&cir_animation_resource, .source = &cir_animation_source_type},
    {&cir_atlas_resource, .source = &cir_type_atlas_source},
    {&cir_level_resource, .settings = &cir_map_settings_type},
    {&cir_material_resource, .source = &cir_type_material_keys},
    {&cir_model_resource, .settings = &cir_model_settings_type},
    {&cir_project_resource, .is_typed_as_its_data = true},
    {&cir_shader_resource, .source = &cir_type_shader_source},
    {&cir_sound_resource, .settings = &cir_type_recording_settings, .is_typed_as_its_data = true},
    {&cir_texture_resource, .settings = &cir_type_texture_settings,
     .format = &cir_type_field_source},
};

static Schemas schemas_of(const CirWorkshop *workshop, const CirResourceType *type)
{
    for (uint32_t i = 0; i < CIR_COUNT(compiled_types); i++) {
        if (compiled_types[i].resource == type) {
            return compiled_types[i];
        }
    }

    const CirCompiler compiler = cir_workshop_compiler(workshop, type->extensions[0], "");
    return (Schemas){type, .is_typed_as_its_data = compiler.type == type && !compiler.compile};
}

static void write_schema(const CirWorkshop *workshop, CirBuffer *json, const char *key,
                         const CirType *schema)
{
    if (schema != NULL) {
        cir_buffer_format(json, ", \"%s\": ", key);
        cir_schema_write_description(json, workshop->registry, schema);
    }
}

void cir_describe_sources(const CirWorkshop *workshop, CirBuffer *json)
{
    const char *separator = "";
    const CirResourceType *type = NULL;
    cir_buffer_write_text(json, "{");

    for (uint32_t i = 0; (type = cir_registry_resource_type(workshop->registry, i)) != NULL; i++) {
        if (type->extensions == NULL) {
            continue;
        }

        const Schemas schemas = schemas_of(workshop, type);
        cir_buffer_format(json, "%s\"%s\": ", separator, type->name);
        cir_json_write_text_member(json, "{", "doc", type->doc != NULL ? type->doc : "");
        cir_buffer_write_text(json, ", \"extensions\": ");
        cir_json_write_texts(json, type->extensions);
        write_schema(workshop, json, "source",
                     schemas.is_typed_as_its_data ? type->data : schemas.source);
        write_schema(workshop, json, "settings", schemas.settings);
        if (schemas.format != NULL) {
            write_schema(workshop, json, schemas.format->name, schemas.format);
        }
        cir_buffer_write_text(json, "}");
        separator = ",\n";
    }
    cir_buffer_write_text(json, "}");
}
