// The API of cirrate/render.h.
#include "cirrate/render.h"

#include "asset/resource_name.h"
#include "base/context.h"
#include "base/name.h"
#include "base/schema_read.h"
#include "cirrate/api_table.h"
#include "cirrate/draw.h"
#include "cirrate/worlds.h"
#include "draw/area.h"
#include "render/settings.h"
#include "render/views.h"

#include <math.h>
#include <string.h>

static bool check_viewport(const CirSetup *setup, const char *name, CirError *error)
{
    return setup == NULL || cir_setup_find_viewport(setup, cir_name(name), error) != NULL;
}

// A number that is not finite is no error, so that a script's division by zero only hides its view.
static bool read_area(const CirNode *node, CirVec4 *area, CirError *error)
{
    bool valid = node->kind == CIR_NODE_ARRAY && node->child_count == 4;
    uint32_t count = 0;
    for (const CirNode *item = node->first_child; valid && item != NULL; item = item->next) {
        valid = item->kind == CIR_NODE_NUMBER;
        area->raw[count++] = fabs(item->number) < 1e9 ? (float)item->number : NAN;
    }
    if (!valid) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"area\" must be 4 numbers: left, top, width and height, from 0 to 1");
    }
    return cir_area_check(*area, error);
}

static bool read_instance(const CirNode *node, uint32_t *instance, CirError *error)
{
    const double number = node->number;
    if (node->kind != CIR_NODE_NUMBER || number != floor(number) || number < 0 ||
        number >= CIR_VIEWPORT_MAX_INSTANCES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "\"instance\" must be a whole number below %d", CIR_VIEWPORT_MAX_INSTANCES);
    }
    *instance = (uint32_t)number;
    return true;
}

static bool name_file(CirContext *context, const char *typed, const CirResourceType *type,
                      CirName *name, CirError *error)
{
    if (!cir_extensions_match(type->extensions, typed)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" is not the path of a %s",
                        typed, type->name);
    }
    return cir_assets_name_file(context->assets, typed, name, error);
}

static void keep_error(void *context, const CirError *error)
{
    *(CirError *)context = *error;
}

// Only a warning, since a game may give the same settings under each of its configs.
static void warn_of_lacking_setting(CirViews *views, const char *name)
{
    const CirName config = views->setup->name;
    const uint64_t key = cir_hash_more(config, name, strlen(name)) | 1U;
    if (cir_map_find(&views->lacking_settings, key) != NULL) {
        return;
    }
    cir_map_put(&views->lacking_settings, key, (CirMapValue){0});

    CirError error;
    cir_settings_find(views->setup, name, &error);
    cir_warn(views->diagnostics, error.code, CIR_NOWHERE,
             "under %s, render.world ignores one of its \"settings\", because %s",
             cir_name_text(config), error.message);
}

static bool check_setting(CirViews *views, const char *name, const CirLiteral *value,
                          CirError *error)
{
    const CirRenderConfig *config = views->setup->config;
    const uint32_t index = cir_setting_index(views->setup, cir_name_hash(name));
    if (index == config->settings.count) {
        warn_of_lacking_setting(views, name);
        return true;
    }
    return cir_setting_accepts(&CIR_ITEMS(config->declared_settings)[index], value, error);
}

