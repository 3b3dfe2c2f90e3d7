// Finds the bytes of a glTF file's buffers, buffer views and images.
#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

#include "compile/model/gltf/document.h"
#include "compile/model/side_file.h"

// Far above what meshoptimizer achieves. A claim of more is damage, and would only waste memory.
#define MAX_COMPRESSION_RATIO 1024

#define fail_at(document, node, code, ...)                                                         \
    cir_report((document)->scene->job->diagnostics, code, cir_gltf_position(document, node),       \
               __VA_ARGS__)

typedef struct Buffers {
    CirGltfBytes *items;
    uint32_t count;
} Buffers;

// An empty list stands in for anything that is not a list.
static CirNode find_list(const CirNode *object, const char *key)
{
    const CirNode *list = cir_node_find(object, key);
    return list != NULL && list->kind == CIR_NODE_ARRAY ? *list : (CirNode){0};
}

static const char *find_text(const CirNode *object, const char *key, const char *otherwise)
{
    const CirNode *node = cir_node_find(object, key);
    return node != NULL && node->kind == CIR_NODE_STRING ? node->text : otherwise;
}

// 0 if the key is absent. What is no count gives a number that fails any check of a range.
static uint64_t find_count(const CirNode *object, const char *key)
{
    const CirNode *node = cir_node_find(object, key);
    if (node == NULL) {
        return 0;
    }
    const bool is_count = node->kind == CIR_NODE_NUMBER && node->number >= 0 &&
                          node->number < UINT32_MAX && node->number == floor(node->number);
    return is_count ? (uint64_t)node->number : UINT32_MAX;
}

static const CirNode *find_meshopt(const CirNode *object)
{
    return cir_node_find(cir_node_find(object, "extensions"), "EXT_meshopt_compression");
}

