// The lists of lights, read as a shader reads them, against the geometry of each light.
#include "support/test.h"

#include "render/lights/clusters.h"

#include <cglm/struct.h>
#include <stdlib.h>

enum {
    WIDTH = 650,
    HEIGHT = 350,
    LIGHT_COUNT = 300,
    SAMPLE_COUNT = 20000,
};

typedef struct Binned {
    CirHeap heap;
    CirViewValues values;
    CirViewLights lights;
    CirClusters clusters;
    uint32_t *words;
    uint32_t seed;
} Binned;

static float random_between(Binned *binned, float low, float high)
{
    binned->seed = binned->seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(binned->seed >> 8) / (1 << 24);
}

static CirVec3 random_point(Binned *binned, float reach)
{
    CirVec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = random_between(binned, -reach, reach);
    }
    return point;
}

static CirAffine random_pose(Binned *binned, float reach)
{
    const CirVec3 axis = glms_vec3_normalize(random_point(binned, 1));
    const CirQuat turn = glms_quatv(random_between(binned, 0, 6), axis);
    return cir_affine_compose(random_point(binned, reach), turn, (CirVec3){{1, 1, 1}});
}

// Points and spots all around a camera, which some of them hold and some of its planes cut.
static CirFrustum scatter_lights(Binned *binned, float orthographic_height)
{
    CirSceneLight sources[LIGHT_COUNT];
    for (uint32_t i = 0; i < LIGHT_COUNT; i++) {
        sources[i] = (CirSceneLight){
            .transform = random_pose(binned, 12), .values = CIR_LIGHT_DEFAULTS, .entity = {i, 1}};
        sources[i].values.type = i % 2 == 0 ? CIR_LIGHT_POINT : CIR_LIGHT_SPOT;
        sources[i].values.range = random_between(binned, 1, 7);
        sources[i].values.outer_angle = random_between(binned, 2, 90);
    }

    CirSceneCamera camera = {.transform = random_pose(binned, 3), .values = CIR_CAMERA_DEFAULTS};
    camera.values.far_distance = 14;
    camera.values.orthographic_height = orthographic_height;

    const CirScene scene = {.lights = {.items = sources, .count = LIGHT_COUNT}};
    const CirFrustum frustum =
        cir_camera_fill_values(&binned->values, &scene, &camera, WIDTH, HEIGHT);
    const CirDevice device = {.heap = &binned->heap};
    assert_true(
        cir_view_lights_gather(&binned->lights, &device, &scene, &frustum, NULL, &binned->values));
    assert_in_range(binned->lights.ranked.count, 20, LIGHT_COUNT - 1);
    return frustum;
}

static void bin(Binned *binned, uint32_t max_lights, uint32_t max_words)
{
    CirError error;
    CirJobs *jobs = cir_jobs_create(&binned->heap, 3, &error);
    const CirClustersDesc desc = {
        .values = &binned->values,
        .lights = binned->lights.ranked.items,
        .light_count = binned->lights.ranked.count,
        .width = WIDTH,
        .height = HEIGHT,
        .tile_size = 16,
        .slice_count = 32,
        .max_lights = max_lights,
        .max_words = max_words,
    };
    assert_true(cir_clusters_count(&binned->clusters, &binned->heap, jobs, &desc));
    assert_true(binned->clusters.word_count <= max_words);

    binned->words = malloc(binned->clusters.word_count * sizeof(uint32_t));
    cir_clusters_write(&binned->clusters, jobs, binned->words);
    cir_clusters_fill_values(&binned->clusters, &binned->values);
    cir_jobs_destroy(jobs);
}

static void release(Binned *binned)
{
    free(binned->words);
    cir_clusters_free(&binned->clusters, &binned->heap);
    cir_view_lights_free(&binned->lights, &binned->heap);
}

// As `lights_at` in lights.glsl.
static uint32_t word_at(const Binned *binned, CirVec3 point)
{
    float seen[4];
    for (int row = 0; row < 4; row++) {
        seen[row] = cir_plane_distance(binned->values.light_grid_rows[row], point);
    }

    const CirVec4 mapping = binned->values.light_grid_mapping[0];
    const CirVec4 last = binned->values.light_grid_last[0];
    const float column = floorf(glm_clamp(seen[0] / seen[3] + mapping.x, 0, last.x));
    const float row = floorf(glm_clamp(seen[1] / seen[3] + mapping.y, 0, last.y));
    const float slice = floorf(glm_clamp(log2f(fmaxf(seen[2], 1)) * mapping.z, 0, last.z));
    return binned->words[(uint32_t)((row * (last.z + 1) + slice) * (last.x + 1) + column)];
}

static bool lists(const Binned *binned, uint32_t word, uint32_t light)
{
    for (uint32_t i = 0; i < (word & 255); i++) {
        if (binned->words[(word >> 8) + i] == (light << 16 | CIR_CLUSTER_FULL_WEIGHT)) {
            return true;
        }
    }
    return false;
}

