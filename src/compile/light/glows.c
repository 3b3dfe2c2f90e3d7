#include "compile/light/glows.h"

#include "base/sort.h"
#include "compile/light/spiral.h"
#include "compile/light/surface.h"

// What is dimmer or larger than these, rays find often enough.
#define LEAST_RADIANCE 3.0f
#define MOST_AREA 4.0f

#define CELL_SIDE 2.0f

// A glow ends where it could give no more than this.
#define FAINTEST_LIGHT (1.0f / 2048)

// Below this, the first bundle of shadow rays speaks for all.
#define FAINT_LIGHT 0.01f

enum {
    DISC_COUNT = 32,
    MAX_GLOWS = 256, // So many light a level evenly, and would take too long.
};

typedef struct Disc {
    CirTexel radiance;
    CirVec3 position;
    CirVec3 normal;
    float area;
    bool is_double_sided;
} Disc;

struct CirGlow {
    Disc discs[DISC_COUNT];
    float range; // From the first disc.
};

typedef struct Emitter {
    uint64_t cell;
    uint32_t triangle;
    float power; // Its area times its brightness.
    CirTexel radiance;
} Emitter;

// Spreads the points of a square evenly over a triangle.
static CirVec3 weights_at(float x, float y)
{
    const float root = sqrtf(x);
    return (CirVec3){{1 - root, root * (1 - y), root * y}};
}

static float golden_fraction(uint32_t index)
{
    return (float)((index * 40503 + 32768) & 0xffff) / 0x10000;
}

static Emitter emitter_of(const CirBakeScene *scene, uint32_t index)
{
    const CirBakeTriangle *triangle = &scene->triangles[index];
    Emitter emitter = {.triangle = index};
    for (uint32_t i = 0; i < DISC_COUNT; i++) {
        const CirVec3 weights = weights_at(((float)i + 0.5f) / DISC_COUNT, golden_fraction(i));
        const float opacity = scene->materials[triangle->material].cover == CIR_COVER_NONE
                                  ? 1
                                  : cir_bake_opacity(scene, triangle, weights);
        emitter.radiance += cir_bake_emission(scene, triangle, weights) * (opacity / DISC_COUNT);
    }

    const float area = glms_vec3_norm(cir_bake_area_vector(triangle));
    const float brightness = cir_bake_brightness(emitter.radiance);
    emitter.power = brightness >= LEAST_RADIANCE && area <= MOST_AREA ? brightness * area : 0;

    const CirVec3 middle = cir_bake_mix3(triangle->corners, glms_vec3_fill(1 / (3 * CELL_SIDE)));
    const CirVec3 cell = {{floorf(middle.x) + 0, floorf(middle.y) + 0, floorf(middle.z) + 0}};
    emitter.cell = cir_hash(&cell, sizeof cell);
    return emitter;
}

static int compare_emitters(const void *left, const void *right)
{
    const Emitter *first = left;
    const Emitter *second = right;
    if (first->cell != second->cell) {
        return first->cell < second->cell ? -1 : 1;
    }
    return (first->triangle > second->triangle) - (first->triangle < second->triangle);
}

// Each disc has an equal share of the power. They are listed so that any bundle is spread over all.
static void make_glow(const CirBakeScene *scene, const Emitter *emitters, uint32_t count,
                      CirGlow *glow)
{
    float power = 0;
    for (uint32_t i = 0; i < count; i++) {
        power += emitters[i].power;
    }

    const Emitter *emitter = emitters;
    float passed = 0;
    for (uint32_t i = 0; i < DISC_COUNT; i++) {
        const float place = ((float)i + 0.5f) / DISC_COUNT * power;
        while (emitter + 1 < emitters + count && passed + emitter->power < place) {
            passed += emitter++->power;
        }

        const CirBakeTriangle *triangle = &scene->triangles[emitter->triangle];
        const float within = glm_clamp_zo((place - passed) / emitter->power);
        const CirVec3 point =
            cir_bake_mix3(triangle->corners, weights_at(within, golden_fraction(i)));
        const uint32_t bundle_count = DISC_COUNT / CIR_TRACE_BUNDLE;
        glow->discs[i % bundle_count * CIR_TRACE_BUNDLE + i / bundle_count] = (Disc){
            .radiance = emitter->radiance,
            .position = point,
            .normal = cir_bake_unit(cir_bake_area_vector(triangle)),
            .area = power / DISC_COUNT / cir_bake_brightness(emitter->radiance),
            .is_double_sided = scene->materials[triangle->material].is_double_sided,
        };
    }
    glow->range = sqrtf(power / (CIR_PI * FAINTEST_LIGHT)) + 2 * CELL_SIDE;
}

