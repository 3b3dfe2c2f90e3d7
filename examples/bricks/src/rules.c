// How the game is played.
#include "bricks.h"

#include <cglm/struct.h>
#include <math.h>

#define BALL_SPEED 9.0f
#define PADDLE_SPEED 11.0f

// `angle` is from straight up the court, in radians.
static CirVec3 heading(float angle)
{
    return (CirVec3){{BALL_SPEED * sinf(angle), 0, -BALL_SPEED * cosf(angle)}};
}

static void serve(CirContext *context, Game *game)
{
    CirVec3 position = cir_entity_position(context, game->paddle);
    position.z -= 0.5f;
    cir_entity_set_position(context, game->ball, position);
    cir_entity_jump(context, game->ball);
    game->velocity = heading(cir_random_range(context, -0.6f, 0.6f));
}

void start_game(CirContext *context, void *data)
{
    Game *game = data;
    *game = (Game){0};
    build_stage(context, game);
    build_wall(context, game);
    serve(context, game);
}

static CirVec3 move_paddle(CirContext *context, Game *game, float seconds)
{
    CirVec3 paddle = cir_entity_position(context, game->paddle);
    float push = cir_input_axis(context, CIR_KEY_LEFT, CIR_KEY_RIGHT, 0);

    game->has_player |= push != 0;
    if (!game->has_player) {
        push = glm_clamp(2 * (cir_entity_position(context, game->ball).x - paddle.x), -1, 1);
    }

    const float reach = COURT_HALF_WIDTH - PADDLE_HALF_WIDTH;
    paddle.x = glm_clamp(paddle.x + push * PADDLE_SPEED * seconds, -reach, reach);
    cir_entity_set_position(context, game->paddle, paddle);
    return paddle;
}

static void bounce_off_edges(Game *game, CirVec3 ball, CirVec3 paddle)
{
    if (fabsf(ball.x) > COURT_HALF_WIDTH - BALL_RADIUS) {
        game->velocity.x = copysignf(game->velocity.x, -ball.x);
    }
    if (ball.z < COURT_FAR + BALL_RADIUS) {
        game->velocity.z = fabsf(game->velocity.z);
    }

    // The farther from its middle that the paddle is hit, the wider the return.
    const float offset = (ball.x - paddle.x) / (PADDLE_HALF_WIDTH + BALL_RADIUS);
    if (game->velocity.z > 0 && fabsf(ball.z - paddle.z) < 2 * BALL_RADIUS && fabsf(offset) < 1) {
        game->velocity = heading(offset);
    }
}

// Breaks the brick if the ball touches it, and bounces off whichever side is nearer.
static bool hit_brick(CirContext *context, Game *game, CirEntity brick, CirVec3 ball)
{
    const CirVec3 apart = glms_vec3_sub(ball, cir_entity_position(context, brick));
    const float depth_x = BRICK_SIZE.x / 2 + BALL_RADIUS - fabsf(apart.x);
    const float depth_z = BRICK_SIZE.z / 2 + BALL_RADIUS - fabsf(apart.z);
    if (depth_x < 0 || depth_z < 0) {
        return false;
    }

    if (depth_x < depth_z) {
        game->velocity.x = copysignf(game->velocity.x, apart.x);
    } else {
        game->velocity.z = copysignf(game->velocity.z, apart.z);
    }
    shatter(context, brick);
    return true;
}

void update_game(CirContext *context, void *data, float seconds)
{
    Game *game = data;
    const CirVec3 paddle = move_paddle(context, game, seconds);
    const CirVec3 ball =
        glms_vec3_muladds(game->velocity, seconds, cir_entity_position(context, game->ball));
    cir_entity_set_position(context, game->ball, ball);
    bounce_off_edges(game, ball, paddle);

    for (uint32_t i = 0; i < CIR_COUNT(game->bricks); i++) {
        if (!cir_entity_is_null(game->bricks[i]) &&
            hit_brick(context, game, game->bricks[i], ball)) {
            game->bricks[i] = CIR_NO_ENTITY;
            game->bricks_left--;
            game->score++;
            break;
        }
    }

    if (ball.z > PADDLE_Z + 2) {
        game->score = 0;
        serve(context, game);
    } else if (game->bricks_left == 0) {
        build_wall(context, game);
        serve(context, game);
    }
}
