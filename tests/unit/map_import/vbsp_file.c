#include "vbsp_file.h"

#include <lzma.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "compile/map/vbsp/lumps.h"
#include "fixture.h"

typedef struct Writer {
    CirBuffer *file;
    VbspDesc desc;
} Writer;

#define ADD(writer, lump, items) add_lump(writer, lump, 0, items, sizeof(items))

// The five bytes of properties, and then the stream.
static size_t pack(const void *bytes, size_t size, uint8_t *packed, size_t room)
{
    lzma_options_lzma options;
    assert_false(lzma_lzma_preset(&options, 0));
    options.dict_size = LZMA_DICT_SIZE_MIN;

    lzma_stream stream = LZMA_STREAM_INIT;
    assert_int_equal(lzma_alone_encoder(&stream, &options), LZMA_OK);
    stream.next_in = bytes;
    stream.avail_in = size;
    stream.next_out = packed;
    stream.avail_out = room;
    assert_int_equal(lzma_code(&stream, LZMA_FINISH), LZMA_STREAM_END);

    const size_t packed_size = stream.total_out - 8;
    lzma_end(&stream);
    memmove(packed + 5, packed + 13, packed_size - 5);
    return packed_size;
}

static void add_lump(const Writer *writer, size_t lump, uint32_t version, const void *bytes,
                     size_t size)
{
    CirBuffer *file = writer->file;
    const uint32_t offset = (uint32_t)file->size;
    const bool is_packed = writer->desc.is_packed && lump != 40;
    if (is_packed) {
        uint8_t packed[2048];
        const size_t packed_size = pack(bytes, size, packed, sizeof packed);
        cir_buffer_write_text(file, "LZMA");
        put(file, size, 4);
        put(file, packed_size - 5, 4);
        cir_buffer_write(file, packed, packed_size);
    } else {
        cir_buffer_write(file, bytes, size);
    }

    const uint32_t stored_size = (uint32_t)file->size - offset;
    const uint32_t usual[] = {offset, stored_size, version, is_packed ? (uint32_t)size : 0};
    const uint32_t other[] = {version, offset, stored_size, usual[3]};
    memcpy(file->bytes + 8 + lump * 16, writer->desc.version == 21 ? other : usual, sizeof usual);
}

static void add_faces(const Writer *writer)
{
    static const CirVec3 vertices[] = {{{0, 0, 0}}, {{0, 64, 0}}, {{64, 64, 0}}, {{64, 0, 0}}};
    static const CirVbspEdge edges[] = {{{0, 0}}, {{0, 1}}, {{1, 2}}, {{3, 2}}, {{3, 0}}};
    static const int32_t face_edges[] = {1, 2, -3, 4};
    static const CirVbspTexture textures[] = {{{{0.2f, 0.2f, 0.2f}}, 0, 128, 32}};
    static const CirVbspMapping mappings[] = {{
        .texture_axes = {{1, 0, 0, 0}, {0, -1, 0, 8}},
        .light_axes = {{1.0f / 64, 0, 0, 5}, {0, 1.0f / 64, 0, 0}},
        .flags = CIR_VBSP_BUMPED,
    }};
    static const CirVbspPrimitive primitives[] = {{.indices = {0, 6}}};
    static const uint16_t primitive_indices[] = {1, 2, 3, 1, 3, 0};

    const CirVbspFace face = {.edge_count = 4,
                              .displacement = -1,
                              .styles = {0, 255},
                              .light_min = {5, 0},
                              .light_span = {1, 1}};
    CirVbspFace faces[] = {face, face, face};
    memcpy(faces[0].styles, (uint8_t[]){0, 32, 255}, 3);
    faces[0].primitive_count = 1;
    faces[1].displacement = 0;
    faces[2].light_offset = -1;

    // Each style is four texels, and twelve more for bumps.
    const CirVbspColor light[32] = {{{255, 0, 0}, 0}, {{0, 255, 0}, 1}, [16] = {{0, 0, 255}, -1}};

    // The grid starts at the face's second corner. The point after its first is raised.
    const CirVbspDisplacement displacements[] = {{.start = {{0, 64, 0}}, .power = 1}};
    const CirVbspOffset offsets[9] = {[1] = {{{0, 0, 1}}, 10, 255}};

    ADD(writer, 2, textures);
    ADD(writer, 3, vertices);
    ADD(writer, 6, mappings);
    ADD(writer, writer->desc.is_hdr ? 58 : 7, faces);
    const CirVbspColor dark[CIR_COUNT(light)] = {0};
    add_lump(writer, writer->desc.is_hdr ? 53 : 8, 1, writer->desc.is_dark ? dark : light,
             sizeof light);
    ADD(writer, 12, edges);
    ADD(writer, 13, face_edges);
    ADD(writer, 26, displacements);
    ADD(writer, 33, offsets);
    ADD(writer, 37, primitives);
    ADD(writer, 39, primitive_indices);
    ADD(writer, 43, "brick/wall");
    ADD(writer, 44, (uint32_t[]){0});
}

