#include <algorithm>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

// Leaves the width at 0 for a path that moves nothing here, which glTF says to ignore.
static void read_target(const CirImport &scene, const std::string &path, CirTrack *track)
{
    const uint32_t mesh = scene.nodes[track->node].mesh;
    if (path == "translation" || path == "scale") {
        track->target = path == "scale" ? CIR_TRACK_SCALE : CIR_TRACK_POSITION;
        track->width = 3;
    } else if (path == "rotation") {
        track->target = CIR_TRACK_ROTATION;
        track->width = 4;
    } else if (path == "weights" && mesh < scene.mesh_count) {
        track->target = CIR_TRACK_WEIGHTS;
        track->width = scene.meshes[mesh].target_count;
    }
}

static bool read_channel(Reader &reader, const tinygltf::Animation &animation,
                         const tinygltf::AnimationChannel &channel, CirImportClip *clip)
{
    const auto *sampler = find(reader, animation.samplers, channel.sampler, "animation sampler");
    if (sampler == nullptr ||
        find(reader, reader.model.nodes, channel.target_node, "node") == nullptr) {
        return false;
    }

    CirTrack track = {static_cast<uint32_t>(channel.target_node)};
    read_target(*reader.scene, channel.target_path, &track);
    if (track.width == 0) {
        return true;
    }

    Floats times;
    Floats values;
    const uint32_t element_width = track.target == CIR_TRACK_WEIGHTS ? 1 : track.width;
    if (!read_floats(reader, sampler->input, 1, &times) ||
        !read_floats(reader, sampler->output, element_width, &values)) {
        return false;
    }

    if (sampler->interpolation == "STEP") {
        track.interpolation = CIR_INTERPOLATION_STEP;
    } else if (sampler->interpolation == "CUBICSPLINE") {
        track.interpolation = CIR_INTERPOLATION_CUBIC;
    }
    CIR_SET_ITEMS(track.times, times.numbers, times.count);
    CIR_SET_ITEMS(track.values, values.numbers, values.count * element_width);
    clip->tracks[clip->track_count++] = track;
    return true;
}

static bool read_clip(Reader &reader, const tinygltf::Animation &animation, CirImportClip *clip)
{
    clip->tracks = CIR_IMPORT_NEW(reader.scene, CirTrack, animation.channels.size());
    if (clip->tracks == nullptr) {
        return false;
    }

    // A clip lasts until its last key, even one of a channel that is ignored.
    for (const tinygltf::AnimationSampler &sampler : animation.samplers) {
        Floats times;
        if (!read_floats(reader, sampler.input, 1, &times)) {
            return false;
        }
        if (times.count > 0) {
            clip->duration = std::max(clip->duration, times.numbers[times.count - 1]);
        }
    }

    return std::all_of(
        animation.channels.begin(), animation.channels.end(),
        [&](const auto &channel) { return read_channel(reader, animation, channel, clip); });
}

bool read_clips(Reader &reader)
{
    CirImport *scene = reader.scene;
    scene->clips = CIR_IMPORT_NEW(scene, CirImportClip, reader.model.animations.size());
    if (scene->clips == nullptr) {
        return false;
    }

    for (const tinygltf::Animation &animation : reader.model.animations) {
        CirImportClip *clip = &scene->clips[scene->clip_count];
        clip->name = cir_import_name(animation.name.c_str(), "clip", scene->clip_count++);
        if (!read_clip(reader, animation, clip)) {
            return false;
        }
    }
    return true;
}

} // namespace cir_gltf
