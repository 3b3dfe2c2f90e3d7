#include <cstring>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

extern "C" size_t encode_draco_square(uint8_t *bytes, size_t capacity)
{
    const float corners[4][3] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
    const uint8_t orange[3] = {255, 51, 0};

    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position =
        builder.AddAttribute(draco::PointAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int color = builder.AddAttribute(draco::PointAttribute::COLOR, 3, draco::DT_UINT8);
    for (uint32_t i = 0; i < 2; i++) {
        const draco::FaceIndex face(i);
        builder.SetAttributeValuesForFace(position, face, corners[0], corners[i + 1],
                                          corners[i + 2]);
        builder.SetAttributeValuesForFace(color, face, orange, orange, orange);
    }

    draco::Encoder encoder;
    draco::EncoderBuffer buffer;
    encoder.SetAttributeQuantization(draco::PointAttribute::POSITION, 14);
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() ||
        buffer.size() > capacity) {
        return 0;
    }
    std::memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
