// Turns assimp's channels into tracks of the nodes that are kept.
#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "compile/model/assimp/reader.h"
#include "compile/model/track.h"

enum {
    PARTS = 3,      // Position, rotation and scale, as CirTrackTarget numbers them.
    MAX_CHAIN = 32, // A node and its helpers. FBX's transform has 17 steps.
};

// One of the nodes whose transforms multiply to give that of a node that is kept.
typedef struct Link {
    CirAffine rest;
    bool moves;
    CirTrack tracks[PARTS];
} Link;

typedef struct ClipReader {
    CirAssimpReader *reader;
    CirImportClip *clip;
    double ticks_per_second;
    CirMap channels; // By cir_assimp_key of the node's name.
} ClipReader;

static int compare_times(const void *first, const void *second)
{
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

uint32_t cir_assimp_merge_times(float *times, uint32_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || times[i] != times[kept - 1]) {
            times[kept++] = times[i];
        }
    }
    return kept;
}

// Gives the key's time in ticks.
static double read_key(const struct aiNodeAnim *channel, CirTrackTarget target, uint32_t index,
                       float *value)
{
    if (target == CIR_TRACK_ROTATION) {
        const struct aiQuatKey *key = &channel->mRotationKeys[index];
        const struct aiQuaternion given = key->mValue;
        const CirQuat unit = glms_quat_normalize((CirQuat){{given.x, given.y, given.z, given.w}});
        memcpy(value, &unit, sizeof unit);
        return key->mTime;
    }

    const struct aiVectorKey *key =
        &(target == CIR_TRACK_POSITION ? channel->mPositionKeys : channel->mScalingKeys)[index];
    memcpy(value, &key->mValue, sizeof(CirVec3));
    return key->mTime;
}

// Keys that do not move on in time are dropped, so a track may be left with none.
static bool read_track(const ClipReader *clips, const struct aiNodeAnim *channel,
                       CirTrackTarget target, CirTrack *track)
{
    const uint32_t counts[PARTS] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                                    channel->mNumScalingKeys};
    const size_t width = target == CIR_TRACK_ROTATION ? 4 : 3;
    float *times = CIR_IMPORT_NEW(clips->reader->scene, float, counts[target]);
    float *values = CIR_IMPORT_NEW(clips->reader->scene, float, counts[target] * width);
    if (times == NULL || values == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < counts[target]; i++) {
        const double ticks = read_key(channel, target, i, &values[count * width]);
        times[count] = (float)(ticks / clips->ticks_per_second);
        count += isfinite(times[count]) && (count == 0 || times[count] > times[count - 1]);
    }

    *track = (CirTrack){.target = target, .width = (uint32_t)width};
    CIR_SET_ITEMS(track->times, times, count);
    CIR_SET_ITEMS(track->values, values, count * track->width);
    return true;
}

static bool read_link(const ClipReader *clips, const struct aiNode *node, Link *link)
{
    const struct aiNodeAnim *channel =
        cir_map_pointer(&clips->channels, cir_assimp_key(node->mName.data, node->mName.length));
    *link = (Link){cir_assimp_affine(&node->mTransformation), channel != NULL};

    bool valid = true;
    for (CirTrackTarget target = 0; valid && link->moves && target <= CIR_TRACK_SCALE; target++) {
        valid = read_track(clips, channel, target, &link->tracks[target]);
    }
    return valid;
}

static CirAffine sample_link(const Link *link, float time)
{
    if (!link->moves) {
        return link->rest;
    }

    CirImportNode node;
    cir_import_node_set_matrix(&node, &link->rest);
    float *const values[PARTS] = {node.position.raw, node.rotation.raw, node.scale.raw};
    for (uint32_t part = 0; part < PARTS; part++) {
        if (link->tracks[part].times.count > 0) {
            cir_track_sample(&link->tracks[part], time, values[part]);
        }
    }
    return cir_affine_compose(node.position, glms_quat_normalize(node.rotation), node.scale);
}

// The times at which any link has a key. NULL when memory runs out.
static float *collect_times(CirImport *scene, const Link *chain, uint32_t length, uint32_t *count)
{
    size_t total = 0;
    for (uint32_t i = 0; i < length * PARTS; i++) {
        total += chain[i / PARTS].tracks[i % PARTS].times.count;
    }
    float *times = CIR_IMPORT_NEW(scene, float, total);
    if (times == NULL) {
        return NULL;
    }

    *count = 0;
    for (uint32_t i = 0; i < length * PARTS; i++) {
        const CirTrack *track = &chain[i / PARTS].tracks[i % PARTS];
        for (uint32_t k = 0; k < track->times.count; k++) {
            times[(*count)++] = CIR_ITEMS(track->times)[k];
        }
    }
    *count = cir_assimp_merge_times(times, *count);
    return times;
}