static bool is_data_uri(const char *uri)
{
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

// Skips what is not a digit of base 64, such as padding and line breaks.
static bool decode_data_uri(CirImport *scene, const char *uri, CirGltfBytes *result)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[256];
    memset(digits, UINT8_MAX, sizeof digits);
    for (uint8_t i = 0; i < 64; i++) {
        digits[(uint8_t)alphabet[i]] = i;
    }

    const char *text = uri + strcspn(uri, ",");
    uint8_t *bytes = CIR_IMPORT_NEW(scene, uint8_t, strlen(text) / 4 * 3 + 3);
    if (bytes == NULL) {
        return false;
    }

    *result = (CirGltfBytes){bytes, 0};
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (; *text != '\0'; text++) {
        if (digits[(uint8_t)*text] != UINT8_MAX) {
            bits = bits << 6 | digits[(uint8_t)*text];
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[result->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

static bool read_buffer_file(const CirGltfDocument *document, const CirNode *uri,
                             CirGltfBytes *result)
{
    CirCompileJob *job = document->scene->job;
    const CirPath written = cir_import_utf8(cir_uri_to_path(uri->text).text);
    const char *path = cir_side_file_find(job, written.text);
    if (path == NULL) {
        path = cir_side_file_find(job, uri->text);
    }
    if (path == NULL) {
        return fail_at(document, uri, CIR_ERROR_NOT_FOUND,
                       "cannot find the buffer \"%s\"; copy it along with the model", written.text);
    }

    CirSource source;
    CirError error;
    if (!cir_job_try_read(job, path, &source, &error)) {
        return fail_at(document, uri, error.code, "cannot use the buffer \"%s\": %s", written.text,
                       error.message);
    }
    *result = (CirGltfBytes){(const uint8_t *)source.bytes, source.size};
    return true;
}

static bool read_buffer(const CirGltfDocument *document, const CirNode *buffer, uint32_t index,
                        CirGltfBytes *result)
{
    // A fallback holds what the compressed views would decode to, so it is never needed.
    const CirNode *fallback = cir_node_find(find_meshopt(buffer), "fallback");
    const char *uri = find_text(buffer, "uri", NULL);
    if ((fallback != NULL && fallback->boolean) ||
        (uri == NULL && (index > 0 || !document->is_binary))) {
        return true;
    }

    const bool is_file = uri != NULL && !is_data_uri(uri);
    *result = document->binary_chunk;
    if (is_file ? !read_buffer_file(document, cir_node_find(buffer, "uri"), result)
                : uri != NULL && !decode_data_uri(document->scene, uri, result)) {
        return false;
    }

    const size_t length = find_count(buffer, "byteLength");
    const CirPath name = is_file ? cir_path_format("\"%s\"", cir_uri_to_path(uri).text)
                                 : cir_path_format("%u", index);
    return length <= result->size ||
           fail_at(document, buffer, CIR_ERROR_FORMAT,
                   "buffer %s is cut off: it ends after %zu of %zu bytes; copy or export it again",
                   name.text, result->size, length);
}

// `range` is a buffer view, or its compressed form.
static bool find_range(const CirGltfDocument *document, Buffers buffers, const CirNode *range,
                       uint32_t index, CirGltfBytes *result)
{
    const uint64_t buffer = find_count(range, "buffer");
    const uint64_t offset = find_count(range, "byteOffset");
    const uint64_t length = find_count(range, "byteLength");
    if (buffer >= buffers.count || buffers.items[buffer].bytes == NULL ||
        offset + length > buffers.items[buffer].size) {
        return fail_at(document, range, CIR_ERROR_FORMAT,
                       "buffer view %u lies outside its buffer; export the file again", index);
    }

    *result = (CirGltfBytes){buffers.items[buffer].bytes + offset, length};
    return true;
}

// meshoptimizer asserts on sizes that its codecs do not have, so they are checked first.
static bool decode_meshopt(const CirNode *extension, CirGltfBytes packed, void *result,
                           size_t count, size_t stride)
{
    const char *mode = find_text(extension, "mode", "");
    const char *filter = find_text(extension, "filter", "NONE");
    const bool is_index_size = stride == 2 || stride == 4;

    if (strcmp(mode, "TRIANGLES") == 0) {
        return is_index_size && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(result, count, stride, packed.bytes, packed.size) == 0;
    }
    if (strcmp(mode, "INDICES") == 0) {
        return is_index_size &&
               meshopt_decodeIndexSequence(result, count, stride, packed.bytes, packed.size) == 0;
    }
    if (stride == 0 || stride % 4 != 0 || stride > 256 ||
        meshopt_decodeVertexBuffer(result, count, stride, packed.bytes, packed.size) != 0) {
        return false;
    }

    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8) {
        meshopt_decodeFilterOct(result, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(result, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(result, count, stride);
    } else {
        return strcmp(filter, "NONE") == 0;
    }
    return true;
}

static bool read_view(const CirGltfDocument *document, Buffers buffers, const CirNode *view,
                      uint32_t index, CirGltfBytes *result)
{
    const CirNode *extension = find_meshopt(view);
    if (extension == NULL) {
        return find_range(document, buffers, view, index, result);
    }

    CirGltfBytes packed;
    if (!find_range(document, buffers, extension, index, &packed)) {
        return false;
    }

    const size_t count = find_count(extension, "count");
    const size_t stride = find_count(extension, "byteStride");
    if (count * stride / MAX_COMPRESSION_RATIO <= packed.size) {
        uint8_t *bytes = CIR_IMPORT_NEW(document->scene, uint8_t, count * stride);
        *result = (CirGltfBytes){bytes, count * stride};
        if (bytes == NULL || decode_meshopt(extension, packed, bytes, count, stride)) {
            return bytes != NULL;
        }
    }
    return fail_at(document, extension, CIR_ERROR_FORMAT,
                   "the compressed data of buffer view %u is damaged; export the file again",
                   index);
}

static bool read_image(const CirGltfDocument *document, const CirNode *node, uint32_t index,
                       CirImportImage *image)
{
    CirImport *scene = document->scene;
    const char *uri = find_text(node, "uri", NULL);
    image->name = cir_name_text(cir_import_name(find_text(node, "name", ""), "image", index));
    image->place = cir_gltf_position(document, node).place;

    if (uri != NULL && !is_data_uri(uri)) {
        const CirPath path = cir_import_utf8(cir_uri_to_path(uri).text);
        image->path = cir_arena_copy_string(scene->job->arena, path.text);
        image->name = image->path;
        return image->path != NULL || cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
    }

    CirGltfBytes bytes = {0};
    const uint64_t view = find_count(node, "bufferView");
    if (uri != NULL && !decode_data_uri(scene, uri, &bytes)) {
        return false;
    }
    if (cir_node_find(node, "bufferView") != NULL && view < document->view_count) {
        bytes = document->views[view];
    }
    image->bytes = bytes.bytes;
    image->size = bytes.size;
    return true;
}

bool cir_gltf_read_buffers(CirGltfDocument *document)
{
    CirImport *scene = document->scene;
    const CirNode buffer_list = find_list(document->root, "buffers");
    const CirNode view_list = find_list(document->root, "bufferViews");
    const CirNode image_list = find_list(document->root, "images");

    Buffers buffers = {CIR_IMPORT_NEW(scene, CirGltfBytes, buffer_list.child_count)};
    document->views = CIR_IMPORT_NEW(scene, CirGltfBytes, view_list.child_count);
    scene->images = CIR_IMPORT_NEW(scene, CirImportImage, image_list.child_count);
    if (buffers.items == NULL || document->views == NULL || scene->images == NULL) {
        return false;
    }

    // Every missing buffer is reported, since each is a file to go and find.
    bool valid = true;
    for (const CirNode *node = buffer_list.first_child; node != NULL; node = node->next) {
        const uint32_t index = buffers.count++;
        valid = read_buffer(document, node, index, &buffers.items[index]) && valid;
    }
    for (const CirNode *node = view_list.first_child; valid && node != NULL; node = node->next) {
        const uint32_t index = document->view_count++;
        valid = read_view(document, buffers, node, index, &document->views[index]);
    }
    for (const CirNode *node = image_list.first_child; valid && node != NULL; node = node->next) {
        const uint32_t index = scene->image_count++;
        valid = read_image(document, node, index, &scene->images[index]);
    }
    return valid;
}
