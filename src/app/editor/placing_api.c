// The functions that find, measure, select and move the entities of what is shown.
#include "app/editor/api.h"

#include <cglm/struct.h>
#include <string.h>

#include "app/editor/measure.h"
#include "app/editor/state.h"
#include "app/socket/methods.h"
#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/engine.h"
#include "world/state.h"

// NULL after failing the call.
static CirEditor *editor_with_keys(CirContext *context)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor != NULL) {
        cir_keys_follow(&editor->keys, context, editor->shown.name);
        cir_measure_begin(context);
    }
    return editor;
}

// A subject has no entities written in it, so [] stands for all of it.
static uint32_t find_entity(const CirEditor *editor, CirKeyHash hash)
{
    const bool is_subject = editor->shown.kind == CIR_STAGED_SUBJECT;
    return is_subject && hash == cir_key_hash_of_top() ? editor->shown.stand.index
                                                       : cir_keys_find(&editor->keys, hash);
}

static bool check_list(CirContext *context, const CirNode *list, const char *of_what)
{
    const bool is_list = list == NULL || list->kind == CIR_NODE_ARRAY;
    if (!is_list) {
        cir_call_fail(context, CIR_ERROR_TYPE, "expected a list of %s, not %s", of_what,
                      cir_node_describe(list));
    }
    return is_list;
}

static void write_entity(CirContext *context, CirEditor *editor, uint32_t index, uint32_t owner)
{
    const CirEntity entity = cir_entities_handle(&context->world->entities, index);
    cir_buffer_format(&editor->json, "\"entity\": %.0f, \"keys\": ", cir_handle_to_number(entity));
    cir_keys_write(&editor->keys, owner, &editor->json);
}

// Between a picture's pixels and the world.
typedef struct Lens {
    CirToolCamera camera;
    CirVec2 middle;
    float pixel_size; // At a metre from the eye; or without perspective, anywhere.
} Lens;

static bool make_lens(CirContext *context, const CirEditor *editor, Lens *lens)
{
    if (!cir_editor_find_camera(context, editor, &lens->camera)) {
        return false;
    }

    const float height = lens->camera.orthographic_height > 0
                             ? lens->camera.orthographic_height
                             : 2 * tanf(lens->camera.fov * CIR_DEGREES / 2);
    lens->middle = glms_vec2_scale(cir_window_picture_size(context), 0.5f);
    lens->pixel_size = height / (2 * lens->middle.y);
    return true;
}

// The point in the world that a pixel shows at this depth.
static CirVec3 unproject(const Lens *lens, CirVec2 pixel, float depth)
{
    const float size = lens->pixel_size * (lens->camera.orthographic_height > 0 ? 1 : depth);
    const CirVec3 seen = {
        {(pixel.x - lens->middle.x) * size, (lens->middle.y - pixel.y) * size, -depth}};
    return glms_vec3_add(lens->camera.position, glms_quat_rotatev(lens->camera.rotation, seen));
}

// A flag for each entity of the world. NULL after failing the call.
static bool *flag_selection(CirContext *context, const CirEditor *editor)
{
    const CirWorld *world = context->world;
    bool *flags = cir_heap_allocate(context->heap, world->entities.slots.count * sizeof *flags);
    if (flags == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }

    for (uint32_t i = 0; i < editor->selection.count; i++) {
        const uint32_t top = find_entity(editor, editor->selection.items[i]);
        for (uint32_t at = top; at != 0;
             at = cir_links_next_in_subtree(world->transforms.links, top, at)) {
            flags[at] = true;
        }
    }
    return flags;
}

static const CirNode *editor_pick(CirContext *context, float x, float y, bool past_selection)
{
    Lens lens;
    CirEditor *editor = editor_with_keys(context);
    if (editor == NULL || !make_lens(context, editor, &lens)) {
        return NULL;
    }

    const CirVec2 pixel = {{x, y}};
    const CirVec3 origin = unproject(&lens, pixel, lens.camera.near_distance);
    const CirVec3 onward = unproject(&lens, pixel, lens.camera.far_distance);
    bool *skipped = past_selection ? flag_selection(context, editor) : NULL;
    const CirMeshHit hit = cir_measure_ray(
        context, origin, glms_vec3_normalize(glms_vec3_sub(onward, origin)), skipped);
    cir_heap_free(context->heap, skipped);
    if (hit.entity == 0) {
        return NULL;
    }

    CirBuffer *json = &editor->json;
    cir_buffer_write_text(json, "{");
    write_entity(context, editor, hit.entity,
                 cir_keys_owner_of_entity(&editor->keys, context->world, hit.entity));
    cir_buffer_write_text(json, ", \"position\": ");
    cir_editor_write_floats(json, hit.position.raw, 3);
    cir_buffer_write_text(json, ", \"normal\": ");
    cir_editor_write_floats(json, hit.normal.raw, 3);
    cir_buffer_write_text(json, "}");
    return cir_editor_answer(context, editor);
}

