// The .shape that is a height field: the same triangles as a collider of that image has.
#include "compile/model/compiler.h"
#include "compile/physics/cook.h"

enum {
    MAX_PIXELS = 1025 * 1025
};

static CirVec3 position_at(const CirCooked *field, CirVec3 size, uint32_t column, uint32_t row)
{
    return (CirVec3){{((float)column / (float)(field->columns - 1) - 0.5f) * size.x,
                      CIR_ITEMS(field->heights)[row * field->columns + column] * size.y,
                      ((float)row / (float)(field->rows - 1) - 0.5f) * size.z}};
}

static CirVec3 normal_at(const CirCooked *field, CirVec3 size, uint32_t column, uint32_t row)
{
    const CirVec3 left = position_at(field, size, CIR_MAX(column, 1) - 1, row);
    const CirVec3 right = position_at(field, size, CIR_MIN(column + 1, field->columns - 1), row);
    const CirVec3 back = position_at(field, size, column, CIR_MAX(row, 1) - 1);
    const CirVec3 front = position_at(field, size, column, CIR_MIN(row + 1, field->rows - 1));

    const CirPoint along_x = cir_point_sub(cir_point(right), cir_point(left));
    const CirPoint along_z = cir_point_sub(cir_point(front), cir_point(back));
    return cir_point_round(cir_point_unit(cir_point_cross(along_z, along_x)));
}

static void fill(const CirCooked *field, CirVec3 size, CirImportPrimitive *primitive)
{
    const uint32_t columns = field->columns;
    const uint32_t cell_corners[] = {0, columns, 1, columns + 1, 1, columns};
    CirVertices *vertices = &primitive->vertices;

    for (uint32_t i = 0; i < vertices->count; i++) {
        const uint32_t column = i % columns;
        const uint32_t row = i / columns;
        vertices->positions[i] = position_at(field, size, column, row);
        vertices->normals[i] = normal_at(field, size, column, row);
        vertices->uvs[0][i] = (CirVec2){
            {(float)column / (float)(columns - 1), (float)row / (float)(field->rows - 1)}};

        for (uint32_t k = 0; column + 1 < columns && row + 1 < field->rows && k < 6; k++) {
            primitive->indices[primitive->index_count++] = i + cell_corners[k];
        }
    }
}

bool cir_terrain_make(CirImport *scene, CirName image, CirVec3 size, CirImportPrimitive *primitive)
{
    CirCooked field = {0};
    if (!cir_cook_read_heights(scene->job, cir_name_text(image), &field)) {
        return false;
    }
    if (field.heights.count > MAX_PIXELS) {
        return cir_import_fail(scene, CIR_ERROR_LIMIT,
                               "\"%s\" is %ux%u, but a drawn height field may have at most "
                               "1025x1025 points; scale it down, or cut it into tiles",
                               cir_name_text(image), field.columns, field.rows);
    }

    CirVertices *vertices = &primitive->vertices;
    vertices->count = field.heights.count;
    vertices->positions = CIR_IMPORT_NEW(scene, CirVec3, vertices->count);
    vertices->normals = CIR_IMPORT_NEW(scene, CirVec3, vertices->count);
    vertices->uvs[0] = CIR_IMPORT_NEW(scene, CirVec2, vertices->count);
    primitive->indices = CIR_IMPORT_NEW(scene, uint32_t, 6 * vertices->count);
    if (vertices->positions == NULL || vertices->normals == NULL || vertices->uvs[0] == NULL ||
        primitive->indices == NULL) {
        return false;
    }

    primitive->mode = CIR_IMPORT_TRIANGLES;
    fill(&field, size, primitive);
    scene->triangle_count = primitive->index_count / 3;
    return true;
}