static void add_leaves(const Writer *writer)
{
    static const CirVbspLeaf leaves[] = {
        {1, -1, 0, .brushes = {0, 1}},
        {0, 0, 1, {32, 0, 0}, {64, 64, 64}, {0, 1}},
        {0, 1, 2, {0, 0, 0}, {32, 64, 64}, {0, 1}},
        {1, -1, 0, .brushes = {1, 1}},
    };
    static const CirVbspSample samples[] = {{.sides[4] = {{1, 2, 3}, -2}, .place = {9, 9, 9}}};
    static const CirVbspLeafSamples leaf_samples[] = {{0}, {1, 0}, {1, 0}, {0}};
    if (writer->desc.version != 19) {
        add_lump(writer, 10, 1, leaves, sizeof leaves);
        ADD(writer, writer->desc.is_hdr ? 51 : 52, leaf_samples);
        ADD(writer, writer->desc.is_hdr ? 55 : 56, samples);
        return;
    }

    uint8_t old_leaves[CIR_COUNT(leaves)][56] = {0};
    for (uint32_t i = 0; i < CIR_COUNT(leaves); i++) {
        memcpy(old_leaves[i], &leaves[i], 30);
        memcpy(old_leaves[i] + 30, samples[0].sides, 24);
    }
    ADD(writer, 10, old_leaves);
}

static void add_tree(const Writer *writer)
{
    static const CirVbspPlane planes[] = {
        {{{0, 0, 1}}, 0},  {{{0, 0, -1}}, 16}, {{{1, 0, 0}}, 64}, {{{-1, 0, 0}}, 0},
        {{{0, 1, 0}}, 64}, {{{0, -1, 0}}, 0},  {{{1, 0, 0}}, 32},
    };
    static const CirVbspNode nodes[] = {{0, {1, -1}}, {6, {-2, -3}}};
    static const CirVbspModel models[] = {{.faces = {0, 2}}, {.root = -4, .faces = {2, 1}}};
    static const CirVbspSide sides[] = {{0}, {1}, {2}, {3}, {4}, {5}, {6, .is_bevel = 1}};
    static const CirVbspBrush brushes[] = {{{0, 7}, 0x1}, {{0, 6}, 0x10000}};
    static const uint16_t leaf_brushes[] = {0, 1};
    static const CirVbspArea areas[] = {{0}, {1, 1}, {1, 2}};
    static const CirVbspAreaPortal portals[] = {{0}, {1, 2, {0, 2}}, {1, 1, {0, 2}}};
    static const CirVec3 portal_corners[] = {{{32, 0, 0}}, {{32, 64, 64}}};

    // The first cluster sees both. The second's row is one run of zeros.
    static const uint32_t visibility[] = {2, 20, 20, 21, 21, 0x010003};

    ADD(writer, 1, planes);
    ADD(writer, 4, visibility);
    ADD(writer, 5, nodes);
    ADD(writer, 14, models);
    ADD(writer, 16, (uint16_t[]){0});
    ADD(writer, 17, leaf_brushes);
    ADD(writer, 18, brushes);
    ADD(writer, 19, sides);
    ADD(writer, 20, areas);
    ADD(writer, 21, portals);
    ADD(writer, 41, portal_corners);
}

