#include "compile/light/baker.h"

#include "compile/light/surface.h"

enum {
    GRAIN = 128,
    RANGES_IN_A_REPORT = 16,
};

typedef struct Step {
    CirBaker *baker;
    uint32_t count;
    CirRangeFunction *run;
    void *context;
} Step;

static void run_range(void *context, uint32_t begin, uint32_t end)
{
    const Step *step = context;
    CirBaker *baker = step->baker;
    const CirBakeDesc *desc = baker->desc;
    if (desc->report != NULL && begin / GRAIN % RANGES_IN_A_REPORT == 0) {
        const float done = baker->done + baker->step_size * (float)begin / (float)step->count;
        if (!desc->report(desc->user, CIR_MIN(done, 1))) {
            baker->is_cancelled = true;
        }
    }
    if (!baker->is_cancelled) {
        step->run(step->context, begin, end);
    }
}

void cir_baker_for(CirBaker *baker, float share, uint32_t count, CirRangeFunction *run,
                   void *context)
{
    baker->step_size = share;
    if (!baker->is_cancelled && count > 0) {
        cir_jobs_for(baker->desc->jobs, count, GRAIN, run_range,
                     &(Step){baker, count, run, context});
    }
    baker->done += share;
}

uint32_t cir_baker_site_at(const CirBaker *baker, const CirTraceHit *hit)
{
    const CirBakeTriangle *triangle = &baker->scene->triangles[hit->triangle];
    if (!cir_bake_receives(baker->scene, triangle)) {
        return CIR_NO_SITE;
    }

    const CirVec4 rect = baker->rects[triangle->mesh];
    const CirVec2 uv = cir_bake_mix2(triangle->light_uvs, hit->weights);
    const float x = uv.x * rect.x + rect.z;
    const float y = uv.y * rect.y + rect.w;
    if (!(x >= 0 && x < (float)baker->width && y >= 0 && y < (float)baker->height)) {
        return CIR_NO_SITE;
    }
    return baker->site_of_texel[(uint32_t)y * baker->width + (uint32_t)x];
}

float cir_baker_lift(CirVec3 position)
{
    const float size = CIR_MAX(fabsf(position.x), CIR_MAX(fabsf(position.y), fabsf(position.z)));
    return CIR_MAX(CIR_BAKE_LIFT, size * 2e-6f);
}
