#include "machine_fixture.h"

#include "anim/animator/puppet.h"

static const struct {
    const char *name;
    float seconds;
} clips[] = {{"Idle", 3},     {"Walk", 1},    {"Run", 0.5f}, {"Left", 0.8f},
             {"Right", 0.8f}, {"Jump", 0.5f}, {"Nod", 1},    {"Pose", 0}};

// Each clip moves the arm from the origin to [1 0 0].
void machine_write_model(CirTestProject *project)
{
    float numbers[6 + 2 * CIR_COUNT(clips)] = {[3] = 1};
    CirBuffer accessors = {.heap = &project->heap};
    CirBuffer animations = {.heap = &project->heap};
    for (uint32_t i = 0; i < CIR_COUNT(clips); i++) {
        const uint32_t keys = clips[i].seconds > 0 ? 2 : 1;
        numbers[7 + 2 * i] = clips[i].seconds;
        cir_buffer_format(
            &accessors,
            "%s{\"bufferView\":0,\"byteOffset\":%u,\"componentType\":5126,"
            "\"count\":%u,\"type\":\"SCALAR\"},"
            "{\"bufferView\":0,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\"}",
            i == 0 ? "" : ",", 24 + 8 * i, keys, keys);
        cir_buffer_format(&animations,
                          "%s{\"name\":\"%s\",\"samplers\":[{\"input\":%u,\"output\":%u}],"
                          "\"channels\":[{\"sampler\":0,"
                          "\"target\":{\"node\":1,\"path\":\"translation\"}}]}",
                          i == 0 ? "" : ",", clips[i].name, 2 * i, 2 * i + 1);
    }

    CirBuffer text = {.heap = &project->heap};
    cir_buffer_format(&text,
                      "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                      "\"nodes\":[{\"name\":\"hips\",\"children\":[1]},{\"name\":\"arm\"}],"
                      "\"buffers\":[{\"uri\":\"hero.bin\",\"byteLength\":%zu}],"
                      "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],"
                      "\"accessors\":[%s],\"animations\":[%s]}",
                      sizeof numbers, sizeof numbers, cir_buffer_text(&accessors),
                      cir_buffer_text(&animations));
    cir_test_project_write(project, "hero.gltf", cir_buffer_text(&text));
    cir_test_project_write_bytes(project, "hero.bin", numbers, sizeof numbers);

    cir_buffer_free(&text);
    cir_buffer_free(&animations);
    cir_buffer_free(&accessors);
}

void machine_write(CirTestProject *project, const char *text)
{
    CirBuffer file = {.heap = &project->heap};
    cir_buffer_format(&file,
                      "model = \"hero.gltf\" weight_sets = { arms = { arm = 1 } } "
                      "clips = { Jump = { loop = false } Nod = { additive = true } }\n%s",
                      text);
    cir_test_project_write(project, MACHINE_PATH, cir_buffer_text(&file));
    cir_buffer_free(&file);
}

CirEntity machine_spawn(const MachineGame *game, CirEntity parent)
{
    CirAnimator animator = CIR_ANIMATOR_DEFAULTS;
    animator.file = cir_name(MACHINE_PATH);
    const CirEntity entity = cir_entity_create(game->context, "hero", parent);
    assert_true(cir_component_set(game->context, &cir_animator_component, entity, &animator));
    return entity;
}

MachineGame machine_game(const char *text)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    machine_write_model(game->project);
    machine_write(game->project, text);
    cir_assets_refresh(game->context->assets);

    MachineGame made = {.game = game, .context = game->context};
    made.hero = machine_spawn(&made, CIR_NO_ENTITY);
    if (cir_animator_require_set(made.context, made.hero) == NULL) {
        cir_test_assert_quiet(game);
    }
    return made;
}

void machine_edit(const MachineGame *game, const char *text)
{
    machine_write(game->game->project, text);
    cir_test_game_edit(game->game, "unused.txt", text);
}

ClipUse machine_use(const MachineGame *game, const char *clip)
{
    const CirPuppet *puppet = cir_puppet_find(game->context, game->hero);
    const CirAnimationSet *set = cir_animator_require_set(game->context, game->hero);
    CirPoseProgram program;
    assert_non_null(puppet);
    cir_puppet_program(puppet, &program);
    assert_true(cir_pose_program_is_valid(&program, set));

    // Runs the program on one number for each pose: how much of it is the clip.
    ClipUse use = {0};
    float stack[CIR_MAX_POSE_DEPTH] = {0};
    uint32_t depth = 0;
    for (uint32_t i = 0; i < program.count; i++) {
        const CirPoseStep *step = &program.steps[i];
        if (step->operation == CIR_POSE_SAMPLE &&
            step->clip == cir_animation_find_clip(set, cir_name(clip))) {
            use.time = step->time;
            use.step = step->time - step->previous_time;
            stack[depth++] = 1;
        } else if (step->operation == CIR_POSE_SAMPLE || step->operation == CIR_POSE_REST) {
            stack[depth++] = 0;
        } else {
            depth--;
            const float lost = step->operation == CIR_POSE_ADD ? 0 : stack[depth - 1];
            stack[depth - 1] += step->weight * (stack[depth] - lost);
        }
    }
    use.share = stack[0];
    return use;
}
