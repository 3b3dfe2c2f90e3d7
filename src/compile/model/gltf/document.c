#include "compile/model/gltf/document.h"

#include <string.h>

#include "base/json_writer.h"
#include "compile/model/blend/compiler.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "MSFT_texture_dds",
    NULL,
};

// Without these a model still has its shape and its main colours.
static const char *const refining_extensions[] = {
    "KHR_animation_pointer",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_materials_volume_scatter",
    "KHR_xmp_json_ld",
    NULL,
};

CirPosition cir_gltf_position(const CirGltfDocument *document, const CirNode *node)
{
    return (CirPosition){document->scene->job->path,
                         document->is_binary ? (CirPlace){0} : node->place};
}

static uint32_t read_uint32(const char *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

// Narrows `source` to the JSON chunk.
static bool split_glb(CirGltfDocument *document, CirSource *source)
{
    CirImport *scene = document->scene;
    const char *bytes = source->bytes;
    const size_t least = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE;
    if (source->size >= least && read_uint32(bytes + 4) != 2) {
        return cir_import_fail(scene, CIR_ERROR_UNSUPPORTED,
                               "this is version %u of binary glTF; export it as glTF 2.0",
                               read_uint32(bytes + 4));
    }

    const size_t size = source->size < least ? least : CIR_MAX(least, read_uint32(bytes + 8));
    if (size > source->size) {
        return cir_import_fail(scene, CIR_ERROR_FORMAT,
                               "the file is cut off: it ends after %zu of %zu bytes; copy or "
                               "export it again",
                               source->size, size);
    }

    source->size = 0;
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const size_t length = read_uint32(bytes + at);
        const char *type = bytes + at + 4;
        const char *contents = bytes + at + CHUNK_HEADER_SIZE;
        if (length > size - at - CHUNK_HEADER_SIZE) {
            return cir_import_fail(scene, CIR_ERROR_FORMAT,
                                   "the chunk at byte %zu runs past the end of the file; export it "
                                   "again",
                                   at);
        }

        if (memcmp(type, "JSON", 4) == 0 && source->size == 0) {
            *source = (CirSource){source->path, contents, length};
        } else if (memcmp(type, "BIN", 4) == 0 && document->binary_chunk.bytes == NULL) {
            document->binary_chunk = (CirGltfBytes){(const uint8_t *)contents, length};
        }
        at += CHUNK_HEADER_SIZE + length;
    }

    // Some exporters pad the JSON with zeros instead of spaces.
    while (source->size > 0 && source->bytes[source->size - 1] == '\0') {
        source->size--;
    }
    return source->size > 0 ||
           cir_import_fail(scene, CIR_ERROR_FORMAT, "the file has no JSON chunk; export it again");
}

static void report_json_fault(void *context, const CirError *error)
{
    const CirGltfDocument *document = context;
    if (!document->is_binary) {
        cir_job_report(document->scene->job, error);
    } else if (!error->is_warning) {
        cir_import_error(document->scene, error->code, "the JSON chunk is damaged: %s",
                         error->message);
    }
}

static bool parse_json(CirGltfDocument *document, CirSource source)
{
    CirDiagnostics diagnostics = {.receive = report_json_fault, .context = document};
    CirError error;
    if (!cir_source_open_text(&source, &error)) {
        cir_diagnostics_add(&diagnostics, &error);
        return false;
    }

    document->root = cir_sjson_parse(document->scene->job->arena, source, &diagnostics);
    return document->root != NULL;
}

static bool check_version(const CirGltfDocument *document)
{
    CirDiagnostics *diagnostics = document->scene->job->diagnostics;
    const CirNode *version = cir_node_find(cir_node_find(document->root, "asset"), "version");
    if (version == NULL || version->kind != CIR_NODE_STRING) {
        return cir_import_fail(document->scene, CIR_ERROR_FORMAT,
                               "this is not a glTF file: it has no \"asset\" with a \"version\"");
    }
    return version->text[0] == '2' ||
           cir_report(diagnostics, CIR_ERROR_UNSUPPORTED, cir_gltf_position(document, version),
                      "this is version \"%s\" of glTF; export it as glTF 2.0", version->text);
}

