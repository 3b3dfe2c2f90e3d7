// Each collider is tested on its own, and the hits are put in an order that has no ties. So the
// order in which the tree offers colliders, which follows its history, never shows.
#include "physics/query/query.h"

#include "base/sort.h"
#include "cirrate/api_table.h"
#include "physics/cooked.h"
#include "world/orientation.h"
#include "world/state.h"

// Of a position or a size, in metres.
#define LARGEST 1e9f

typedef struct Search {
    const CirQuery *query;
    const CirQueryFilter *filter;
    const CirWorld *world;
    CirConvex shape; // For a ray, a point.
    CirPoint motion;

    CirHit *hits; // In order once it is full.
    uint32_t count;
    uint32_t capacity;
} Search;

static bool check_position(CirContext *context, CirVec3 position)
{
    for (int i = 0; i < 3; i++) {
        if (!(fabsf(position.raw[i]) <= LARGEST)) {
            cir_call_fail(context, CIR_ERROR_VALUE,
                          "a query's positions must be numbers within %g of 0, not %g", LARGEST,
                          position.raw[i]);
            return false;
        }
    }
    return true;
}

static bool check_length(CirContext *context, const char *name, float length)
{
    const bool is_sound = length > 0 && length <= LARGEST;
    if (!is_sound) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the shape's \"%s\" must be above 0 and at most %g, not %g", name, LARGEST,
                      length);
    }
    return is_sound;
}

static bool read_dimensions(CirContext *context, const CirQueryShape *shape, CirConvex *convex)
{
    const double radius = shape->radius;
    const double half_height = shape->height / 2.0;
    switch (shape->kind) {
    case CIR_QUERY_SPHERE:
        convex->radius = radius;
        return check_length(context, "radius", shape->radius);
    case CIR_QUERY_BOX:
        convex->extent = cir_point_scale(cir_point(shape->size), 0.5);
        return check_length(context, "size", shape->size.x) &&
               check_length(context, "size", shape->size.y) &&
               check_length(context, "size", shape->size.z);
    case CIR_QUERY_CAPSULE:
        convex->radius = radius;
        convex->extent.y = CIR_MAX(half_height - radius, 0);
        break;
    case CIR_QUERY_CYLINDER:
        convex->kind = CIR_CORE_CYLINDER;
        convex->extent = (CirPoint){{radius, half_height, radius}};
        break;
    default:
        cir_call_fail(context, CIR_ERROR_VALUE, "%u is no kind of query shape", shape->kind);
        return false;
    }
    return check_length(context, "radius", shape->radius) &&
           check_length(context, "height", shape->height);
}

static bool read_shape(CirContext *context, const CirQuery *query, CirConvex *convex)
{
    CirQuat rotation = CIR_QUAT_IDENTITY;
    if (query->kind == CIR_QUERY_KIND_SWEEP || query->kind == CIR_QUERY_KIND_OVERLAP) {
        if (query->shape == NULL) {
            cir_call_fail(context, CIR_ERROR_VALUE, "the query needs a shape");
            return false;
        }

        CirQuat given = query->shape->rotation;
        if (!read_dimensions(context, query->shape, convex) ||
            !cir_call_check_finite(context, "rotation", &given, sizeof given)) {
            return false;
        }
        rotation = cir_rotation_normalize(&given) ? given : rotation;
    }

    const CirAffine pose = cir_affine_compose(query->from, rotation, (CirVec3){{1, 1, 1}});
    convex->basis = cir_basis(&pose);
    return true;
}

static bool find_space(CirContext *context, CirWorldId world, uint32_t *space)
{
    const CirPartitions *partitions = &context->world->partitions;
    *space = partitions->current;
    if (!cir_entity_is_null(world) && !cir_partitions_resolve(partitions, world, space)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the query's world no longer exists");
        return false;
    }
    return true;
}

