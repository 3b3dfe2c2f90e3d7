// Who listens, when some of the players are at other machines.
#include "play/player/audience.h"

#include "audio/mixer/mixer.h"
#include "booth.h"
#include "support/level.h"
#include "support/test.h"

#define PLAYERS(ears)                                                                              \
    "{ sound = \"tone.wav\" } { player = 0 position = [-9 0 0] children = [{ " ears " }] }"        \
    "{ player = 1 position = [9 0 0] children = [{ " ears " }] }"

CIR_TEST(only_this_machines_players_hear_by_their_cameras_or_their_listeners)
{
    static const char *const levels[] = {PLAYERS("camera = {} camera_rig = {}"),
                                         PLAYERS("listener = {}")};
    Booth *booth = booth_create();
    for (uint32_t i = 0; i < CIR_COUNT(levels); i++) {
        booth_start(booth, &(BoothDesc){.level = levels[i]});
        booth_run(booth, 1);
        CirAudio *audio = cir_audio_of(booth->context);
        assert_int_equal(audio->ear_count, 2);

        cir_audience_set(booth->context, (CirAudience){.elsewhere = 1, .first = 1});
        cir_listeners_follow(audio);
        assert_int_equal(audio->ear_count, 1);
        assert_near(audio->ears[0].position.x, 9, 1e-4);
    }
    booth_destroy(booth);
}

int audience_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_this_machines_players_hear_by_their_cameras_or_their_listeners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
