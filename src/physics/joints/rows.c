#include "physics/joints/rows.h"

#include "physics/frame.h"

#include <assert.h>

// A row with less than this share of its free response is taken to be held already. Locks that
// nearly repeat a body's own axis locks would otherwise fight those with enormous impulses.
#define LEAST_LOCK_RESPONSE 1e-4f
#define LEAST_RESPONSE 1e-9f

static CirVec3 add_scaled(CirVec3 sum, CirVec3 vector, float scale)
{
    return glms_vec3_add(sum, glms_vec3_scale(vector, scale));
}

static CirVec3 spin_from(const CirMotion *motion, CirVec3 impulse)
{
    const CirQuat axes = motion->center.rotation;
    const CirVec3 local = cir_turn(cir_turn_inverse(axes), impulse);
    return cir_turn(axes, glms_vec3_mul(local, motion->inverse_inertia));
}

static CirVelocity change_from(const CirMotion *motion, CirVec3 linear, CirVec3 angular)
{
    const CirVec3 spin = spin_from(motion, glms_vec3_mul(angular, motion->angular_freedom));
    return (CirVelocity){
        glms_vec3_scale(glms_vec3_mul(linear, motion->linear_freedom), motion->inverse_mass),
        glms_vec3_mul(spin, motion->angular_freedom),
    };
}

static float speed_along(const CirRowAxis *axis, const CirVelocity velocities[2])
{
    const CirVec3 relative = glms_vec3_sub(velocities[0].linear, velocities[1].linear);
    return glms_vec3_dot(axis->linear, relative) +
           glms_vec3_dot(axis->angular[0], velocities[0].angular) +
           glms_vec3_dot(axis->angular[1], velocities[1].angular);
}

static void add_changes(CirVelocity sums[2], const CirRow *row, float impulse)
{
    for (int i = 0; i < 2; i++) {
        sums[i].linear = add_scaled(sums[i].linear, row->changes[i].linear, impulse);
        sums[i].angular = add_scaled(sums[i].angular, row->changes[i].angular, impulse);
    }
}

CirRowAxis cir_rows_along(const CirRows *rows, CirVec3 direction)
{
    return (CirRowAxis){
        direction,
        {glms_vec3_cross(rows->arms[0], direction), glms_vec3_cross(direction, rows->arms[1])}};
}

CirRowAxis cir_rows_about(CirVec3 direction)
{
    return (CirRowAxis){.angular = {direction, glms_vec3_negate(direction)}};
}

// The scale that a row's response is judged by: what it would be with no arms and no locks.
static float free_response(const CirRows *rows, const CirRowAxis *axis)
{
    const CirMotion *motions = rows->motions;
    if (glms_vec3_norm2(axis->linear) > 0) {
        return motions[0].inverse_mass + motions[1].inverse_mass;
    }
    return glms_vec3_dot(axis->angular[0], spin_from(&motions[0], axis->angular[0])) +
           glms_vec3_dot(axis->angular[1], spin_from(&motions[1], axis->angular[1]));
}

static CirRow *add_row(CirRows *rows, CirRowAxis axis, float least_share)
{
    assert(rows->count < CIR_MAX_ROWS);
    CirRow *row = &rows->rows[rows->count];
    *row = (CirRow){.axis = axis, .lower = -INFINITY, .upper = INFINITY};

    for (uint32_t i = 0; i < rows->lock_count; i++) {
        const CirRow *lock = &rows->rows[i];
        const float share = speed_along(&row->axis, lock->changes) * lock->gain;
        row->axis.linear = add_scaled(row->axis.linear, lock->axis.linear, -share);
        row->axis.angular[0] = add_scaled(row->axis.angular[0], lock->axis.angular[0], -share);
        row->axis.angular[1] = add_scaled(row->axis.angular[1], lock->axis.angular[1], -share);
        row->drift += share * lock->offset * lock->response;
        row->carried += share * (lock->shift - lock->carried);
    }

    const CirVec3 linear = row->axis.linear;
    row->changes[0] = change_from(&rows->motions[0], linear, row->axis.angular[0]);
    row->changes[1] =
        change_from(&rows->motions[1], glms_vec3_negate(linear), row->axis.angular[1]);
    row->response = speed_along(&row->axis, row->changes);

    if (!(row->response > least_share * free_response(rows, &axis))) {
        return NULL;
    }
    rows->count++;
    return row;
}

static void aim(CirRow *row, float speed)
{
    row->gain = 1 / row->response;
    row->offset = (speed - row->drift) * row->gain;
}

void cir_rows_lock(CirRows *rows, CirRowAxis axis, float speed, float shift)
{
    assert(rows->count == rows->lock_count);
    CirRow *row = add_row(rows, axis, LEAST_LOCK_RESPONSE);
    if (row != NULL) {
        aim(row, speed);
        row->shift = shift;
        rows->lock_count++;
    }
}