// Replaces the first link's tracks by those of the whole chain, which runs from inner to outer.
static bool fold_chain(CirImport *scene, Link *chain, uint32_t length)
{
    uint32_t count = 0;
    const float *times = collect_times(scene, chain, length, &count);
    CirVec3 *positions = CIR_IMPORT_NEW(scene, CirVec3, count);
    CirQuat *rotations = CIR_IMPORT_NEW(scene, CirQuat, count);
    CirVec3 *scales = CIR_IMPORT_NEW(scene, CirVec3, count);
    if (times == NULL || positions == NULL || rotations == NULL || scales == NULL) {
        return false;
    }

    for (uint32_t key = 0; key < count; key++) {
        CirAffine local = CIR_AFFINE_IDENTITY;
        for (uint32_t i = 0; i < length; i++) {
            const CirAffine outer = sample_link(&chain[i], times[key]);
            local = cir_affine_multiply(&outer, &local);
        }
        cir_affine_decompose(&local, &positions[key], &rotations[key], &scales[key]);
    }

    const void *const values[PARTS] = {positions, rotations, scales};
    for (CirTrackTarget target = 0; target <= CIR_TRACK_SCALE; target++) {
        CirTrack *track = &chain[0].tracks[target];
        *track = (CirTrack){.target = target, .width = target == CIR_TRACK_ROTATION ? 4 : 3};
        CIR_SET_ITEMS(track->times, times, count);
        CIR_SET_ITEMS(track->values, values[target], count * track->width);
    }
    return true;
}

static bool is_helper_of(const struct aiNode *helper, const struct aiNode *node)
{
    return strncmp(helper->mName.data, node->mName.data, node->mName.length) == 0 &&
           strncmp(helper->mName.data + node->mName.length, "_$", 2) == 0;
}

static bool read_node_tracks(const ClipReader *clips, uint32_t index)
{
    const struct aiNode *node = clips->reader->origins[index];
    Link chain[MAX_CHAIN];
    if (!read_link(clips, node, &chain[0])) {
        return false;
    }

    // assimp animates either the helpers or the node, and then its keys include its own helpers.
    uint32_t length = 1;
    bool moves = chain[0].moves;
    for (const struct aiNode *above = node->mParent;
         above != NULL && cir_assimp_is_helper(above) && length < MAX_CHAIN;
         above = above->mParent) {
        if (chain[0].moves && is_helper_of(above, node)) {
            continue;
        }
        if (!read_link(clips, above, &chain[length])) {
            return false;
        }
        moves = chain[length++].moves || moves;
    }
    if (moves && length > 1 && !fold_chain(clips->reader->scene, chain, length)) {
        return false;
    }

    for (uint32_t part = 0; part < PARTS; part++) {
        if (chain[0].tracks[part].times.count > 0) {
            chain[0].tracks[part].node = index;
            clips->clip->tracks[clips->clip->track_count++] = chain[0].tracks[part];
        }
    }
    return true;
}

static bool read_animation(CirAssimpReader *reader, const struct aiAnimation *source,
                           CirImportClip *clip)
{
    // 25 ticks a second is what assimp's own viewer takes for a file that does not say.
    CirImport *scene = reader->scene;
    ClipReader clips = {reader, clip, source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25,
                        .channels = {.heap = scene->job->heap}};
    clip->duration = fmaxf(clip->duration, (float)(source->mDuration / clips.ticks_per_second));

    bool valid = true;
    for (uint32_t i = 0; valid && i < source->mNumChannels; i++) {
        const struct aiString *name = &source->mChannels[i]->mNodeName;
        valid = cir_map_put(&clips.channels, cir_assimp_key(name->data, name->length),
                            (CirMapValue){.pointer = source->mChannels[i]}) ||
                cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
    }
    for (uint32_t i = 0; valid && i < scene->node_count; i++) {
        valid = read_node_tracks(&clips, i);
    }
    for (uint32_t i = 0; valid && i < source->mNumMorphMeshChannels; i++) {
        valid = cir_assimp_read_morph_track(reader, source->mMorphMeshChannels[i],
                                            clips.ticks_per_second, clip);
    }
    cir_map_free(&clips.channels);
    return valid;
}

// A COLLADA file has one timeline, which assimp often hands over in pieces, each for other nodes.
// Pieces that move the same node are clips that the file declared, and stay apart.
static bool join_pieces(CirImport *scene)
{
    size_t total = 0;
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        total += scene->clips[i].track_count;
    }
    CirImportClip whole = {cir_name("animation"), .tracks = CIR_IMPORT_NEW(scene, CirTrack, total)};
    uint8_t *moved = CIR_IMPORT_NEW(scene, uint8_t, scene->node_count);
    if (whole.tracks == NULL || moved == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->clip_count; i++) {
        const CirImportClip *piece = &scene->clips[i];
        whole.duration = fmaxf(whole.duration, piece->duration);
        for (uint32_t k = 0; k < piece->track_count; k++) {
            const CirTrack *track = &piece->tracks[k];
            if ((moved[track->node] & 1U << track->target) != 0) {
                return true;
            }
            moved[track->node] |= 1U << track->target;
            whole.tracks[whole.track_count++] = *track;
        }
    }

    scene->clips[0] = whole;
    scene->clip_count = 1;
    return true;
}

bool cir_assimp_read_clips(CirAssimpReader *reader)
{
    CirImport *scene = reader->scene;
    const uint32_t count = reader->source->mNumAnimations;
    scene->clips = CIR_IMPORT_NEW(scene, CirImportClip, count);

    bool valid = scene->clips != NULL;
    for (uint32_t i = 0; valid && i < count; i++) {
        const struct aiAnimation *source = reader->source->mAnimations[i];
        const size_t most = (size_t)scene->node_count * PARTS + source->mNumMorphMeshChannels;
        CirImportClip *clip = &scene->clips[scene->clip_count++];
        clip->name = cir_import_name(source->mName.data, "clip", i);
        clip->tracks = CIR_IMPORT_NEW(scene, CirTrack, most);
        valid = clip->tracks != NULL && read_animation(reader, source, clip);
    }
    return valid && (reader->format != CIR_ASSIMP_COLLADA || count < 2 || join_pieces(scene));
}
