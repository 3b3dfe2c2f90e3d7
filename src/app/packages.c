#include "app/packages.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "app/input/input.h"
#include "asset/package.h"
#include "base/array.h"
#include "base/context.h"
#include "base/name.h"
#include "base/variables.h"
#include "cirrate/api_table.h"
#include "cirrate/canvas.h"
#include "cirrate/engine.h"
#include "cirrate/package.h"
#include "cirrate/resource.h"
#include "cirrate/service.h"
#include "world/api/resource.h"

static const CirVariableDesc screen_variable = {
    .name = "package.screen",
    .doc = "Whether a progress bar covers the picture while `package.load` is at work.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

typedef struct Packages {
    CIR_ARRAY(CirName) awaited; // The world holds them, as it does all that is preloaded.
    bool is_loading;
    float progress; // Never falls while `is_loading`.
} Packages;

// A choice's text is too short for every path, so it holds the path's hash.
typedef struct Token {
    char text[17];
} Token;

static Token token_of(CirName package)
{
    Token token;
    snprintf(token.text, sizeof token.text, "%016" PRIx64, package);
    return token;
}

static void destroy(CirContext *context, void *data)
{
    Packages *packages = data;
    CIR_ARRAY_FREE(context->heap, packages->awaited);
}

static void stop_awaiting(Packages *packages, CirName package)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < packages->awaited.count; i++) {
        if (packages->awaited.items[i] != package) {
            packages->awaited.items[kept++] = packages->awaited.items[i];
        }
    }
    packages->awaited.count = kept;
}

static void measure(CirContext *context, Packages *packages)
{
    const float earlier = packages->is_loading ? packages->progress : 0;
    float sum = 0;
    packages->is_loading = false;

    for (uint32_t i = 0; i < packages->awaited.count; i++) {
        CirResource *package = cir_assets_find(context->assets, packages->awaited.items[i]);
        const bool is_loading =
            package != NULL && cir_resource_state(package) == CIR_RESOURCE_LOADING;
        sum += is_loading ? cir_assets_loaded_fraction(context->assets, package) : 1;
        packages->is_loading |= is_loading;
    }
    packages->progress =
        packages->is_loading ? CIR_MAX(earlier, sum / (float)packages->awaited.count) : 1;
}

// One at a time, and only into an empty queue, so that none pile up where no tick takes them, as in
// a replay. A package that has failed is announced too, or the game would wait for ever.
static void between_ticks(CirContext *context, void *data)
{
    Packages *packages = data;
    for (uint32_t i = 0; i < packages->awaited.count && !cir_input_has_choices(context); i++) {
        const CirName name = packages->awaited.items[i];
        const CirResource *package = cir_assets_find(context->assets, name);
        if (package != NULL && cir_resource_state(package) == CIR_RESOURCE_LOADING) {
            continue;
        }

        // It is gone if the game has started afresh.
        const Token token = token_of(name);
        if (package != NULL) {
            cir_input_choose(context, CIR_PACKAGE_CHOICE,
                             (CirAny){&cir_type_text, {.text = token.text}}, 0);
        }
        stop_awaiting(packages, name);
    }
    measure(context, packages);
}

static void draw(CirContext *context, void *data)
{
    Packages *packages = data;
    if (!packages->is_loading ||
        !cir_variables_find(context->variables, screen_variable.name)->value.boolean) {
        return;
    }

    const CirVec2 screen = cir_window_picture_size(context);
    const CirVec2 track = {{screen.x * 0.4f, CIR_MAX(2, screen.y / 120)}};
    const CirVec2 corner = {{(screen.x - track.x) / 2, screen.y * 0.75f}};
    const CirVec2 bar = {{track.x * packages->progress, track.y}};

    cir_canvas_reset(context);
    cir_canvas_rectangle(context, (CirVec2){0}, screen, (CirVec4){{0, 0, 0, 1}}, 0);
    cir_canvas_rectangle(context, corner, track, (CirVec4){{0.03f, 0.03f, 0.03f, 1}}, 0);
    cir_canvas_rectangle(context, corner, bar, (CirVec4){{0.8f, 0.8f, 0.8f, 1}}, 0);
}

static const CirService packages_service = {
    .name = "packages",
    .size = sizeof(Packages),
    .destroy = destroy,
    .between_ticks = between_ticks,
    .draw = draw,
};

// 0 after failing the call.
static CirName name_package(CirContext *context, const char *path)
{
    CirPath clean;
    if (!cir_resource_clean_name(context, NULL, path, &clean)) {
        return 0;
    }
    if (!cir_path_has_extension(clean.text, ".package")) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" is not the path of a .package file", path);
        return 0;
    }
    return cir_name_hash(clean.text);
}

static void package_load(CirContext *context, const char *path)
{
    Packages *packages = cir_service_data(context, &packages_service);
    const CirName name = name_package(context, path);
    if (packages == NULL || name == 0) {
        return;
    }

    cir_resource_preload(context, path);
    stop_awaiting(packages, name);
    CirName *awaited = CIR_ARRAY_PUSH(context->heap, packages->awaited);
    if (awaited == NULL) {
        cir_call_fail_memory(context);
        return;
    }
    *awaited = name;
    measure(context, packages);
}

static bool package_ready(CirContext *context, const char *path, uint32_t player)
{
    const CirName name = name_package(context, path);
    const CirChoice *choice = &cir_input_record(context, player)->choice;
    const CirAny value = cir_choice_value(choice);
    return value.type == &cir_type_text && strcmp(choice->name, CIR_PACKAGE_CHOICE) == 0 &&
           strcmp(value.as.text, token_of(name).text) == 0;
}

static void package_unload(CirContext *context, const char *path)
{
    Packages *packages = cir_service_data(context, &packages_service);
    const CirName name = name_package(context, path);
    if (packages != NULL && name != 0) {
        stop_awaiting(packages, name);
        cir_resource_release(context, path);
        cir_assets_drop_spares(context->assets);
        measure(context, packages);
    }
}

static float package_progress(CirContext *context)
{
    const Packages *packages = cir_service_data(context, &packages_service);
    return packages != NULL && packages->is_loading ? packages->progress : 1;
}

CIR_API_DEFINE(cir_package_api, CIR_PACKAGE_API);

const CirModule cir_packages_module = {
    .name = "package",
    .resource_types = CIR_ALL(CirResourceType, &cir_package_resource),
    .services = CIR_ALL(CirService, &packages_service),
    .variables = CIR_ALL(CirVariableDesc, &screen_variable),
    .apis = CIR_ALL(CirApi, &cir_package_api),
};