// Since the rows are orthogonal, each lock's part of the load is a projection.
void cir_rows_start_from(CirRows *rows, CirLoad load)
{
    CirRowAxis whole = cir_rows_along(rows, load.force);
    whole.angular[0] = glms_vec3_add(whole.angular[0], load.torque);
    whole.angular[1] = glms_vec3_sub(whole.angular[1], load.torque);

    for (uint32_t i = 0; i < rows->lock_count; i++) {
        CirRow *lock = &rows->rows[i];
        lock->impulse = speed_along(&whole, lock->changes) * lock->gain * rows->seconds;
    }
}

CirRow *cir_rows_add(CirRows *rows, CirRowAxis axis, float *effort)
{
    CirRow *row = add_row(rows, axis, LEAST_RESPONSE);
    if (row != NULL) {
        row->effort = effort;
        row->impulse = *effort * rows->seconds;
    }
    return row;
}

void cir_row_drive(const CirRows *rows, CirRow *row, float speed, float least, float most)
{
    aim(row, speed);
    row->lower = least * rows->seconds;
    row->upper = most * rows->seconds;
    row->impulse = glm_clamp(row->impulse, row->lower, row->upper);
}

// A spring that goes by the stretch at the step's start keeps its energy, but a stiff one explodes.
// One that goes by the stretch at its end is stable, but damped. So a stiffer one looks further on.
void cir_row_spring(const CirRows *rows, CirRow *row, float stretch, float stiffness, float damping)
{
    const float seconds = rows->seconds;
    const float hardness = stiffness * seconds * seconds * row->response;
    const float lookahead = seconds * hardness / (1 + hardness);
    const float drag = seconds * (damping + lookahead * stiffness);

    row->leak = 1 / (1 + drag * row->response);
    row->gain = drag * row->leak;
    row->offset = -seconds * stiffness * stretch * row->leak - row->gain * row->drift;
}

CirLoad cir_rows_load(const CirRows *rows)
{
    CirLoad load = {0};
    for (uint32_t i = 0; i < rows->count; i++) {
        const CirRow *row = &rows->rows[i];
        load.force = add_scaled(load.force, row->axis.linear, row->impulse / rows->seconds);
        load.torque = add_scaled(load.torque, row->axis.angular[0], row->impulse / rows->seconds);
    }

    load.torque = glms_vec3_sub(load.torque, glms_vec3_cross(rows->arms[0], load.force));
    return load;
}

// A joint gives no more than it breaks at, so what smashes through it goes on its way.
static void yield_to_overload(CirRows *rows, CirVelocity changes[2])
{
    const CirLoad load = cir_rows_load(rows);
    const float amounts[2] = {glms_vec3_norm(load.force), glms_vec3_norm(load.torque)};
    const float limits[2] = {rows->break_force, rows->break_torque};

    float kept = 1;
    rows->overload = 0;
    for (int i = 0; i < 2; i++) {
        if (limits[i] > 0 && amounts[i] * kept > limits[i]) {
            kept = limits[i] / amounts[i];
            rows->overload = amounts[i];
        }
    }

    for (uint32_t i = 0; kept < 1 && i < rows->count; i++) {
        CirRow *row = &rows->rows[i];
        add_changes(changes, row, (kept - 1) * row->impulse);
        row->impulse *= kept;
    }
}

void cir_rows_solve(void *user, const CirVelocity velocities[2], CirVelocity changes[2])
{
    CirRows *rows = user;

    // Every joint has put back its last impulses before any of them corrects its own.
    if (!rows->is_started) {
        for (uint32_t i = 0; i < rows->count; i++) {
            add_changes(changes, &rows->rows[i], rows->rows[i].impulse);
        }
        rows->is_started = true;
        return;
    }

    for (uint32_t i = 0; i < rows->count; i++) {
        CirRow *row = &rows->rows[i];
        const float speed = speed_along(&row->axis, velocities) + speed_along(&row->axis, changes);
        const float wanted = row->impulse * (1 - row->leak) + row->offset - row->gain * speed;
        const float impulse = glm_clamp(wanted, row->lower, row->upper);

        add_changes(changes, row, impulse - row->impulse);
        row->impulse = impulse;
    }

    if (rows->break_force > 0 || rows->break_torque > 0) {
        yield_to_overload(rows, changes);
    }
}

void cir_rows_shift(const CirRows *rows, CirVelocity moves[2])
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const CirRow *row = &rows->rows[i];
        const float rest = row->shift - row->carried - speed_along(&row->axis, moves);
        if (i < rows->lock_count || (row->shift > 0 && rest > 0)) {
            add_changes(moves, row, rest / row->response);
        }
    }
}
