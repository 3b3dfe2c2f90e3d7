// 500 agents run errands among pillars, through each other's way.
#include "cirrate/agent.h"
#include "cirrate/transform.h"
#include "crowd_course.h"
#include "workload.h"

typedef struct Crowd {
    CirEntity agents[COURSE_AGENTS];
    CourseRunner runners[COURSE_AGENTS];
} Crowd;

static void init(CirContext *context, void *data)
{
    Crowd *crowd = data;
    for (uint32_t i = 0; i < COURSE_AGENTS; i++) {
        const CoursePoint start = course_start(i);
        crowd->agents[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_set_position(context, crowd->agents[i], (CirVec3){{start.x, 0, start.z}});
        cir_component_set(context, &cir_agent_component, crowd->agents[i], NULL);
    }
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    Crowd *crowd = data;
    for (uint32_t i = 0; i < COURSE_AGENTS; i++) {
        CourseRunner *runner = &crowd->runners[i];
        const CirVec3 at = cir_entity_position(context, crowd->agents[i]);
        if (course_follow(runner, i, (CoursePoint){at.x, at.z})) {
            const CirVec3 goal = {{runner->goal.x, 0, runner->goal.z}};
            cir_agent_go_to(context, crowd->agents[i], goal);
        }
    }
}

static double checksum(CirEngine *engine, const void *data)
{
    (void)engine;
    const Crowd *crowd = data;
    return course_count_moving(crowd->runners);
}

const Workload crowd_workload = {
    .name = "crowd",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = sizeof(Crowd),
    .init = init,
    .update = update,
    .untimed_steps = COURSE_UNTIMED_TICKS,
    .timed_steps = COURSE_TIMED_TICKS,
    .checksum = checksum,
};
