// `cirrate view`: shows one file, with no project.
#include <cglm/struct.h>
#include <string.h>

#include "anim/set.h"
#include "asset/model.h"
#include "asset/roots.h"
#include "asset/texture.h"
#include "cli/run_flags.h"
#include "cli/viewer/map_viewer.h"
#include "platform/files.h"

#define FARTHEST 1e12

typedef struct ViewFlags {
    CirRunFlags run;
    CirVec3 eye;
    CirVec3 target;
    float fov;
    uint32_t clip;
    float time;
    bool play;
} ViewFlags;

static const CirOption view_options[] = {
    {"eye", CIR_OPTION_VEC3, offsetof(ViewFlags, eye), "X,Y,Z",
     "Where the camera is. Default: in front, and a little above.", -FARTHEST, FARTHEST},
    {"target", CIR_OPTION_VEC3, offsetof(ViewFlags, target), "X,Y,Z",
     "What it looks at. Default: the model's middle.", -FARTHEST, FARTHEST},
    {"fov", CIR_OPTION_FLOAT, offsetof(ViewFlags, fov), "DEG",
     "The vertical field of view. Default: 60.", 1, 179},
    {"clip", CIR_OPTION_UINT, offsetof(ViewFlags, clip), "INDEX",
     "Pose the model by this clip, counted from 0. Default: the rest pose."},
    {"time", CIR_OPTION_FLOAT, offsetof(ViewFlags, time), "S",
     "The moment of the clip to hold. Default: 0.", 0, 1e6},
    {"play", CIR_OPTION_FLAG, offsetof(ViewFlags, play), NULL,
     "Play the clip from that moment. With no --clip, the first."},
    {0},
};

static CirViewerDesc describe_viewer(const CirInvocation *invocation)
{
    const ViewFlags *flags = invocation->settings;
    const CirArguments *arguments = &invocation->arguments;
    return (CirViewerDesc){
        .subject.file = invocation->operand,
        .subject.is_posed = cir_arguments_have(arguments, "clip") || flags->play,
        .subject.plays = flags->play,
        .subject.clip = flags->clip,
        .subject.time = flags->time,
        .fov = flags->fov,
        .eye = cir_arguments_have(arguments, "eye") ? &flags->eye : NULL,
        .target = cir_arguments_have(arguments, "target") ? &flags->target : NULL,
        .has_captions = flags->run.screenshot == NULL,
    };
}

static bool insert_mount(CirArena *arena, CirEngineDesc *desc, uint32_t place, const char *folder,
                         CirError *error)
{
    const char **mounts = CIR_ARENA_NEW(arena, const char *, desc->mount_count + 1);
    const char *kept = cir_arena_copy_string(arena, folder[0] == '\0' ? "." : folder);
    if (mounts == NULL || kept == NULL) {
        return cir_fail_memory(error);
    }

    mounts[place] = kept;
    for (uint32_t i = 0; i < desc->mount_count; i++) {
        mounts[i < place ? i : i + 1] = desc->mounts[i];
    }
    desc->mounts = mounts;
    desc->mount_count++;
    return true;
}

// A render_config of the user's names its shaders from its own root, which need not be the viewed
// file's. Mounting that root first makes those names work.
static bool mount_root_of_render_config(CirArena *arena, CirEngineDesc *desc, CirError *error)
{
    if (desc->render_config == NULL || cir_file_info(desc->render_config).kind == CIR_FILE_ABSENT) {
        return true;
    }

    CirPath root;
    return cir_roots_find_loose(desc->render_config, &root, error) &&
           insert_mount(arena, desc, 0, root.text, error);
}

// A compiled map names its textures from the folder above `maps/`. That is mounted last, or an
// archive's map of the same name would be shown in its place.
static bool mount_game_of_map(CirArena *arena, CirEngineDesc *desc, CirError *error)
{
    const char *file = desc->loose_file;
    CirPath folder;
    if (!cir_path_has_extension(file, ".bsp") || cir_file_info(file).kind != CIR_FILE_REGULAR ||
        !cir_file_real_path(cir_path_folder(file).text, &folder, NULL) ||
        strcmp(cir_path_fold(cir_path_file_name(folder.text)).text, "maps") != 0) {
        return true;
    }
    return insert_mount(arena, desc, desc->mount_count, cir_path_folder(folder.text).text, error);
}

