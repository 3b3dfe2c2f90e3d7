#include <algorithm>
#include <exception>
#include <string>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

extern "C" {
#include "compile/model/assimp/fbx_shapes.h"
#include "compile/model/assimp/load.h"
#include "compile/model/assimp/text.h"
#include "compile/model/side_file.h"
}

namespace
{

// Where a file gives no normals, edges sharper than this stay sharp.
constexpr float crease_degrees = 40;

// assimp is given a name without folders, so that what it asks for is what the file says.
class JobFiles : public Assimp::IOSystem
{
  public:
    JobFiles(CirImport *scene, CirSource model)
        : scene_(scene), model_(model), model_name_(cir_path_file_name(model.path))
    {
    }

    bool Exists(const char *path) const override
    {
        return model_name_ == path || find(path) != nullptr;
    }

    char getOsSeparator() const override
    {
        return '/';
    }

    Assimp::IOStream *Open(const char *path, const char * /*mode*/) override
    {
        CirSource source = model_;
        if (model_name_ != path && !read_side_file(path, &source)) {
            return nullptr;
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t *>(source.bytes),
                                          source.size);
    }

    void Close(Assimp::IOStream *stream) override
    {
        delete stream;
    }

    // assimp tries other names after one fails, so only the first is the file's own.
    void warn_of_missing_file() const
    {
        if (!first_missing_.empty() && !has_read_side_file_) {
            cir_import_warn(
                scene_, CIR_ERROR_NOT_FOUND,
                "cannot read \"%s\", so its materials are plain; copy it along with the "
                "model",
                cir_import_utf8(first_missing_.c_str()).text);
        }
    }

  private:
    const char *find(const char *path) const
    {
        return cir_side_file_find(scene_->job, cir_import_utf8(path).text);
    }

    bool read_side_file(const char *written, CirSource *source)
    {
        CirError error;
        const char *path = find(written);
        const bool found = path != nullptr && cir_job_try_read(scene_->job, path, source, &error) &&
                           cir_assimp_mend_text(scene_, source);
        has_read_side_file_ = has_read_side_file_ || found;
        if (!found && first_missing_.empty()) {
            first_missing_ = written;
        }
        return found;
    }

    CirImport *scene_;
    CirSource model_;
    std::string model_name_;
    std::string first_missing_;
    bool has_read_side_file_ = false;
};

// assimp's own validation refuses files for harmless faults, such as a key after a clip's end. This
// is what its triangulation relies on.
bool check_faces(CirImport *scene, const aiMesh &mesh)
{
    for (unsigned i = 0; i < mesh.mNumFaces; i++) {
        const aiFace &face = mesh.mFaces[i];
        const unsigned *begin = face.mIndices;
        const unsigned *end = begin + face.mNumIndices;
        if (begin == end || mesh.mVertices == nullptr ||
            *std::max_element(begin, end) >= mesh.mNumVertices) {
            return cir_import_fail(scene, CIR_ERROR_FORMAT,
                                   "face %u of mesh \"%s\" uses a vertex that the mesh lacks; "
                                   "export it again",
                                   i, cir_import_utf8(mesh.mName.C_Str()).text);
        }
        scene->triangle_count += std::max(face.mNumIndices, 2U) - 2;
    }
    return true;
}

aiScene *fail(CirImport *scene, std::string cause)
{
    std::replace_if(
        cause.begin(), cause.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    cause.erase(cause.find_last_not_of(" .") + 1);
    cir_import_error(scene, CIR_ERROR_FORMAT, "cannot read the model: %.400s; export it again",
                     cir_import_utf8(cause.c_str()).text);
    return nullptr;
}

aiScene *load(CirImport *scene, CirSource source)
{
    // FBX pivots are kept as helper nodes and folded in later: assimp's folding spoils their clips.
    Assimp::Importer importer;
    auto *files = new JobFiles(scene, source);
    importer.SetIOHandler(files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);

    const aiScene *read = importer.ReadFile(cir_path_file_name(source.path), 0);
    if (read == nullptr || read->mRootNode == nullptr) {
        return cir_assimp_explain_failure(scene, source) ? nullptr
                                                         : fail(scene, importer.GetErrorString());
    }
    for (unsigned i = 0; i < read->mNumMeshes; i++) {
        if (!check_faces(scene, *read->mMeshes[i])) {
            return nullptr;
        }
    }

    const unsigned steps =
        aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenSmoothNormals;
    if (read->mNumMeshes > 0 && importer.ApplyPostProcessing(steps) == nullptr) {
        return fail(scene, importer.GetErrorString());
    }
    files->warn_of_missing_file();
    return importer.GetOrphanedScene();
}

} // namespace

aiScene *cir_assimp_load(CirImport *scene)
{
    CirSource source;
    if (!cir_job_read_bytes(scene->job, scene->job->path, CirPosition{}, &source) ||
        !cir_assimp_mend_text(scene, &source) || !cir_fbx_add_shape_normals(scene, &source)) {
        return nullptr;
    }

    try {
        return load(scene, source);
    } catch (const std::exception &exception) {
        return fail(scene, exception.what());
    }
}

void cir_assimp_free(aiScene *source)
{
    delete source;
}