typedef struct Fence {
    Lens lens;
    CirAffine to_view;
    CirVec2 low;
    CirVec2 high;
} Fence;

static bool holds_point(const Fence *fence, CirVec3 seen)
{
    const Lens *lens = &fence->lens;
    const float size = lens->pixel_size * (lens->camera.orthographic_height > 0 ? 1 : -seen.z);
    const CirVec2 pixel = {{lens->middle.x + seen.x / size, lens->middle.y - seen.y / size}};
    return seen.z < 0 && pixel.x >= fence->low.x && pixel.x <= fence->high.x &&
           pixel.y >= fence->low.y && pixel.y <= fence->high.y;
}

static bool holds_box(const Fence *fence, CirBounds box, const CirAffine *placed)
{
    const CirAffine matrix = cir_affine_multiply(&fence->to_view, placed);
    bool is_held = true;
    for (int i = 0; is_held && i < 8; i++) {
        const CirVec3 corner = {{i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                 i & 4 ? box.max.z : box.min.z}};
        is_held = holds_point(fence, cir_affine_point(&matrix, corner));
    }
    return is_held;
}

// An entity goes with all the meshes that its unit brings. With none, it is the point where it is.
static bool holds_entity(CirContext *context, const CirKeys *keys, const Fence *fence,
                         uint32_t owner)
{
    const CirAffine *worlds = context->world->transforms.worlds;
    const uint32_t last = owner + CIR_ITEMS(keys->level->entities)[owner].descendant_count;
    bool has_mesh = false;
    for (uint32_t place = owner; place <= last; place++) {
        const uint32_t index = keys->entities.items[place];
        const CirBounds box = index == 0 ? CIR_BOUNDS_EMPTY : cir_measure_mesh(context, index);
        if (cir_bounds_is_empty(box)) {
            continue;
        }
        if (!holds_box(fence, box, &worlds[index])) {
            return false;
        }
        has_mesh = true;
    }
    return has_mesh || holds_box(fence, (CirBounds){0}, &worlds[keys->entities.items[owner]]);
}

static bool is_written(const CirKeys *keys, uint32_t place)
{
    return keys->entities.items[place] != 0 && cir_keys_owner(keys, place) == place;
}

static const CirNode *editor_pick_box(CirContext *context, float x0, float y0, float x1, float y1)
{
    Fence fence = {.low = {{fminf(x0, x1), fminf(y0, y1)}},
                   .high = {{fmaxf(x0, x1), fmaxf(y0, y1)}}};
    CirEditor *editor = editor_with_keys(context);
    if (editor == NULL || !make_lens(context, editor, &fence.lens)) {
        return NULL;
    }

    const CirToolCamera *camera = &fence.lens.camera;
    const CirAffine eye = cir_affine_compose(camera->position, camera->rotation, glms_vec3_one());
    fence.to_view = cir_affine_inverse(&eye);

    const CirKeys *keys = &editor->keys;
    const char *separator = "";
    cir_buffer_write_text(&editor->json, "[");
    for (uint32_t place = 0; place < keys->entities.count; place++) {
        if (is_written(keys, place) && holds_entity(context, keys, &fence, place)) {
            cir_buffer_write_text(&editor->json, separator);
            cir_keys_write(keys, place, &editor->json);
            separator = ", ";
        }
    }
    cir_buffer_write_text(&editor->json, "]");
    return cir_editor_answer(context, editor);
}

static const CirNode *editor_entities(CirContext *context)
{
    CirEditor *editor = editor_with_keys(context);
    if (editor == NULL) {
        return NULL;
    }

    const CirKeys *keys = &editor->keys;
    const char *opening = "{";
    cir_buffer_write_text(&editor->json, "[");
    for (uint32_t place = 0; place < keys->entities.count; place++) {
        if (is_written(keys, place)) {
            cir_buffer_write_text(&editor->json, opening);
            write_entity(context, editor, keys->entities.items[place], place);
            cir_buffer_write_text(&editor->json, "}");
            opening = ", {";
        }
    }
    cir_buffer_write_text(&editor->json, "]");
    return cir_editor_answer(context, editor);
}

static CirEntity editor_entity(CirContext *context, const CirNode *keys)
{
    const CirEditor *editor = editor_with_keys(context);
    const uint32_t index = editor == NULL ? 0 : find_entity(editor, cir_key_hash(context, keys));
    return cir_entities_handle(&context->world->entities, index);
}

