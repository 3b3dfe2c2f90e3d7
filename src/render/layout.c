#include "render/layout.h"

#include "base/name.h"
#include "base/path.h"
#include "draw/area.h"

#include <math.h>

#define DEFAULT_VIEWPORT "default"

typedef struct Placer {
    CirLayout *layout;
    CirDevice *device;
    CirSetup *setup;
    const CirViews *asked;
    const CirScene *scene;
    const CirGpuFrame *frame;
} Placer;

typedef struct Span {
    uint32_t length;
    uint32_t start; // Of what is on the screen.
    uint32_t shown;
    uint32_t skipped;
} Span;

// Each edge is rounded by itself, so that neighbours neither overlap nor leave a gap.
static Span span_of(float start, float length, uint32_t side)
{
    const double first = round((double)start * side);
    const double end = round((double)(start + length) * side);
    const double shown_first = fmax(first, 0);
    const double shown = fmin(end, side) - shown_first;
    if (!isfinite(first) || !isfinite(end) || shown <= 0) {
        return (Span){0};
    }

    const bool is_cut = end - first > (double)side * CIR_LARGEST_AREA;
    return (Span){(uint32_t)(is_cut ? shown : end - first), (uint32_t)shown_first, (uint32_t)shown,
                  is_cut ? 0 : (uint32_t)(shown_first - first)};
}

static void measure(const Placer *placer, const CirView *view, CirPlacedView *placed)
{
    if (view->texture != 0) {
        const CirDeviceTexture *image = cir_map_pointer(&placer->device->textures, view->texture);
        if (image != NULL && image->shape == CIR_TEXTURE_2D) {
            placed->width = image->width;
            placed->height = image->height;
        }
        return;
    }

    const CirGpuFrame *frame = placer->frame;
    const Span across = span_of(view->area.x, view->area.z, frame->width);
    const Span down = span_of(view->area.y, view->area.w, frame->height);
    placed->width = across.length;
    placed->height = down.length;
    placed->shown = (CirGpuArea){across.start, down.start, across.shown, down.shown};
    placed->source = (CirGpuArea){across.skipped, down.skipped, across.shown, down.shown};
    placed->is_whole = across.length == frame->width && across.shown == frame->width &&
                       down.length == frame->height && down.shown == frame->height;
}

static const CirViewportSetup *viewport_of(const Placer *placer, const CirSceneCamera *camera,
                                           CirName name)
{
    const CirSetup *setup = placer->setup;
    if (name == 0) {
        const CirMapValue *usual =
            cir_map_find(&setup->viewports_by_name, cir_name_hash(DEFAULT_VIEWPORT));
        return &setup->viewports[usual == NULL ? 0 : usual->number];
    }

    CirError error;
    const CirViewportSetup *viewport = cir_setup_find_viewport(setup, name, &error);
    if (viewport == NULL) {
        const CirPath which = camera->name[0] == '\0'
                                  ? cir_path_format("a camera with no name")
                                  : cir_path_format("the camera \"%s\"", camera->name);
        cir_report(&placer->device->diagnostics, error.code,
                   CIR_IN_FILE(cir_name_text(setup->name)), "%s draws nothing, because %s",
                   which.text, error.message);
    }
    return viewport;
}

static void place(const Placer *placer, const CirView *view, const CirScene *scene,
                  const CirSceneCamera *camera)
{
    CirLayout *layout = placer->layout;
    const CirViewportSetup *viewport = viewport_of(placer, camera, view->viewport);
    CirPlacedView placed = {
        .scene = scene,
        .camera = camera,
        .viewport = viewport == NULL ? 0 : (uint32_t)(viewport - placer->setup->viewports),
        .instance = view->instance,
        .settings = &placer->asked->settings[view->first_setting],
        .setting_count = view->setting_count,
        .texture = view->texture,
    };
    measure(placer, view, &placed);
    if (viewport == NULL || placed.width == 0 || placed.height == 0) {
        return;
    }

    if (layout->count == CIR_MAX_VIEWS) {
        cir_report(&placer->device->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                   "a frame can draw at most %d views, so some cameras show nothing",
                   CIR_MAX_VIEWS);
        return;
    }
    layout->views[layout->count++] = placed;
}

static void place_camera(const Placer *placer, const CirSceneCamera *camera)
{
    const CirCamera *values = &camera->values;
    const CirView view = {camera->entity, values->viewport, CIR_ANY_INSTANCE, values->area,
                          values->texture};
    place(placer, &view, placer->scene, camera);
}

// Gives how many were asked for, whether or not they show anything.
static uint32_t place_asked(const Placer *placer, bool of_textures)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < placer->asked->count; i++) {
        const CirView *view = &placer->asked->items[i];
        if ((view->texture != 0) != of_textures) {
            continue;
        }

        count++;
        const CirScene *scene = placer->scene;
        const CirSceneCamera *camera = cir_scene_find_camera(&scene, view->camera);
        if (camera != NULL) {
            place(placer, view, scene, camera);
        }
    }
    return count;
}

static bool was_asked_for(const CirViews *asked, CirEntity camera)
{
    bool found = false;
    for (uint32_t i = 0; i < asked->count; i++) {
        found |= cir_entity_equals(asked->items[i].camera, camera);
    }
    return found;
}