static bool is_wanted(const Search *search, const CirSolid *solid)
{
    const CirQueryFilter *filter = search->filter;
    if ((filter->groups != 0 && (filter->groups & solid->groups) == 0) ||
        (filter->as_groups != 0 && (filter->as_groups & solid->collides_with) == 0)) {
        return false;
    }

    const CirWorld *world = search->world;
    for (uint32_t i = 0; i < filter->ignore_count; i++) {
        const CirEntity ignored = filter->ignore[i];
        if (cir_entities_contain(&world->entities, ignored) &&
            cir_transforms_is_within(&world->transforms, solid->entity.index, ignored.index)) {
            return false;
        }
    }
    return filter->accept == NULL ||
           filter->accept(filter->user, cir_solid_owner(solid), solid->entity);
}

static int compare_indices(const CirHit *left, const CirHit *right)
{
    return (left->collider.index > right->collider.index) -
           (left->collider.index < right->collider.index);
}

// Overlaps all have the fraction 0, and so go by depth.
static int compare_hits(const void *left_hit, const void *right_hit)
{
    const CirHit *left = left_hit;
    const CirHit *right = right_hit;
    if (left->fraction != right->fraction) {
        return left->fraction < right->fraction ? -1 : 1;
    }
    if (left->depth != right->depth) {
        return left->depth > right->depth ? -1 : 1;
    }
    return compare_indices(left, right);
}

static void keep(Search *search, const CirHit *hit)
{
    CirHit *hits = search->hits;
    if (search->count < search->capacity) {
        hits[search->count++] = *hit;
        if (search->count == search->capacity) {
            cir_sort(hits, search->count, sizeof *hits, compare_hits);
        }
        return;
    }

    uint32_t place = search->count - 1;
    if (compare_hits(hit, &hits[place]) < 0) {
        for (; place > 0 && compare_hits(hit, &hits[place - 1]) < 0; place--) {
            hits[place] = hits[place - 1];
        }
        hits[place] = *hit;
    }
}

static bool test(const Search *search, const CirSolid *solid, CirFigureHit *found)
{
    const CirFigure figure = cir_solid_figure(solid);
    switch (search->query->kind) {
    case CIR_QUERY_KIND_RAY:
        return cir_figure_ray(&figure, search->shape.basis.origin, search->motion, found);
    case CIR_QUERY_KIND_SWEEP:
        return cir_figure_sweep(&figure, &search->shape, search->motion, found);
    case CIR_QUERY_KIND_BURIAL:
        return cir_figure_buries(&figure, search->shape.basis.origin, search->motion);
    case CIR_QUERY_KIND_OUTSIDE:
        return cir_figure_shows_outside(&figure, search->shape.basis.origin, search->motion);
    default:
        return cir_figure_overlap(&figure, &search->shape, found);
    }
}

static float visit(void *user, void *item)
{
    Search *search = user;
    const CirSolid *solid = item;
    CirFigureHit found = {0};
    if (is_wanted(search, solid) && test(search, solid, &found)) {
        const CirHit hit = {
            .entity = cir_solid_owner(solid),
            .collider = solid->entity,
            .position = cir_point_round(found.touch.position),
            .normal = cir_point_round(found.touch.normal),
            .face_normal = cir_point_round(found.face),
            .distance = (float)(found.touch.fraction * cir_point_length(search->motion)) + 0.0f,
            .fraction = (float)found.touch.fraction + 0.0f,
            .depth = found.touch.gap < -CIR_TOUCHING ? (float)-found.touch.gap : 0,
        };
        keep(search, &hit);
    }

    const bool is_full = search->count == search->capacity;
    return is_full ? search->hits[search->count - 1].fraction : 1;
}