static bool read_settings(CirViews *views, const CirNode *table, CirView *view, CirError *error)
{
    if (table->kind != CIR_NODE_OBJECT &&
        (table->kind != CIR_NODE_ARRAY || table->child_count > 0)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"settings\" must be a table of values by name");
    }
    if (table->child_count > CIR_MAX_VIEW_SETTINGS - view->first_setting) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a frame's views can have at most %d settings", CIR_MAX_VIEW_SETTINGS);
    }

    CirDiagnostics diagnostics = {keep_error, error};
    CirReader reader = {.diagnostics = &diagnostics};
    for (const CirNode *node = table->first_child; node != NULL; node = node->next) {
        CirNamedLiteral *own = &views->settings[view->first_setting + view->setting_count++];
        own->key.name = cir_name_hash(node->key->text);
        if (!cir_schema_read(&reader, &cir_type_literal, node, &own->value)) {
            return false;
        }
        if (views->setup != NULL && !check_setting(views, node->key->text, &own->value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_option(CirContext *context, const CirNode *option, CirView *view, CirError *error)
{
    static const char *const keys[] = {"area", "texture", "instance", "settings"};
    const char *key = option->key->text;
    if (strcmp(key, "area") == 0) {
        return read_area(option, &view->area, error);
    }
    if (strcmp(key, "texture") == 0) {
        const char *path = option->kind == CIR_NODE_STRING ? option->text : "";
        return name_file(context, path, &cir_texture_resource, &view->texture, error);
    }
    if (strcmp(key, "instance") == 0) {
        return read_instance(option, &view->instance, error);
    }
    if (strcmp(key, "settings") == 0) {
        return read_settings(context->views, option, view, error);
    }

    CirSuggestion suggestion = {.typed = key};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        cir_suggestion_offer(&suggestion, keys[i]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "a view has no option \"%s\"%s", key,
                    cir_suggestion_hint(&suggestion));
}

static bool read_options(CirContext *context, const CirNode *options, CirView *view,
                         CirError *error)
{
    if (options == NULL || options->kind == CIR_NODE_NULL ||
        (options->kind == CIR_NODE_ARRAY && options->child_count == 0)) {
        return true;
    }
    if (options->kind != CIR_NODE_OBJECT) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"options\" must be a table such as { area = { 0, 0, 0.5, 1 } }, not %s",
                        cir_node_describe(options));
    }

    bool valid = true;
    for (const CirNode *option = options->first_child; valid && option; option = option->next) {
        valid = read_option(context, option, view, error);
    }
    return valid;
}

static void add_view(CirContext *context, CirEntity entity, const CirCamera *camera,
                     const char *viewport, const CirNode *options)
{
    CirViews *views = context->views;
    CirView view = {entity,       cir_name_hash(viewport), CIR_ANY_INSTANCE,
                    camera->area, camera->texture,         views->setting_count};
    CirError error;
    if (!check_viewport(views->setup, viewport, &error) ||
        !read_options(context, options, &view, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return;
    }

    views->items[views->count++] = view;
    views->setting_count += view.setting_count;
}

static void render_world(CirContext *context, CirWorldId world, CirEntity camera,
                         const char *viewport, const CirNode *options)
{
    const CirCamera *values = cir_component_get(context, &cir_camera_component, camera);
    if (!cir_world_exists(context, world)) {
        cir_call_fail(context, CIR_ERROR_HANDLE, "there is no such world; use world.current()");
    } else if (values == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity given as \"camera\" has no camera");
    } else if (!cir_entity_equals(cir_entity_world(context, camera), world)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the camera \"%s\" is in another world; entity.world gives that one",
                      cir_entity_name(context, camera));
    } else if (context->views->count == CIR_MAX_VIEWS) {
        cir_call_fail(context, CIR_ERROR_LIMIT, "a frame can draw at most %d views", CIR_MAX_VIEWS);
    } else {
        add_view(context, camera, values, viewport, options);
    }
}

static void render_set_config(CirContext *context, const char *path)
{
    CirError error;
    CirName name = 0;
    if (name_file(context, path, &cir_render_config_resource, &name, &error)) {
        context->views->asked_config = name;
    } else {
        cir_call_fail(context, error.code, "%s", error.message);
    }
}

static const char *render_config(CirContext *context)
{
    const CirSetup *setup = context->views->setup;
    return setup == NULL ? "" : cir_name_text(setup->name);
}

static void render_reset_setting(CirContext *context, const char *name)
{
    const CirSetup *setup = context->views->setup;
    CirError error;
    if (setup == NULL) {
        return;
    }
    if (cir_settings_find(setup, name, &error) == NULL) {
        cir_call_fail(context, error.code, "%s", error.message);
        return;
    }

    CirVariable *variable = setup->settings[cir_setting_index(setup, cir_name_hash(name))];
    if (variable != NULL) {
        variable->value = variable->desc.initial.as;
        variable->is_set = false;
        variable->version++;
    }
}

static const char *list_targets(CirContext *context)
{
    CirBuffer *text = &context->views->answer;
    cir_buffer_clear(text);
    if (context->views->setup != NULL) {
        cir_shown_list(context->views->setup, text);
    }
    if (text->failed) {
        cir_call_fail_memory(context);
    } else if (text->size > 0) {
        text->bytes[--text->size] = '\0';
    }
    return cir_buffer_text(text);
}

static const char *render_show(CirContext *context, const char *target)
{
    if (target[0] == '\0') {
        return list_targets(context);
    }

    const CirSetup *setup = context->views->setup;
    CirVariable *variable = cir_variables_find(context->variables, cir_show_variable.name);
    CirShown shown;
    CirError error;
    if (!cir_shown_parse(target, &shown, &error) ||
        (setup != NULL && !cir_shown_check(&shown, setup, &error))) {
        cir_call_fail_with(context, &error);
        return "";
    }

    const CirAny value = {&cir_type_name, {.name = shown.resource == 0 ? 0 : cir_name(target)}};
    cir_variable_set_any(variable, &value, NULL);
    return "";
}

CIR_API_DEFINE(cir_render_api, CIR_RENDER_API);