// stb's header leaves this out.
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *packed_size, int quality);

// Appends the file as a zip holds it, and gives the number of the method.
static uint32_t pack_file(const VbspDesc *desc, const VbspFile *file, CirBuffer *packed)
{
    if (desc->is_packed) {
        uint8_t bytes[2048] = {9, 20, 5, 0};
        const size_t size = 4 + pack(file->bytes, file->size, bytes + 4, sizeof bytes - 4);
        cir_buffer_write(packed, bytes, size);
        return 14;
    }

    if (desc->is_deflated) {
        // Without zlib's header of two bytes and its checksum of four.
        int size = 0;
        uint8_t *bytes = stbi_zlib_compress((uint8_t *)file->bytes, (int)file->size, &size, 8);
        cir_buffer_write(packed, bytes + 2, (size_t)size - 6);
        free(bytes);
        return 8;
    }

    cir_buffer_write(packed, file->bytes, file->size);
    return 0;
}

// What a file's two headers have in common.
static void put_description(CirBuffer *zip, const VbspFile *file, uint32_t method, size_t size)
{
    put(zip, 0, 4);
    put(zip, method, 2);
    put(zip, 0, 8);
    put(zip, size, 4);
    put(zip, file->size, 4);
    put(zip, strlen(file->path), 4);
}

static void add_zip(const Writer *writer)
{
    const VbspDesc *desc = &writer->desc;
    CirBuffer zip = {.heap = writer->file->heap};
    CirBuffer directory = {.heap = writer->file->heap};
    for (uint32_t i = 0; i < desc->file_count; i++) {
        const VbspFile *file = &desc->files[i];
        CirBuffer packed = {.heap = writer->file->heap};
        const uint32_t method = pack_file(desc, file, &packed);

        cir_buffer_write(&directory, "PK\1\2\0", 6);
        put_description(&directory, file, method, packed.size);
        cir_buffer_extend(&directory, 10);
        put(&directory, zip.size, 4);
        cir_buffer_write_text(&directory, file->path);

        cir_buffer_write_text(&zip, "PK\3\4");
        put_description(&zip, file, method, packed.size);
        cir_buffer_write_text(&zip, file->path);
        cir_buffer_write(&zip, cir_buffer_text(&packed), packed.size);
        cir_buffer_free(&packed);
    }

    const uint32_t end[] = {0x06054b50, 0, desc->file_count * 0x10001, (uint32_t)directory.size,
                            (uint32_t)zip.size};
    cir_buffer_write(&zip, cir_buffer_text(&directory), directory.size);
    cir_buffer_write(&zip, end, sizeof end);
    put(&zip, 0, 2);
    add_lump(writer, 40, 0, zip.bytes, zip.size);
    cir_buffer_free(&zip);
    cir_buffer_free(&directory);
}

void write_vbsp(CirBuffer *file, VbspDesc desc)
{
    const Writer writer = {file, desc};
    cir_buffer_clear(file);
    cir_buffer_write_text(file, "VBSP");
    put(file, desc.version != 0 ? desc.version : 20, 4);
    cir_buffer_extend(file, 64 * 16 + 4);

    const CirPath entities = cir_path_format(
        "{\n\"classname\" \"worldspawn\"\n}\n"
        "{\n\"classname\" \"func_brush\"\n\"model\" \"*1\"\n\"origin\" \"100 0 0\"\n%s}\n",
        desc.keys != NULL ? desc.keys : "");
    add_lump(&writer, 0, 0, entities.text, strlen(entities.text) + 1);
    add_faces(&writer);
    add_leaves(&writer);
    add_tree(&writer);
    add_zip(&writer);
}