static bool is_listed(const char *const *list, const char *word)
{
    while (*list != NULL && strcmp(*list, word) != 0) {
        list++;
    }
    return *list != NULL;
}

static const CirNode *first_child(const CirNode *object, const char *key)
{
    const CirNode *list = cir_node_find(object, key);
    return list != NULL ? list->first_child : NULL;
}

static bool check_extensions(const CirGltfDocument *document)
{
    CirDiagnostics *diagnostics = document->scene->job->diagnostics;
    bool usable = true;

    for (const CirNode *name = first_child(document->root, "extensionsRequired"); name != NULL;
         name = name->next) {
        const CirPosition position = cir_gltf_position(document, name);
        if (name->kind != CIR_NODE_STRING || is_listed(supported_extensions, name->text)) {
            continue;
        }
        if (is_listed(refining_extensions, name->text)) {
            cir_warn(diagnostics, CIR_ERROR_UNSUPPORTED, position,
                     "the extension \"%s\" is not supported, so the model is drawn without it",
                     name->text);
        } else {
            usable = cir_report(diagnostics, CIR_ERROR_UNSUPPORTED, position,
                                "the file requires the extension \"%s\", which is not supported; "
                                "export it without that",
                                name->text);
        }
    }
    return usable;
}

bool cir_gltf_open(CirImport *scene, CirGltfDocument *document)
{
    CirCompileJob *job = scene->job;
    CirSource source;
    const bool is_read = cir_path_has_extension(job->path, ".blend")
                             ? cir_blend_read_export(job, &source)
                             : cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source);
    if (!is_read) {
        return false;
    }

    // The content decides, since people do rename one kind to the other.
    *document = (CirGltfDocument){.scene = scene};
    document->is_binary = strncmp(source.bytes, "glTF", 4) == 0;
    if (!document->is_binary && cir_path_has_extension(job->path, ".glb") &&
        source.bytes[strspn(source.bytes, "\xEF\xBB\xBF \t\r\n")] != '{') {
        return cir_import_fail(scene, CIR_ERROR_FORMAT,
                               "this is not a binary glTF file: it does not start with \"glTF\"");
    }

    return (!document->is_binary || split_glb(document, &source)) && parse_json(document, source) &&
           check_version(document) && check_extensions(document) && cir_gltf_read_buffers(document);
}

// The tree is in the job's arena and has no other reader, so it may be changed.
static void remove_child(const CirNode *parent, const CirNode *child)
{
    if (child == NULL) {
        return;
    }

    const CirNode **link = &((CirNode *)parent)->first_child;
    while (*link != child) {
        link = &((CirNode *)*link)->next;
    }
    *link = child->next;
    ((CirNode *)parent)->child_count--;
}

// Their accessor has no buffer view, which tinygltf refuses. The Draco data holds the indices.
static void remove_draco_indices(const CirNode *mesh)
{
    for (const CirNode *primitive = first_child(mesh, "primitives"); primitive != NULL;
         primitive = primitive->next) {
        if (cir_node_find(cir_node_find(primitive, "extensions"), "KHR_draco_mesh_compression")) {
            remove_child(primitive, cir_node_find(primitive, "indices"));
        }
    }
}

// glTF says to ignore a channel that has no node, but tinygltf refuses it.
static void remove_channels_without_nodes(const CirNode *animation)
{
    for (const CirNode *channel = first_child(animation, "channels"); channel != NULL;
         channel = channel->next) {
        if (cir_node_find(cir_node_find(channel, "target"), "node") == NULL) {
            remove_child(cir_node_find(animation, "channels"), channel);
        }
    }
}

void cir_gltf_write_structure(const CirGltfDocument *document, CirBuffer *json)
{
    const CirNode *root = document->root;
    remove_child(root, cir_node_find(root, "buffers"));
    remove_child(root, cir_node_find(root, "images"));
    for (const CirNode *mesh = first_child(root, "meshes"); mesh != NULL; mesh = mesh->next) {
        remove_draco_indices(mesh);
    }
    for (const CirNode *clip = first_child(root, "animations"); clip != NULL; clip = clip->next) {
        remove_channels_without_nodes(clip);
    }
    cir_json_write_node(json, root);
}
