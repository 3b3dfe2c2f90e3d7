// A key of assimp's lists only the targets that have a key then, while a track has every weight at
// every key. So each target's own curve is sampled at the times of all.
#include <math.h>
#include <string.h>

#include "compile/model/assimp/reader.h"
#include "compile/model/track.h"

// `times` and `values` have room for a number from each key.
static CirTrack gather_curve(const struct aiMeshMorphAnim *channel, uint32_t target,
                             double ticks_per_second, float *times, float *values)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        const float time = (float)(key->mTime / ticks_per_second);
        for (uint32_t k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] == target && isfinite(time) &&
                (count == 0 || time > times[count - 1])) {
                times[count] = time;
                values[count++] = (float)key->mWeights[k];
            }
        }
    }

    CirTrack curve = {.target = CIR_TRACK_WEIGHTS, .width = 1};
    CIR_SET_ITEMS(curve.times, times, count);
    CIR_SET_ITEMS(curve.values, values, count);
    return curve;
}

static bool fill_track(CirImport *scene, const struct aiMeshMorphAnim *channel,
                       double ticks_per_second, const CirImportMesh *mesh, CirTrack *track)
{
    const size_t width = mesh->target_count;
    float *times = CIR_IMPORT_NEW(scene, float, channel->mNumKeys);
    float *values = CIR_IMPORT_NEW(scene, float, channel->mNumKeys *width);
    float *curve_times = CIR_IMPORT_NEW(scene, float, channel->mNumKeys);
    float *curve_values = CIR_IMPORT_NEW(scene, float, channel->mNumKeys);
    if (times == NULL || values == NULL || curve_times == NULL || curve_values == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < channel->mNumKeys; i++) {
        const float time = (float)(channel->mKeys[i].mTime / ticks_per_second);
        times[i] = isfinite(time) ? time : 0;
    }
    const uint32_t count = cir_assimp_merge_times(times, channel->mNumKeys);

    for (uint32_t target = 0; target < width; target++) {
        const CirTrack curve =
            gather_curve(channel, target, ticks_per_second, curve_times, curve_values);
        for (uint32_t key = 0; key < count; key++) {
            float *value = &values[key * width + target];
            *value = mesh->targets[target].weight;
            if (curve.times.count > 0) {
                cir_track_sample(&curve, times[key], value);
            }
        }
    }

    track->width = mesh->target_count;
    CIR_SET_ITEMS(track->times, times, count);
    CIR_SET_ITEMS(track->values, values, count * track->width);
    return true;
}

bool cir_assimp_read_morph_track(CirAssimpReader *reader, const struct aiMeshMorphAnim *channel,
                                 double ticks_per_second, CirImportClip *clip)
{
    // An FBX channel is named `NODE*GEOMETRY`.
    CirImport *scene = reader->scene;
    const char *name = channel->mName.data;
    const uint32_t node = cir_assimp_find_node(reader, name, strcspn(name, "*"));
    if (node == CIR_MODEL_NONE || scene->nodes[node].mesh == CIR_MODEL_NONE ||
        channel->mNumKeys == 0) {
        return true;
    }

    const CirImportMesh *mesh = &scene->meshes[scene->nodes[node].mesh];
    if (mesh->target_count == 0) {
        cir_import_warn(scene, CIR_ERROR_UNSUPPORTED,
                        "clip \"%s\" moves blend shapes of \"%s\" that could not be read; export "
                        "them again, or as glTF",
                        cir_name_text(clip->name), cir_name_text(mesh->name));
        return true;
    }

    CirTrack *track = &clip->tracks[clip->track_count++];
    *track = (CirTrack){.node = node, .target = CIR_TRACK_WEIGHTS};
    return fill_track(scene, channel, ticks_per_second, mesh, track);
}