static bool reaches(const CirViewLight *light, CirVec3 point)
{
    const CirVec3 offset = glms_vec3_sub(point, light->position);
    const float distance = glms_vec3_norm(offset);
    return distance < 0.999f * light->range &&
           glms_vec3_dot(offset, light->direction) > light->outer_cosine * distance;
}

static void check_random_points(uint32_t seed, float orthographic_height)
{
    Binned binned = {.seed = seed};
    const CirFrustum frustum = scatter_lights(&binned, orthographic_height);
    bin(&binned, CIR_CLUSTER_MAX_LIGHTS, CIR_CLUSTER_MAX_WORDS);

    uint32_t reaching_count = 0;
    uint32_t listed_count = 0;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const CirBox sample = {.center = random_point(&binned, 16)};
        if (!cir_frustum_touches(&frustum, &sample)) {
            continue;
        }

        const uint32_t word = word_at(&binned, sample.center);
        listed_count += word & 255;
        for (uint32_t light = 0; light < binned.lights.ranked.count; light++) {
            if (reaches(&binned.lights.ranked.items[light], sample.center)) {
                assert_true(lists(&binned, word, light));
                reaching_count++;
            }
        }
    }

    // Clusters here are up to 1.5 m deep, which adds about half to a light of 4 m.
    assert_true(reaching_count > 1000);
    assert_in_range(listed_count, reaching_count, reaching_count * 2);
    release(&binned);
}

CIR_TEST(a_cluster_lists_every_light_that_reaches_it_and_few_others)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        check_random_points(seed, 0);
        check_random_points(seed, 12);
    }
}

CIR_TEST(a_full_list_keeps_the_most_important_and_dims_its_last)
{
    Binned binned = {.seed = 7};
    scatter_lights(&binned, 0);
    bin(&binned, 4, CIR_CLUSTER_MAX_WORDS);

    uint32_t overfull_count = 0;
    for (uint32_t i = 0; i < binned.clusters.cluster_count; i++) {
        const uint32_t *list = &binned.words[binned.words[i] >> 8];
        const uint32_t count = binned.clusters.counts.items[i];
        assert_int_equal(binned.words[i] & 255, CIR_MIN(count, 4));
        if (count == 0) {
            assert_int_equal(list[0], 0);
        } else if (count > 4) {
            assert_true(list[0] < list[1] && list[1] < list[2] && list[2] < list[3]);
            assert_int_equal(list[2] & 0xffff, CIR_CLUSTER_FULL_WEIGHT);
            assert_int_equal(list[3] & 0xffff, CIR_CLUSTER_FULL_WEIGHT / 2);
            overfull_count++;
        }
    }
    assert_true(overfull_count > 0);
    release(&binned);
}

CIR_TEST(the_grid_and_its_lists_shrink_to_fit_any_buffer)
{
    for (uint32_t max_words = CIR_CLUSTER_MIN_WORDS; max_words < 100000; max_words *= 5) {
        Binned binned = {.seed = 3};
        scatter_lights(&binned, 0);
        bin(&binned, CIR_CLUSTER_MAX_LIGHTS, max_words);

        // The clusters take at most a quarter, and the word of weight 0 comes out of the rest.
        assert_true(binned.clusters.max_lights >= 2);
        release(&binned);
    }
}

// With no lights, shaders get a tiny buffer of zeros, which the last view's grid would overrun.
CIR_TEST(a_view_has_one_cluster_until_its_own_lights_are_listed)
{
    Binned binned = {.seed = 1};
    scatter_lights(&binned, 0);
    bin(&binned, CIR_CLUSTER_MAX_LIGHTS, CIR_CLUSTER_MAX_WORDS);
    assert_true(binned.values.light_grid_last[0].x > 0);

    const CirSceneCamera camera = {.transform = CIR_AFFINE_IDENTITY, .values = CIR_CAMERA_DEFAULTS};
    cir_camera_fill_values(&binned.values, &(CirScene){0}, &camera, WIDTH, HEIGHT);
    assert_memory_equal(binned.values.light_grid_last, &(CirVec4){{0}}, sizeof(CirVec4));
    release(&binned);
}

CIR_TEST(nothing_dims_within_a_budget_and_past_it_no_step_is_large)
{
    assert_float_equal(cir_budget_fade(99, 100, 100), 1, 0);
    assert_float_equal(cir_budget_fade(100, 101, 100), 0, 0);
    assert_float_equal(cir_budget_fade(74, 5000, 100), 1, 0);

    for (uint32_t place = 0; place < 200; place++) {
        const float step = cir_budget_fade(place, 200, 100) - cir_budget_fade(place + 1, 200, 100);
        assert_true(step >= 0 && step < 1.0f / 25);
    }
}

int clusters_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cluster_lists_every_light_that_reaches_it_and_few_others),
        cmocka_unit_test(a_full_list_keeps_the_most_important_and_dims_its_last),
        cmocka_unit_test(the_grid_and_its_lists_shrink_to_fit_any_buffer),
        cmocka_unit_test(a_view_has_one_cluster_until_its_own_lights_are_listed),
        cmocka_unit_test(nothing_dims_within_a_budget_and_past_it_no_step_is_large),
    };
    return cmocka_run_group_tests_name("clusters", tests, NULL, NULL);
}