static void place_asking_cameras(const Placer *placer, bool of_textures)
{
    CirLayout *layout = placer->layout;
    const uint32_t first = layout->count;
    for (uint32_t i = 0; i < placer->scene->cameras.count; i++) {
        const CirSceneCamera *camera = &placer->scene->cameras.items[i];
        if (!camera->is_idle && !cir_camera_is_plain(&camera->values) &&
            (camera->values.texture != 0) == of_textures &&
            !was_asked_for(placer->asked, camera->entity)) {
            place_camera(placer, camera);
        }
    }

    // By insertion, which keeps the oldest first among those of one order.
    CirPlacedView *views = layout->views;
    for (uint32_t i = first + 1; i < layout->count; i++) {
        const CirPlacedView view = views[i];
        uint32_t at = i;
        for (; at > first && views[at - 1].camera->values.order > view.camera->values.order; at--) {
            views[at] = views[at - 1];
        }
        views[at] = view;
    }
}

static void place_main_camera(const Placer *placer)
{
    static const CirSceneCamera onlooker = {
        .transform = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 5}}}},
        .values = CIR_CAMERA_DEFAULTS,
    };
    const CirScene *scene = placer->scene;

    // Players, and so their cameras, may come with the first tick, for which a match can wait long.
    const bool lacks_camera =
        scene->cameras.count == 0 && scene->meshes.count > 0 && scene->seconds > 0;
    if (lacks_camera && !placer->layout->has_warned_of_camera) {
        cir_warn(placer->device->outer_diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE,
                 "the world has no camera, so it is seen from [0 0 5]; give an entity camera = {}");
    }
    placer->layout->has_warned_of_camera = lacks_camera;

    bool are_all_idle = true;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        const CirSceneCamera *camera = &scene->cameras.items[i];
        if (!camera->is_idle && cir_camera_is_plain(&camera->values)) {
            place_camera(placer, camera);
            return;
        }
        are_all_idle = are_all_idle && camera->is_idle;
    }
    if (are_all_idle) {
        place_camera(placer, scene->cameras.count == 0 ? &onlooker : &scene->cameras.items[0]);
    }
}

// Gives each view with no instance the lowest free one; in the first round, only one that its
// camera had last, so that its history stays its own when other views come and go.
static void claim_instances(const Placer *placer, bool only_own)
{
    CirLayout *layout = placer->layout;
    for (uint32_t i = 0; i < layout->count; i++) {
        CirPlacedView *view = &layout->views[i];
        CirEntity *cameras = placer->setup->viewports[view->viewport].cameras;
        bool is_taken[CIR_VIEWPORT_MAX_INSTANCES] = {false};
        for (uint32_t j = 0; j < layout->count; j++) {
            const CirPlacedView *other = &layout->views[j];
            if (other->viewport == view->viewport && other->instance != CIR_ANY_INSTANCE) {
                is_taken[other->instance] = true;
            }
        }

        for (uint32_t j = 0; view->instance == CIR_ANY_INSTANCE && j < CIR_COUNT(is_taken); j++) {
            if (!is_taken[j] &&
                (!only_own || cir_entity_equals(cameras[j], view->camera->entity))) {
                view->instance = j;
                cameras[j] = view->camera->entity;
            }
        }
    }
}

static void drop_views_without_instance(const Placer *placer)
{
    CirLayout *layout = placer->layout;
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->views[i].instance != CIR_ANY_INSTANCE) {
            layout->views[count++] = layout->views[i];
        }
    }

    if (count < layout->count) {
        cir_report(&placer->device->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                   "a viewport can draw at most %d views in a frame; give the rest another",
                   CIR_VIEWPORT_MAX_INSTANCES);
    }
    layout->count = count;
}

static bool areas_overlap(CirGpuArea left, CirGpuArea right)
{
    return left.x < right.x + right.width && right.x < left.x + left.width &&
           left.y < right.y + right.height && right.y < left.y + left.height;
}

// From the last, so that the screen's views keep their scratch when those of textures come and go.
static void relate_views(CirLayout *layout)
{
    for (uint32_t i = layout->count; i > 0; i--) {
        CirPlacedView *view = &layout->views[i - 1];
        for (uint32_t j = 0; j + 1 < i; j++) {
            view->covers_earlier |= areas_overlap(view->shown, layout->views[j].shown);
        }

        for (uint32_t j = i; j < layout->count; j++) {
            const CirPlacedView *later = &layout->views[j];
            if (later->viewport != view->viewport) {
                continue;
            }
            if (later->width == view->width && later->height == view->height) {
                view->scratch = later->scratch;
                break;
            }
            view->scratch =
                CIR_MIN(CIR_MAX(view->scratch, later->scratch + 1), CIR_VIEWPORT_MAX_INSTANCES - 1);
        }
    }
}

void cir_layout_make(CirLayout *layout, CirDevice *device, CirSetup *setup, const CirViews *asked,
                     const CirScene *scene, const CirGpuFrame *frame)
{
    const Placer placer = {layout, device, setup, asked, scene, frame};
    layout->count = 0;

    place_asking_cameras(&placer, true);
    place_asked(&placer, true);
    if (place_asked(&placer, false) == 0) {
        place_main_camera(&placer);
        place_asking_cameras(&placer, false);
    }

    claim_instances(&placer, true);
    claim_instances(&placer, false);
    drop_views_without_instance(&placer);
    relate_views(layout);
}