// Large enough that the tree's floats can never hide what the doubles would find.
static CirBounds starting_bounds(const Search *search)
{
    const CirAffine identity = CIR_AFFINE_IDENTITY;
    const CirBasis axes = cir_basis(&identity);
    const CirPoint center = search->shape.basis.origin;
    const CirPoint reach = cir_convex_reach(&search->shape, &axes);

    const double largest =
        cir_point_length(center) + cir_point_length(search->motion) + cir_point_length(reach);
    const double slack = 1e-3 + 1e-6 * largest;
    const CirPoint padded = cir_point_add(reach, (CirPoint){{slack, slack, slack}});
    return (CirBounds){cir_point_round(cir_point_sub(center, padded)),
                       cir_point_round(cir_point_add(center, padded))};
}

static void visit_in_any_order(void *user, void *item)
{
    visit(user, item);
}

// For a motion that is shorter than the shape, the box around all of it meets few more colliders,
// and is much faster to test than one that moves.
static void visit_candidates(const CirTree *tree, Search *search)
{
    const CirBounds start = starting_bounds(search);
    const CirVec3 motion = cir_point_round(search->motion);

    CirBounds whole = start;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(motion.raw[axis]) > start.max.raw[axis] - start.min.raw[axis]) {
            cir_tree_visit_along(tree, start, motion, visit, search);
            return;
        }
        whole.min.raw[axis] += CIR_MIN(motion.raw[axis], 0);
        whole.max.raw[axis] += CIR_MAX(motion.raw[axis], 0);
    }
    cir_tree_visit(tree, whole, visit_in_any_order, search);
}

uint32_t cir_query_run(CirContext *context, const CirQuery *query, CirHit *hits, uint32_t capacity)
{
    static const CirQueryFilter everything = {0};
    Search search = {
        .query = query,
        .filter = query->filter == NULL ? &everything : query->filter,
        .world = context->world,
        .motion = cir_point_sub(cir_point(query->to), cir_point(query->from)),
        .hits = hits,
        .capacity = capacity,
    };

    uint32_t space = 0;
    if (!check_position(context, query->from) || !check_position(context, query->to) ||
        !read_shape(context, query, &search.shape) ||
        !find_space(context, search.filter->world, &space) || capacity == 0) {
        return 0;
    }

    // Every character asks this in every tick, and only a map can bury it.
    const CirPhysics *physics = cir_physics_sync(context);
    if (query->kind == CIR_QUERY_KIND_BURIAL && physics->cooked_count == 0) {
        return 0;
    }

    visit_candidates(&physics->spaces[space].tree, &search);
    if (search.count < capacity) {
        cir_sort(hits, search.count, sizeof *hits, compare_hits);
    }
    return search.count;
}

uint32_t cir_query_ray_all(CirContext *context, CirVec3 from, CirVec3 to,
                           const CirQueryFilter *filter, CirHit *hits, uint32_t capacity)
{
    const CirQuery query = {CIR_QUERY_KIND_RAY, NULL, from, to, filter};
    return cir_query_run(context, &query, hits, capacity);
}

uint32_t cir_query_sweep_all(CirContext *context, const CirQueryShape *shape, CirVec3 from,
                             CirVec3 to, const CirQueryFilter *filter, CirHit *hits,
                             uint32_t capacity)
{
    const CirQuery query = {CIR_QUERY_KIND_SWEEP, shape, from, to, filter};
    return cir_query_run(context, &query, hits, capacity);
}

uint32_t cir_query_overlap(CirContext *context, const CirQueryShape *shape, CirVec3 position,
                           const CirQueryFilter *filter, CirHit *hits, uint32_t capacity)
{
    const CirQuery query = {CIR_QUERY_KIND_OVERLAP, shape, position, position, filter};
    return cir_query_run(context, &query, hits, capacity);
}

bool cir_query_ray(CirContext *context, CirVec3 from, CirVec3 to, const CirQueryFilter *filter,
                   CirHit *hit)
{
    return cir_query_ray_all(context, from, to, filter, hit, 1) == 1;
}

bool cir_query_sweep(CirContext *context, const CirQueryShape *shape, CirVec3 from, CirVec3 to,
                     const CirQueryFilter *filter, CirHit *hit)
{
    return cir_query_sweep_all(context, shape, from, to, filter, hit, 1) == 1;
}
