#include "compile/anim/compiler.h"

#include "base/schema_type.h"
#include "compile/anim/clips.h"
#include "compile/anim/limbs/limbs.h"
#include "compile/anim/machine/compiler.h"

static bool compile_file(CirCompileJob *job)
{
    CirAnimationSource source = {0};
    if (!cir_job_read_value(job, &cir_animation_source_type, &source)) {
        return false;
    }

    CirAnimationSet set = {.model = source.model};
    bool valid = cir_compile_clips(job, &source, &set);
    if (!valid && set.skeleton.joints.count == 0) {
        return false;
    }

    // Each step runs even if one before it has failed, so that one build reports every fault.
    valid &= cir_compile_weight_sets(job, &source, &set);
    valid &= cir_machine_compile(job, &source.machine, &set);
    valid &= cir_limbs_compile(job, &source.limbs, &set);
    return valid && cir_job_emit(job, &set);
}

static bool compile_model(CirCompileJob *job)
{
    CirAnimationSource source;
    cir_type_initialize(&cir_animation_source_type, &source);
    source.model = cir_name(job->path);

    CirAnimationSet set = {.model = source.model};
    return cir_compile_clips(job, &source, &set) && cir_job_emit(job, &set);
}

const CirCompiler cir_animation_compiler = {
    .type = &cir_animation_resource,
    .compile = compile_file,
    .inspect = cir_animation_inspect,
    .is_slow = true,
};

const CirCompiler cir_model_animation_compiler = {
    .type = &cir_animation_resource,
    .extensions = CIR_EXTENSIONS(".gltf", ".glb", ".fbx", ".dae", ".obj", ".x", ".blend", ".shape"),
    .option = "animation",
    .compile = compile_model,
    .is_slow = true,
};