static CirEngine *create_engine(const CirInvocation *invocation, CirEngineDesc desc, CirGame game,
                                CirError *error)
{
    desc.loose_file = invocation->operand;
    desc.game = game;

    CirArena arena = {.heap = invocation->heap};
    const bool is_mounted = mount_root_of_render_config(&arena, &desc, error) &&
                            mount_game_of_map(&arena, &desc, error);
    CirEngine *engine = is_mounted ? cir_engine_create(&desc, error) : NULL;
    cir_arena_free(&arena);
    return engine;
}

// A fault has been reported. Only someone with a window will wait for it to be mended.
static CirExitStatus run_unless_broken(const CirInvocation *invocation, const CirEngineDesc *desc,
                                       CirEngine *engine, bool is_broken)
{
    const bool gives_up = is_broken && desc->mode != CIR_ENGINE_WINDOW;
    return gives_up ? CIR_EXIT_FAILED : cir_run_flags_run(invocation, engine);
}

static CirExitStatus show(const CirInvocation *invocation, const CirEngineDesc *desc,
                          CirViewer *viewer)
{
    CirError error;
    CirEngine *engine = create_engine(invocation, *desc, cir_viewer_game(viewer), &error);
    const CirExitStatus status =
        engine != NULL && cir_viewer_open(viewer, cir_engine_context(engine), &error)
            ? run_unless_broken(invocation, desc, engine, viewer->subject.version == 0)
            : cir_command_fail(&error);
    cir_engine_destroy(engine);
    return status;
}

static CirExitStatus show_map(const CirInvocation *invocation, const CirEngineDesc *desc)
{
    CirMapViewer viewer = {.desc = describe_viewer(invocation)};
    if (viewer.desc.subject.is_posed) {
        return cir_command_misuse(invocation->command, "--clip needs a model, and \"%s\" is a map",
                                  invocation->operand);
    }

    CirError error;
    CirEngine *engine = create_engine(invocation, *desc, cir_map_viewer_game(&viewer), &error);
    const CirExitStatus status =
        engine != NULL && cir_map_viewer_open(&viewer, cir_engine_context(engine), &error)
            ? run_unless_broken(invocation, desc, engine, !viewer.is_loaded)
            : cir_command_fail(&error);
    cir_engine_destroy(engine);
    return status;
}

static CirExitStatus run_view(const CirInvocation *invocation)
{
    CirEngineDesc desc;
    const CirExitStatus status = cir_run_flags_describe(invocation, &desc);
    if (status != CIR_EXIT_DONE) {
        return status;
    }

    CirViewer viewer = {.desc = describe_viewer(invocation)};
    const CirVec3 *eye = viewer.desc.eye;
    if (eye != NULL && viewer.desc.target != NULL && glms_vec3_eqv(*eye, *viewer.desc.target)) {
        return cir_command_misuse(invocation->command, "--eye and --target are the same point");
    }
    if (cir_file_is_map(invocation->operand)) {
        return show_map(invocation, &desc);
    }

    CirError error;
    const CirResourceType *type = cir_subject_type(invocation->operand, &error);
    if (type == NULL) {
        return cir_command_fail(&error);
    }
    if (viewer.desc.subject.is_posed && type != &cir_model_resource &&
        type != &cir_animation_resource) {
        return cir_command_misuse(invocation->command, "--clip needs a model, and \"%s\" is a %s",
                                  invocation->operand, type->name);
    }

    // Tone mapping would change a picture's colours.
    if (type == &cir_texture_resource && desc.render_config == NULL) {
        desc.render_config = "core/pipelines/unlit.render_config";
    }
    return show(invocation, &desc, &viewer);
}

const CirCommand cir_view_command = {
    .name = "view",
    .operand = "FILE",
    .needs_operand = true,
    .summary = "Show a model, animation, map, texture, material or effect, and follow its edits.",
    .description = "Drag with the left button to orbit, the right to look around and the middle\n"
                   "to pan. The wheel zooms. W A S D fly, Q and E sink and rise, and Shift\n"
                   "hurries. F frames the file again, and Escape quits.\n"
                   "Space plays and pauses a clip, Up and Down choose one, Left and Right scrub,\n"
                   "and the comma and period keys step.\n"
                   "In a map, W A S D walk from the player's start, and V switches to flying.",
    .options = CIR_ALL(CirOption, view_options, cir_playing_options, cir_simulation_options),
    .settings_size = sizeof(ViewFlags),
    .defaults = &(const ViewFlags){.fov = 60},
    .run = run_view,
};