static uint32_t list_emitters(const CirBaker *baker, Emitter *emitters)
{
    const CirBakeScene *scene = baker->scene;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const CirBakeTriangle *triangle = &scene->triangles[i];
        if (baker->is_found_by_rays[i] && scene->meshes[triangle->mesh].mover == 0) {
            emitters[count] = emitter_of(scene, i);
            count += emitters[count].power > 0;
        }
    }
    cir_sort(emitters, count, sizeof *emitters, compare_emitters);
    return count;
}

static bool make_glows(CirBaker *baker, const Emitter *emitters, uint32_t count)
{
    uint32_t cell_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        cell_count += i == 0 || emitters[i].cell != emitters[i - 1].cell;
    }
    if (cell_count > MAX_GLOWS) {
        return true;
    }

    baker->glows = CIR_ARENA_NEW(baker->arena, CirGlow, cell_count);
    for (uint32_t first = 0, end = 0; baker->glows != NULL && first < count; first = end) {
        for (; end < count && emitters[end].cell == emitters[first].cell; end++) {
            baker->is_found_by_rays[emitters[end].triangle] = false;
        }
        make_glow(baker->scene, &emitters[first], end - first, &baker->glows[baker->glow_count++]);
    }
    return baker->glows != NULL;
}

bool cir_bake_make_glows(CirBaker *baker)
{
    const CirBakeScene *scene = baker->scene;
    baker->is_found_by_rays = CIR_ARENA_NEW(baker->arena, bool, scene->triangle_count);
    if (baker->is_found_by_rays == NULL) {
        return false;
    }

    uint32_t emissive_count = 0;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const CirBakeMaterial *material = &scene->materials[scene->triangles[i].material];
        baker->is_found_by_rays[i] =
            material->cover != CIR_COVER_SKY && cir_bake_brightness(material->emission) > 0;
        emissive_count += baker->is_found_by_rays[i];
    }

    Emitter *emitters = CIR_ARENA_NEW(baker->arena, Emitter, emissive_count);
    return emitters != NULL && make_glows(baker, emitters, list_emitters(baker, emitters));
}

// The share of a surface's view that a disc fills, and the ray to it.
static float form_factor(const Disc *disc, CirVec3 position, CirVec3 normal, CirTraceRay *ray)
{
    const CirVec3 offset = glms_vec3_sub(disc->position, position);
    const float distance = glms_vec3_norm(offset);
    const CirVec3 direction = distance > 0 ? glms_vec3_scale(offset, 1 / distance) : normal;
    *ray = (CirTraceRay){position, direction, glm_max(distance * 0.995f - CIR_BAKE_LIFT, 0)};

    const float leaving = -glms_vec3_dot(direction, disc->normal);
    const float facing = disc->is_double_sided ? fabsf(leaving) : glm_max(leaving, 0);
    const float arriving = glm_max(glms_vec3_dot(direction, normal), 0);
    return facing * arriving * disc->area / (CIR_PI * distance * distance + disc->area);
}

static CirTexel glow_at(const CirBaker *baker, const CirGlow *glow, CirVec3 position,
                        CirVec3 normal, uint32_t mover)
{
    CirTraceRay rays[DISC_COUNT];
    float factors[DISC_COUNT];
    CirTexel unshadowed = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < DISC_COUNT; i++) {
        factors[count] = form_factor(&glow->discs[i], position, normal, &rays[count]);
        unshadowed += glow->discs[i].radiance * factors[count];
        count += factors[count] > 0;
    }

    if (baker->effort.shadow_rays == 1 || cir_bake_brightness(unshadowed) < FAINT_LIGHT) {
        count = CIR_MIN(count, CIR_MIN(baker->effort.shadow_rays, CIR_TRACE_BUNDLE));
    }

    float seen = 0;
    float tried = 0;
    for (uint32_t first = 0; first < count; first += CIR_TRACE_BUNDLE) {
        const uint32_t bundle_size = CIR_MIN(count - first, CIR_TRACE_BUNDLE);
        float clearness[CIR_TRACE_BUNDLE];
        cir_trace_shadows(baker->tracer, &rays[first], bundle_size, mover, clearness);
        for (uint32_t i = 0; i < bundle_size; i++) {
            seen += factors[first + i] * clearness[i];
            tried += factors[first + i];
        }
    }
    return unshadowed * (tried > 0 ? seen / tried : 0);
}

CirTexel cir_bake_glows_at(const CirBaker *baker, CirVec3 position, CirVec3 normal, uint32_t mover)
{
    CirTexel sum = {0};
    for (uint32_t i = 0; i < baker->glow_count; i++) {
        const CirGlow *glow = &baker->glows[i];
        if (glms_vec3_distance2(glow->discs[0].position, position) < glow->range * glow->range) {
            sum += glow_at(baker, glow, position, normal, mover);
        }
    }
    return sum;
}
