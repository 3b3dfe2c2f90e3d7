#include "play/vehicle/tyre.h"

CirTyreRow cir_tyre_row(const CirTyre *tyre, CirVec3 direction, CirVec3 chassis_point)
{
    const CirRigBody *chassis = tyre->chassis;
    const CirRigBody *ground = tyre->ground;

    CirTyreRow row = {.direction = direction};
    row.chassis_arm = glms_vec3_cross(glms_vec3_sub(chassis_point, chassis->center), direction);
    row.ground_arm =
        glms_vec3_cross(glms_vec3_sub(tyre->wheel->contact, ground->center), direction);
    row.chassis_turn = glms_mat3_mulv(chassis->inverse_inertia, row.chassis_arm);
    row.ground_turn = glms_mat3_mulv(ground->inverse_inertia, row.ground_arm);
    row.inverse_mass = chassis->inverse_mass + glms_vec3_dot(row.chassis_arm, row.chassis_turn) +
                       ground->inverse_mass + glms_vec3_dot(row.ground_arm, row.ground_turn);
    return row;
}

float cir_tyre_speed(const CirTyre *tyre, const CirTyreRow *row)
{
    const CirVec3 velocity = glms_vec3_sub(tyre->chassis->velocity, tyre->ground->velocity);
    return glms_vec3_dot(velocity, row->direction) +
           glms_vec3_dot(tyre->chassis->angular_velocity, row->chassis_arm) -
           glms_vec3_dot(tyre->ground->angular_velocity, row->ground_arm);
}

static void set_impulse(CirTyre *tyre, CirTyreRow *row, float impulse)
{
    const float change = impulse - row->impulse;
    row->impulse = impulse;

    CirRigBody *body = tyre->chassis;
    body->velocity = glms_vec3_muladds(row->direction, change * body->inverse_mass, body->velocity);
    body->angular_velocity = glms_vec3_muladds(row->chassis_turn, change, body->angular_velocity);

    body = tyre->ground;
    body->velocity =
        glms_vec3_muladds(row->direction, -change * body->inverse_mass, body->velocity);
    body->angular_velocity = glms_vec3_muladds(row->ground_turn, -change, body->angular_velocity);
}

void cir_tyre_solve_spring(CirTyre *tyre)
{
    CirTyreRow *row = &tyre->spring;
    const float wanted = tyre->spring_impulse - tyre->spring_drag * cir_tyre_speed(tyre, row);
    const float change = (wanted - row->impulse) / (1 + tyre->spring_drag * row->inverse_mass);
    set_impulse(tyre, row, fmaxf(row->impulse + change, 0));

    row = &tyre->stop;
    const float lack = tyre->stop_speed - cir_tyre_speed(tyre, row);
    set_impulse(tyre, row, fmaxf(row->impulse + lack / row->inverse_mass, 0));
}

// A wheel that cannot turn grips alike in all directions, and so slides against its motion.
void cir_tyre_solve_held(CirTyre *tyre)
{
    const float mass = 1 / fmaxf(tyre->side.inverse_mass, tyre->roll.inverse_mass);
    const CirVec2 wanted = {{
        tyre->side.impulse + (tyre->return_speed.x - cir_tyre_speed(tyre, &tyre->side)) * mass,
        tyre->roll.impulse + (tyre->return_speed.y - cir_tyre_speed(tyre, &tyre->roll)) * mass,
    }};

    const float grip = tyre->friction * cir_tyre_load(tyre);
    const float size = glms_vec2_norm(wanted);
    tyre->is_skidding = size > grip;

    const float part = tyre->is_skidding ? grip / size : 1;
    set_impulse(tyre, &tyre->side, wanted.x * part);
    set_impulse(tyre, &tyre->roll, wanted.y * part);
}

// What the circle of friction leaves in one direction, when the other has taken its part.
static float grip_left(float grip, float taken)
{
    return sqrtf(fmaxf(grip * grip - taken * taken, 0));
}

// The engine and the brakes get no more than the tyre has to give, so it neither spins nor locks.
void cir_tyre_solve_rolling(CirTyre *tyre, float resistance)
{
    const float grip = tyre->friction * cir_tyre_load(tyre);

    // The sideways force grows with the slip angle, which is a speed that the row lets through.
    CirTyreRow *side = &tyre->side;
    const float give = tyre->side_give / fmaxf(grip, 1e-9f);
    const float cornering = side->impulse - (cir_tyre_speed(tyre, side) + give * side->impulse) /
                                                (side->inverse_mass + give);

    CirTyreRow *roll = &tyre->roll;
    const float stopping = roll->impulse - cir_tyre_speed(tyre, roll) / roll->inverse_mass;
    const float drive = tyre->drive_impulse;
    const float asked = glm_clamp(stopping, drive - resistance, drive + resistance);
    const float most_roll = grip_left(grip, fminf(fabsf(cornering), grip * tyre->cornering_share));
    set_impulse(tyre, roll, glm_clamp(asked, -most_roll, most_roll));

    const float most_side = grip_left(grip, roll->impulse);
    set_impulse(tyre, side, glm_clamp(cornering, -most_side, most_side));
    tyre->is_skidding = fabsf(cornering) > most_side * 1.001f;
}
