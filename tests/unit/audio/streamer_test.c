// The streaming thread, with a loopback device in place of speakers.
#include "audio/samples/streamer.h"

#include <stdlib.h>
#include <string.h>

#include "asset/pin.h"
#include "platform/clock.h"
#include "signals.h"

enum {
    RATE = 48000,
    STEP_FRAMES = RATE / 4,
    TRACK_FRAMES = RATE * 3,
};

typedef struct Deck {
    CirTestProject *project;
    CirAssets *assets;
    CirResource *track;
    CirOpenAl al;
    ALuint source;
    CirStreamer *streamer;
} Deck;

static int set_up(void **state)
{
    static Deck deck;
    deck = (Deck){.project = cir_test_project_create(NULL)};
    signal_write(deck.project, "track.wav",
                 (Signal){SIGNAL_WAV, RATE, 2, TRACK_FRAMES, signal_hiss});
    cir_test_project_write(deck.project, "track.wav.import", "load = \"stream\"");
    deck.assets = cir_test_project_assets(deck.project);
    deck.track = cir_assets_acquire(deck.assets, &cir_sound_resource, cir_name("track.wav"));
    assert_true(cir_assets_wait(deck.assets, deck.track));

    // clang-format off
    static const ALCint attributes[] = {
        ALC_FREQUENCY, RATE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        0,
    };
    // clang-format on
    CirOpenAl *al = &deck.al;
    assert_true(cir_openal_load(al, NULL));
    al->device = al->LoopbackOpenDeviceSOFT(NULL);
    al->context = al->CreateContext(al->device, attributes);
    cir_openal_use(al);
    al->GenSources(1, &deck.source);
    al->Sourcei(deck.source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);

    deck.streamer = cir_streamer_create(&deck.project->heap, deck.assets, al, true, NULL);
    *state = &deck;
    return 0;
}

static int tear_down(void **state)
{
    Deck *deck = *state;
    cir_streamer_destroy(deck->streamer);
    deck->al.DeleteSources(1, &deck->source);
    deck->al.SetThreadContext(NULL);
    deck->al.DestroyContext(deck->al.context);
    deck->al.CloseDevice(deck->al.device);
    cir_test_project_destroy(deck->project);
    return 0;
}

static CirFeed *start(Deck *deck, bool loops)
{
    const CirFeedDesc desc = {deck->track, deck->source, .loops = loops};
    CirFeed *feed = cir_streamer_start(deck->streamer, &desc, NULL);
    assert_non_null(feed);
    return feed;
}

static ALint ask(Deck *deck, ALenum property)
{
    ALint value = 0;
    deck->al.GetSourcei(deck->source, property, &value);
    return value;
}

static bool is_full(Deck *deck)
{
    return ask(deck, AL_BUFFERS_PROCESSED) == 0 && ask(deck, AL_BUFFERS_QUEUED) == 8 &&
           ask(deck, AL_SOURCE_STATE) == AL_PLAYING;
}

static void wait_until_full(Deck *deck)
{
    for (uint32_t i = 0; i < 60000 && !is_full(deck); i++) {
        cir_clock_sleep(0.001);
    }
    assert_true(is_full(deck));
}

static const float *mix_step(Deck *deck)
{
    static float levels[STEP_FRAMES * 2];
    deck->al.RenderSamplesSOFT(deck->al.device, levels, STEP_FRAMES);
    return levels;
}

// As a device would, with nothing asked of the streamer.
static void assert_plays(Deck *deck, uint32_t first_frame, uint32_t step_count)
{
    for (uint32_t step = 0; step < step_count; step++) {
        wait_until_full(deck);
        const float *levels = mix_step(deck);
        for (uint32_t i = 500; i < STEP_FRAMES; i += 500) {
            const uint32_t frame = (first_frame + step * STEP_FRAMES + i) % TRACK_FRAMES;
            assert_float_equal(levels[i * 2 + 1], signal_hiss(1, (double)frame / RATE), 1e-3);
        }
    }
}

static void a_track_goes_on_and_loops_while_no_frame_ends(void **state)
{
    start(*state, true);
    assert_plays(*state, 0, 14);
}

