// FBX, COLLADA, OBJ and .x, through assimp.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "base/math.h"
#include "compile/model/assimp/load.h"
#include "compile/model/assimp/reader.h"
#include "compile/model/compiler.h"

static CirAssimpFormat format_of(const char *path)
{
    if (cir_path_has_extension(path, ".fbx")) {
        return CIR_ASSIMP_FBX;
    }
    if (cir_path_has_extension(path, ".dae")) {
        return CIR_ASSIMP_COLLADA;
    }
    return cir_path_has_extension(path, ".obj") ? CIR_ASSIMP_OBJ : CIR_ASSIMP_X;
}

static double find_number(const struct aiMetadata *metadata, const char *key, double otherwise)
{
    for (uint32_t i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) != 0) {
            continue;
        }

        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return otherwise;
}

// FBX counts in centimetres times a factor, and names its right, up and front axes.
static void read_fbx_space(const struct aiMetadata *metadata, float *unit, CirAffine *axes)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};

    *unit = (float)(find_number(metadata, "UnitScaleFactor", 1) / 100);
    for (uint32_t row = 0; row < 3; row++) {
        const double axis = find_number(metadata, keys[row][0], row);
        const float sign = find_number(metadata, keys[row][1], 1) < 0 ? -1.0f : 1.0f;
        for (uint32_t column = 0; column < 3; column++) {
            axes->rows[row].raw[column] = axis == column ? sign : 0;
        }
    }
}

// assimp makes the root's transform of COLLADA's unit and up axis.
static void read_collada_space(const struct aiNode *root, float *unit, CirAffine *axes)
{
    const CirAffine both = cir_assimp_affine(&root->mTransformation);
    *unit = glms_vec3_norm(cir_affine_column(&both, 0));
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            axes->rows[row].raw[column] = roundf(both.rows[row].raw[column] / *unit);
        }
    }
}

// The root's own transform is never used for these two formats, so that nothing is converted twice,
// whether or not this version of assimp has put the conversion there.
static void read_space(const CirAssimpReader *reader)
{
    CirImport *scene = reader->scene;
    float unit = 1;
    CirAffine axes = CIR_AFFINE_IDENTITY;
    if (reader->format == CIR_ASSIMP_FBX) {
        read_fbx_space(reader->source->mMetaData, &unit, &axes);
    } else if (reader->format == CIR_ASSIMP_COLLADA) {
        read_collada_space(reader->source->mRootNode, &unit, &axes);
    }

    if (isfinite(unit) && unit > 0 && fabsf(cir_affine_determinant(&axes)) == 1) {
        scene->metres_per_unit = unit;
        scene->axes = axes;
    } else {
        cir_import_warn(scene, CIR_ERROR_VALUE,
                        "the file's unit or axes make no sense, so it is read as metres with Y up; "
                        "set \"scale\" and \"up\" in its import settings");
    }
}

bool cir_assimp_import(CirImport *scene)
{
    struct aiScene *source = cir_assimp_load(scene);
    if (source == NULL) {
        return false;
    }

    CirAssimpReader reader = {
        .scene = scene,
        .source = source,
        .format = format_of(scene->job->path),
        .nodes_by_name = {.heap = scene->job->heap},
    };
    read_space(&reader);
    bool imported = cir_assimp_read_materials(&reader) && cir_assimp_read_nodes(&reader) &&
                    cir_assimp_read_meshes(&reader) && cir_assimp_read_clips(&reader);

    // The OBJ reader skips every line that it does not know, so it accepts any text at all.
    if (imported && scene->node_count == 0) {
        imported = cir_import_fail(scene, CIR_ERROR_FORMAT,
                                   "the file holds no model: it is empty, or of another format");
    }

    cir_map_free(&reader.nodes_by_name);
    cir_assimp_free(source);
    return imported;
}
