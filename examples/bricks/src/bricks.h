// Bricks: a game wholly in C. It plays itself until you press Left or Right.
#pragma once

#include <cirrate/cirrate.h>

// The court lies in the XZ plane, in metres, with the player at its +Z end.
#define COURT_HALF_WIDTH 5.5f
#define COURT_FAR (-7.0f)
#define PADDLE_Z 5.0f
#define PADDLE_HALF_WIDTH 1.0f
#define BALL_RADIUS 0.2f
#define BRICK_SIZE ((CirVec3){{0.92f, 0.4f, 0.5f}})

enum {
    COLUMNS = 10,
    ROWS = 6,
};

// With the entities, this is all of the game. It has no pointers or padding, so the engine can
// save, rewind and hash it.
typedef struct Game {
    CirEntity paddle;
    CirEntity ball;
    CirEntity bricks[ROWS * COLUMNS]; // Null once broken.
    CirVec3 velocity;
    uint32_t bricks_left;
    uint32_t score;
    uint32_t has_player;
} Game;

// stage.c
CirEntity add_shape(CirContext *context, const char *model, CirVec3 position, CirVec3 scale,
                    CirVec4 tint);
void build_stage(CirContext *context, Game *game);
void build_wall(CirContext *context, Game *game);
void draw_score(CirContext *context, void *data);

// shards.c
extern const CirModule shards_module;
void shatter(CirContext *context, CirEntity brick);

// rules.c
void start_game(CirContext *context, void *data);
void update_game(CirContext *context, void *data, float seconds);