static const CirNode *editor_bounds(CirContext *context, const CirNode *paths, bool own_space)
{
    CirEditor *editor = editor_with_keys(context);
    if (editor == NULL || !check_list(context, paths, "key paths")) {
        return NULL;
    }

    const CirStaged *shown = &editor->shown;
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    if (paths == NULL && shown->flat != NULL) {
        bounds = cir_flat_bounds(shown);
    } else if (paths == NULL) {
        bounds = shown->subject.is_effect ? shown->bounds : cir_measure_subject(context);
    }

    for (const CirNode *path = paths ? paths->first_child : NULL; path != NULL; path = path->next) {
        const uint32_t index = find_entity(editor, cir_key_hash(context, path));
        const CirAffine from_world =
            own_space && index != 0 ? cir_affine_inverse(&context->world->transforms.worlds[index])
                                    : CIR_AFFINE_IDENTITY;
        const CirBounds own = cir_measure_subtree(context, index, &from_world, !own_space);
        bounds = cir_bounds_is_empty(own) ? bounds : cir_bounds_join(bounds, own);
    }
    cir_editor_write_bounds(&editor->json, bounds);
    return cir_editor_answer(context, editor);
}

// False after failing the call.
static bool read_paths(CirContext *context, const CirNode *paths, CirKeyHashes *hashes)
{
    if (!check_list(context, paths, "key paths")) {
        return false;
    }

    hashes->count = 0;
    if (paths != NULL && !CIR_ARRAY_RESERVE(context->heap, *hashes, paths->child_count)) {
        cir_call_fail_memory(context);
        return false;
    }
    for (const CirNode *path = paths ? paths->first_child : NULL; path != NULL; path = path->next) {
        const CirKeyHash hash = cir_key_hash(context, path);
        if (hash == 0) {
            return false;
        }
        hashes->items[hashes->count++] = hash;
    }
    return true;
}

static void editor_select(CirContext *context, const CirNode *paths)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor != NULL) {
        (void)read_paths(context, paths, &editor->selection);
    }
}

static void hide_subtree(CirContext *context, uint32_t top)
{
    const CirWorld *world = context->world;
    for (uint32_t i = top; i != 0; i = cir_links_next_in_subtree(world->transforms.links, top, i)) {
        const CirEntity entity = cir_entities_handle(&world->entities, i);
        const CirMesh *mesh = cir_component_get(context, &cir_mesh_component, entity);
        if (mesh != NULL) {
            CirMesh hidden = *mesh;
            hidden.hidden = true;
            cir_component_set(context, &cir_mesh_component, entity, &hidden);
        }
    }
}

void cir_staged_hide(CirContext *context, CirStaged *shown)
{
    CirEditor *editor = cir_editor_of(context);
    shown->has_hidden = editor != NULL && shown == &editor->shown && editor->hidden.count > 0;
    if (!shown->has_hidden) {
        return;
    }

    cir_keys_follow(&editor->keys, context, shown->name);
    for (uint32_t i = 0; i < editor->hidden.count; i++) {
        hide_subtree(context, find_entity(editor, editor->hidden.items[i]));
    }
}

// A fresh world has each mesh as its file has it, so there is nothing to remember and undo.
static void editor_hide(CirContext *context, const CirNode *paths)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor == NULL || !read_paths(context, paths, &editor->hidden)) {
        return;
    }

    if (editor->shown.has_hidden) {
        cir_staged_stage(context, &editor->shown);
    } else {
        cir_staged_hide(context, &editor->shown);
    }
}

// Leaves `value` alone if the pose does not give it.
static bool read_part(CirContext *context, const CirNode *pose, CirParameter part, void *value)
{
    const CirNode *node = cir_node_find(pose, part.name);
    if (node == NULL) {
        return true;
    }

    CirError error;
    CirValue read = {0};
    if (!cir_method_read_value(NULL, &part, node, &read, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    memcpy(value, &read, part.type->size);
    return true;
}

static void move_entity(CirContext *context, const CirEditor *editor, const CirNode *asked)
{
    const CirNode *keys = cir_node_find(asked, "keys");
    const uint32_t index =
        find_entity(editor, cir_key_hash(context, keys ? keys : cir_node_find(asked, "path")));
    if (index == 0) {
        return;
    }

    CirWorld *world = context->world;
    CirPose pose = world->transforms.poses[index];
    if (read_part(context, asked, (CirParameter){&cir_type_vec3, "position"}, &pose.position) &&
        read_part(context, asked, (CirParameter){&cir_type_rotation, "rotation"}, &pose.rotation) &&
        read_part(context, asked, (CirParameter){&cir_type_scale, "scale"}, &pose.scale)) {
        pose.rotation = glms_quat_normalize(pose.rotation);
        *cir_transforms_edit(&world->transforms, index) = pose;
        cir_transforms_jump(&world->transforms, index);
        cir_world_note_move(world, index);
    }
}

static void editor_pose(CirContext *context, const CirNode *poses)
{
    const CirEditor *editor = editor_with_keys(context);
    if (editor == NULL || poses == NULL || !check_list(context, poses, "poses")) {
        return;
    }
    for (const CirNode *pose = poses->first_child; pose != NULL; pose = pose->next) {
        move_entity(context, editor, pose);
    }
}

CIR_API_DEFINE(cir_placing_api, CIR_PLACING_API);
