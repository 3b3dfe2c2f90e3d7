// crowd_course.h: the yard and the errands of the `crowd` workload, which its peer shares.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    COURSE_AGENTS = 500,
    COURSE_WIDTH = 64,         // Of the square floor about the origin, in metres.
    COURSE_PILLARS_ACROSS = 7, // They are 2 metres wide, and 8 apart.
    COURSE_UNTIMED_TICKS = 120,
    COURSE_TIMED_TICKS = 600,
    COURSE_LEAST_WALK = 15, // The metres that an agent must cover in all, to count as moving.
};

typedef struct CoursePoint {
    float x;
    float z;
} CoursePoint;

typedef struct CourseRunner {
    uint32_t errand;
    CoursePoint goal;
    CoursePoint last;
    float walked;
} CourseRunner;

static inline CoursePoint course_pillar(uint32_t index)
{
    const uint32_t column = index % COURSE_PILLARS_ACROSS;
    const uint32_t row = index / COURSE_PILLARS_ACROSS;
    const CoursePoint center = {8.0f * column - 24, 8.0f * row - 24};
    return center;
}

// One of 1,024 places, a metre and more apart, in the lanes between the pillars.
static inline CoursePoint course_place(uint32_t index)
{
    const uint32_t along = index % 32;
    const uint32_t lane = index / 32 % 8;
    const uint32_t across = index / 256 % 4;
    const CoursePoint place = {1.9f * along - 29.45f, 8.0f * lane + 1.2f * across - 29.8f};
    return place;
}

static inline CoursePoint course_start(uint32_t agent)
{
    return course_place(agent * 389);
}

static inline CoursePoint course_goal(uint32_t agent, uint32_t errand)
{
    return course_place((agent * 4099 + errand) * 2654435761u >> 22);
}

// Call each tick. True if the runner has a new goal, which it gets before it would slow down.
static inline bool course_follow(CourseRunner *runner, uint32_t agent, CoursePoint at)
{
    if (runner->errand > 0) {
        runner->walked += hypotf(at.x - runner->last.x, at.z - runner->last.z);
    }
    runner->last = at;
    if (runner->errand > 0 && hypotf(at.x - runner->goal.x, at.z - runner->goal.z) > 1.5f) {
        return false;
    }

    runner->goal = course_goal(agent, runner->errand++);
    return true;
}

static inline uint32_t course_count_moving(const CourseRunner *runners)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < COURSE_AGENTS; i++) {
        count += runners[i].walked >= COURSE_LEAST_WALK;
    }
    return count;
}
