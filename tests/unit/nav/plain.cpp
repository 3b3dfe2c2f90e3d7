#include <cglm/types.h>
#include <cmath>
#include <fstream>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#include <sstream>
#include <vector>

extern "C" {
#include "plain.h"
}

struct PlainMesh {
    std::vector<float> points;
    std::vector<int> indices;
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

namespace
{

void read_obj(const char *path, PlainMesh &plain)
{
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;

        std::vector<int> face;
        for (std::string word; words >> word;) {
            if (kind == "v") {
                plain.points.push_back(std::stof(word));
            } else if (kind == "f") {
                face.push_back(std::stoi(word) - 1);
            }
        }
        for (size_t i = 2; i < face.size(); i++) {
            plain.indices.insert(plain.indices.end(), {face[0], face[i - 1], face[i]});
        }
    }
}

rcConfig configure(const PlainMesh &plain, const CirNavSettings &settings)
{
    rcConfig config{};
    config.cs = settings.cell_size;
    config.ch = settings.cell_height;
    config.walkableSlopeAngle = settings.max_slope;
    config.walkableHeight = static_cast<int>(ceilf(settings.height / config.ch));
    config.walkableClimb = static_cast<int>(floorf(settings.step_height / config.ch));
    config.walkableRadius = static_cast<int>(ceilf(settings.radius / config.cs));
    config.maxEdgeLen = 40;
    config.maxSimplificationError = settings.edge_error;
    config.minRegionArea = static_cast<int>(lroundf(settings.min_area / (config.cs * config.cs)));
    config.mergeRegionArea = 20 * 20;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = static_cast<int>(settings.tile_cells);
    config.borderSize = config.tileSize == 0 ? 0 : config.walkableRadius + 3;

    const int point_count = static_cast<int>(plain.points.size() / 3);
    rcCalcBounds(plain.points.data(), point_count, config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

bool voxelize(const PlainMesh &plain, const rcConfig &config, rcCompactHeightfield &open)
{
    const int point_count = static_cast<int>(plain.points.size() / 3);
    const int triangle_count = static_cast<int>(plain.indices.size() / 3);
    std::vector<unsigned char> areas(triangle_count);

    rcContext context(false);
    rcHeightfield solid;
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, plain.points.data(), point_count,
                            plain.indices.data(), triangle_count, areas.data());
    if (!rcCreateHeightfield(&context, solid, config.width, config.height, config.bmin, config.bmax,
                             config.cs, config.ch) ||
        !rcRasterizeTriangles(&context, plain.points.data(), point_count, plain.indices.data(),
                              areas.data(), triangle_count, solid, config.walkableClimb)) {
        return false;
    }

    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, solid);
    return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, solid,
                                     open) &&
           rcErodeWalkableArea(&context, config.walkableRadius, open);
}

bool add_polygons(PlainMesh &plain, const rcPolyMesh &polygons, const rcPolyMeshDetail &detail,
                  dtNavMeshCreateParams tile)
{
    const std::vector<unsigned short> flags(polygons.npolys, 1);
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = flags.data();
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);

    unsigned char *bytes = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &bytes, &size) &&
           dtStatusSucceed(plain.mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr));
}

bool add_tile(PlainMesh &plain, const rcConfig &config, const dtNavMeshCreateParams &tile)
{
    rcContext context(false);
    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh polygons;
    if (!voxelize(plain, config, open) || !rcBuildDistanceField(&context, open) ||
        !rcBuildRegions(&context, open, config.borderSize, config.minRegionArea,
                        config.mergeRegionArea) ||
        !rcBuildContours(&context, open, config.maxSimplificationError, config.maxEdgeLen,
                         contours) ||
        !rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons)) {
        return false;
    }
    if (polygons.npolys == 0) {
        return true;
    }

    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    const bool is_added = rcBuildPolyMeshDetail(&context, polygons, open, config.detailSampleDist,
                                                config.detailSampleMaxError, *detail) &&
                          add_polygons(plain, polygons, *detail, tile);
    rcFreePolyMeshDetail(detail);
    return is_added;
}

rcConfig configure_tile(rcConfig config, int column, int row)
{
    if (config.tileSize == 0) {
        return config;
    }

    const float size = static_cast<float>(config.tileSize) * config.cs;
    const float border = static_cast<float>(config.borderSize) * config.cs;
    config.width = config.tileSize + 2 * config.borderSize;
    config.height = config.width;
    config.bmax[0] = config.bmin[0] + static_cast<float>(column + 1) * size + border;
    config.bmax[2] = config.bmin[2] + static_cast<float>(row + 1) * size + border;
    config.bmin[0] = config.bmin[0] + static_cast<float>(column) * size - border;
    config.bmin[2] = config.bmin[2] + static_cast<float>(row) * size - border;
    return config;
}

bool build(PlainMesh &plain, const CirNavSettings &settings)
{
    const rcConfig config = configure(plain, settings);
    const int side = config.tileSize != 0 ? config.tileSize : rcMax(config.width, config.height);
    const int columns = (config.width + side - 1) / side;
    const int rows = (config.height + side - 1) / side;

    dtNavMeshParams shape{};
    rcVcopy(shape.orig, config.bmin);
    shape.tileWidth = static_cast<float>(side) * config.cs;
    shape.tileHeight = shape.tileWidth;
    shape.maxTiles = columns * rows;
    shape.maxPolys = 4096;
    bool is_built = dtStatusSucceed(plain.mesh.init(&shape));

    dtNavMeshCreateParams tile{};
    tile.walkableHeight = settings.height;
    tile.walkableRadius = settings.radius;
    tile.walkableClimb = settings.step_height;
    for (int i = 0; is_built && i < columns * rows; i++) {
        tile.tileX = i % columns;
        tile.tileY = i / columns;
        is_built = add_tile(plain, configure_tile(config, tile.tileX, tile.tileY), tile);
    }
    return is_built && dtStatusSucceed(plain.query.init(&plain.mesh, 4096));
}

} // namespace

PlainMesh *plain_mesh_create(const char *obj_path, const CirNavSettings *settings)
{
    auto *plain = new PlainMesh;
    read_obj(obj_path, *plain);
    if (plain->indices.empty() || !build(*plain, *settings)) {
        delete plain;
        return nullptr;
    }
    return plain;
}

void plain_mesh_destroy(PlainMesh *plain)
{
    delete plain;
}

float plain_mesh_path_length(PlainMesh *plain, CirVec3 from, CirVec3 to)
{
    constexpr int capacity = 1024;
    const float reach[] = {2, 4, 2};
    const dtQueryFilter filter;
    dtPolyRef start = 0;
    dtPolyRef goal = 0;
    float start_point[3];
    float goal_point[3];
    plain->query.findNearestPoly(from.raw, reach, &filter, &start, start_point);
    plain->query.findNearestPoly(to.raw, reach, &filter, &goal, goal_point);

    dtPolyRef corridor[capacity];
    int length = 0;
    plain->query.findPath(start, goal, start_point, goal_point, &filter, corridor, &length,
                          capacity);
    if (length == 0 || corridor[length - 1] != goal) {
        return -1;
    }

    float points[capacity][3];
    int count = 0;
    plain->query.findStraightPath(start_point, goal_point, corridor, length, points[0], nullptr,
                                  nullptr, &count, capacity, DT_STRAIGHTPATH_ALL_CROSSINGS);
    float total = 0;
    for (int i = 1; i < count; i++) {
        total += rcVdist(points[i - 1], points[i]);
    }
    return total;
}