static void a_track_outlasts_a_reload_and_its_release(void **state)
{
    Deck *deck = *state;
    start(deck, true);

    signal_write(deck->project, "track.wav", (Signal){SIGNAL_WAV, RATE, 1, RATE / 5});
    cir_assets_refresh(deck->assets);
    cir_assets_update(deck->assets);
    assert_int_equal(cir_resource_version(deck->track), 2);
    cir_assets_release(deck->assets, deck->track);
    cir_assets_update(deck->assets);
    cir_assets_update(deck->assets);

    assert_plays(deck, 0, 6);
}

static void a_track_that_ran_dry_is_played_on(void **state)
{
    Deck *deck = *state;
    const CirFeed *feed = start(deck, true);

    // The thread may refill meanwhile, but mixing is far faster than its beat.
    while (ask(deck, AL_SOURCE_STATE) == AL_PLAYING) {
        mix_step(deck);
    }
    wait_until_full(deck);
    assert_false(cir_feed_has_ended(feed));
}

static void a_track_has_ended_only_once_all_of_it_is_heard(void **state)
{
    Deck *deck = *state;
    const CirFeed *feed = start(deck, false);
    for (uint32_t frame = 0; frame <= TRACK_FRAMES; frame += STEP_FRAMES) {
        cir_streamer_refill(deck->streamer);
        assert_true(frame == TRACK_FRAMES || !cir_feed_has_ended(feed));
        mix_step(deck);
    }
    cir_streamer_refill(deck->streamer);
    assert_true(cir_feed_has_ended(feed));
}

// Each region's entry starts with its address, and has a line for its resident size.
static unsigned long resident_kibibytes(const CirMapping *mapping)
{
    CirHeap heap = {0};
    CirBuffer maps = {.heap = &heap};
    assert_true(cir_file_read("/proc/self/smaps", &maps, NULL));

    unsigned long total = 0;
    bool is_inside = false;
    for (const char *line = cir_buffer_text(&maps); *line != '\0'; line = strchr(line, '\n') + 1) {
        char *end = NULL;
        const uintptr_t address = strtoul(line, &end, 16);
        if (*end == '-') {
            is_inside = address - (uintptr_t)mapping->bytes < mapping->size;
        } else if (is_inside && strncmp(line, "Rss:", 4) == 0) {
            total += strtoul(line + 4, NULL, 10);
        }
    }
    cir_buffer_free(&maps);
    return total;
}

static void what_has_been_read_of_the_file_leaves_memory(void **state)
{
    Deck *deck = *state;
    CirPin pin = cir_assets_pin(deck->assets, deck->track);
    assert_true(resident_kibibytes(pin.mapping) > 400);

    CirFeed *feed = start(deck, true);
    assert_plays(deck, 0, 4);
    cir_streamer_stop(deck->streamer, feed);
    assert_in_range(resident_kibibytes(pin.mapping), 0, 64);
    cir_assets_unpin(deck->assets, &pin);
}

static void starting_reports_each_failed_allocation(void **state)
{
    Deck *deck = *state;
    bool has_started = false;
    for (size_t nth = 1; !has_started; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirError error = {0};
        CirStreamer *streamer = cir_streamer_create(&heap, deck->assets, &deck->al, false, &error);
        const CirFeedDesc desc = {deck->track, deck->source};
        has_started = streamer != NULL && cir_streamer_start(streamer, &desc, &error) != NULL;
        cir_streamer_destroy(streamer);

        assert_int_equal(error.code, has_started ? CIR_OK : CIR_ERROR_MEMORY);
        assert_int_equal(heap.live_bytes, 0);
    }
}

#define DECK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int streamer_tests(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(a_track_goes_on_and_loops_while_no_frame_ends),
        DECK_TEST(a_track_outlasts_a_reload_and_its_release),
        DECK_TEST(a_track_that_ran_dry_is_played_on),
        DECK_TEST(a_track_has_ended_only_once_all_of_it_is_heard),
        DECK_TEST(what_has_been_read_of_the_file_leaves_memory),
        DECK_TEST(starting_reports_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
