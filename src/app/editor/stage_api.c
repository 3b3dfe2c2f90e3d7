// The functions that choose what is shown, and how.
#include "app/editor/api.h"

#include "anim/set.h"
#include "app/editor/state.h"
#include "app/engine.h"
#include "app/socket/methods.h"
#include "app/socket/socket.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/schema_describe.h"
#include "cirrate/animation.h"
#include "cirrate/api_table.h"
#include "cirrate/node.h"
#include "cirrate/timeline.h"

enum {
    LARGEST_PICTURE = 8192,
    LARGEST_THUMBNAIL = 1024,
};

static void write_clip(CirBuffer *json, uint32_t index, CirName name, float duration)
{
    cir_json_write_text_member(json, index == 0 ? "{" : ", {", "name", cir_name_text(name));
    cir_buffer_format(json, ", \"duration\": %.9g}", (double)duration);
}

// A model's clips go by the names that its animation set gives them, since a file's may repeat.
static void write_clips(CirContext *context, const CirStaged *shown, CirBuffer *json)
{
    const CirModel *model = cir_subject_model(&shown->subject);
    const bool has_clips =
        model != NULL && (model->clips.count > 0 || shown->type == &cir_animation_resource);
    CirResource *resource =
        cir_assets_acquire(context->assets, &cir_animation_resource,
                           has_clips ? cir_subject_animation(&shown->subject) : 0);
    const CirAnimationSet *set =
        cir_assets_wait(context->assets, resource) ? cir_resource_data(resource) : NULL;

    cir_buffer_write_text(json, "\"clips\": [");
    for (uint32_t i = 0; set != NULL && i < set->clips.count; i++) {
        write_clip(json, i, CIR_ITEMS(set->clips)[i].name, CIR_ITEMS(set->clips)[i].duration);
    }
    cir_buffer_write_text(json, "]");
    cir_assets_release(context->assets, resource);
}

// Only a file that has never loaded is compiled again for what is wrong with it.
static CirProblems problems_of(CirContext *context, const CirStaged *shown, CirError *absence)
{
    const CirResource *resource = cir_assets_find(context->assets, shown->name);
    if (shown->name == 0 || cir_resource_data(resource) != NULL) {
        return (CirProblems){0};
    }

    const char *path = cir_name_text(shown->name);
    const CirProblems problems =
        cir_assets_check(context->assets, cir_resource_name_path(path).text);
    cir_error_set(absence, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path), "there is no such file");
    return problems.count > 0 ? problems : (CirProblems){absence, 1};
}

static const CirNode *editor_show(CirContext *context, const char *path, const char *model)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor == NULL) {
        return NULL;
    }

    const CirName name = path[0] == '\0' ? 0 : cir_editor_name_file(context, path);
    const CirName model_name = model[0] == '\0' ? 0 : cir_editor_name_file(context, model);
    const CirStaged *shown = &editor->shown;
    editor->hidden.count = 0;
    if (context->call_error.code != CIR_OK ||
        !cir_staged_open(context, &editor->shown, name, model_name)) {
        return NULL;
    }
    editor->selection.count = 0;

    CirBuffer *json = &editor->json;
    cir_json_write_text_member(json, "{", "type", shown->type != NULL ? shown->type->name : "");
    cir_buffer_write_text(json, ", \"entity\": ");
    cir_method_write_value(json, &cir_type_entity, &(CirScalar){.entity = shown->stand});
    cir_buffer_write_text(json, ", \"bounds\": ");
    cir_editor_write_bounds(json, shown->bounds);
    cir_buffer_write_text(json, ", ");
    write_clips(context, shown, json);
    cir_buffer_write_text(json, ", ");
    cir_editor_write_problems(context, json, problems_of(context, shown, &(CirError){0}));
    cir_buffer_write_text(json, "}");
    return cir_editor_answer(context, editor);
}

static void editor_camera(CirContext *context, const CirToolCamera *camera)
{
    CirEditor *editor = cir_editor_of(context);
    if (editor != NULL) {
        editor->has_asked = camera != NULL;
        editor->asked = camera != NULL ? *camera : editor->asked;
        editor->camera_lender = camera != NULL ? cir_socket_caller(context) : 0;
    }
}

static bool check_side(CirContext *context, uint32_t side, uint32_t largest)
{
    if (side == 0 || side > largest) {
        cir_call_fail(context, CIR_ERROR_VALUE, "a side must be from 1 to %u pixels, not %u",
                      largest, side);
    }
    return side > 0 && side <= largest;
}

static void editor_size(CirContext *context, uint32_t width, uint32_t height)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine != NULL && engine->display.window != NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this game has a window, whose size it takes");
    } else if (engine != NULL && check_side(context, width, LARGEST_PICTURE) &&
               check_side(context, height, LARGEST_PICTURE)) {
        cir_engine_join(engine);
        cir_display_resize(&engine->display, (CirWindowSize){width, height});
    }
}

static void editor_helpers(CirContext *context, const CirHelperOptions *helpers)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor != NULL) {
        editor->helpers = helpers != NULL ? *helpers : (CirHelperOptions){0};
    }
}

static void editor_play(CirContext *context, bool playing)
{
    if (cir_editor_with_stage(context) == NULL) {
        return;
    }
    if (playing) {
        cir_engine_resume(context);
    } else {
        cir_engine_pause(context);
    }
}

static CirEntity editor_restart(CirContext *context)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor == NULL) {
        return CIR_NO_ENTITY;
    }
    cir_staged_stage(context, &editor->shown);
    return editor->shown.stand;
}

static void editor_clip(CirContext *context, const char *name, float time, bool playing)
{
    CirEditor *editor = cir_editor_with_stage(context);
    if (editor == NULL) {
        return;
    }

    CirStaged *shown = &editor->shown;
    if (cir_subject_model(&shown->subject) == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "no model or animation is being shown");
        return;
    }

    // A clip that is held does not loop, so that its very end can be seen.
    cir_staged_animate(context, shown);
    if (name[0] == '\0') {
        cir_animation_stop(context, shown->stand, 0);
    } else {
        const CirPlayOptions options = {
            .time = time, .loop = playing ? CIR_LOOP_REPEAT : CIR_LOOP_ONCE, .restart = true};
        cir_animation_play(context, shown->stand, name, &options);
        cir_animation_set_speed(context, shown->stand, playing ? 1 : 0);
    }

    if (context->call_error.code == CIR_OK) {
        cir_staged_run_ticks(context, shown, 1);
        editor_play(context, playing);
    }
}

static const CirNode *editor_thumbnail(CirContext *context, const char *path, uint32_t size)
{
    CirEditor *editor = cir_editor_with_stage(context);
    const CirName name = editor == NULL ? 0 : cir_editor_name_file(context, path);
    const bool is_drawn = name != 0 && check_side(context, size, LARGEST_THUMBNAIL) &&
                          cir_thumbnail_write(context, editor, name, size);
    return is_drawn ? cir_editor_answer(context, editor) : NULL;
}

CIR_API_DEFINE(cir_stage_api, CIR_STAGE_API);
