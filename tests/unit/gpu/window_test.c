// A real window, on an X server of the test's own, with xdotool for the user.
#define _GNU_SOURCE
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

// Keeps SDL away from the desktop of whoever runs the tests.
static void leave_the_desktop(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    // Else libdbus forks to start a bus, which can hang under the sanitiser.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
}

static int start_server(void **state)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char descriptor[16];
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);

    pid_t *server = test_malloc(sizeof *server);
    char *arguments[] = {"Xvfb",       "-displayfd", descriptor, "-screen",  "0",
                         "320x240x24", "-nolisten",  "tcp",      "-noreset", NULL};
    assert_int_equal(posix_spawnp(server, "Xvfb", NULL, NULL, arguments, environ), 0);
    *state = server;
    close(ends[1]);

    // The server writes its number, and then a new line, once it is ready.
    char display[16] = ":";
    for (char *next = display + 1; next < display + 15 && read(ends[0], next, 1) == 1; next++) {
        if (*next == '\n') {
            *next = '\0';
            break;
        }
    }
    close(ends[0]);
    assert_string_not_equal(display, ":");

    leave_the_desktop();
    setenv("DISPLAY", display, 1);
    return 0;
}

static int stop_server(void **state)
{
    pid_t *server = *state;
    kill(*server, SIGTERM);
    waitpid(*server, NULL, 0);
    test_free(server);
    unsetenv("DISPLAY");
    return 0;
}

static CirWindow *open_window(CirHeap *heap)
{
    CirError error = {0};
    CirWindow *window = cir_window_create(heap, &(CirWindowDesc){"Test", 100, 80}, &error);
    assert_done(window != NULL, &error);
    return window;
}

static CirWindowEvent wait_for(CirWindow *window, CirWindowEventKind kind)
{
    CirWindowEvent event = {0};
    for (uint32_t attempt = 0; attempt < 300; attempt++) {
        while (cir_window_poll(window, &event)) {
            if (event.kind == kind) {
                return event;
            }
        }
        cir_window_wait(window, 0.1);
    }
    fail_msg("no event of kind %d came", kind);
    return event;
}

static CirEvent wait_for_input(CirWindow *window, CirEventKind kind)
{
    CirEvent event = wait_for(window, CIR_WINDOW_INPUT).input;
    while (event.kind != kind) {
        event = wait_for(window, CIR_WINDOW_INPUT).input;
    }
    return event;
}

static void act(const char *action)
{
    char command[256];
    snprintf(command, sizeof command, "xdotool search --name '^Test$' %s", action);
    assert_int_equal(system(command), 0);
}

// Draws more frames than there are images, and checks the last. sRGB encodes 0.25 as 0x89.
static CirGpuImage draw_frames(Fixture *fixture, CirWindow *window, CirGpuPipeline pipeline)
{
    for (uint32_t i = 0; i < 5; i++) {
        for (CirWindowEvent event; cir_window_poll(window, &event);) {
        }
        begin_frame(fixture);
        end_frame(fixture);
    }

    begin_frame(fixture);
    begin_back_pass(fixture);
    draw_triangle(fixture, pipeline);
    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, image.width - 1, image.height - 1), 0xff0089);
    return image;
}

CIR_TEST(drawing_goes_on_through_changes_to_the_window)
{
    CirHeap heap = {0};
    CirWindow *window = open_window(&heap);
    Fixture *fixture = open_fixture((CirGpuDesc){.window = window});
    const CirGpuPipeline fill =
        make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){{1, 0, 0.25f, 1}}, 0);
    assert_int_equal(draw_frames(fixture, window, fill).width, 100);

    act("windowsize --sync 150 120");
    assert_int_equal(wait_for(window, CIR_WINDOW_RESIZE).size.height, 120);
    assert_int_equal(draw_frames(fixture, window, fill).width, 150);

    cir_gpu_set_vsync(fixture->gpu, false);
    cir_window_set_size(window, (CirWindowSize){64, 48});
    assert_int_equal(draw_frames(fixture, window, fill).height, 48);
    cir_gpu_set_vsync(fixture->gpu, true);
    draw_frames(fixture, window, fill);

    // The size in full screen is up to a window manager, and this server has none.
    cir_window_set_full_screen(window, true);
    assert_true(cir_window_is_full_screen(window));
    draw_frames(fixture, window, fill);
    cir_window_set_full_screen(window, false);
    assert_false(cir_window_is_full_screen(window));
    draw_frames(fixture, window, fill);

    act("windowunmap --sync");
    for (uint32_t attempt = 0; attempt < 300 && !cir_window_is_minimized(window); attempt++) {
        cir_window_wait(window, 0.1);
        cir_window_poll(window, &(CirWindowEvent){0});
    }
    assert_true(cir_gpu_begin_frame(fixture->gpu, &fixture->frame, NULL));
    assert_null(fixture->frame.commands);

    close_fixture(&(void *){fixture});
    cir_window_destroy(window);
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(keys_and_the_mouse_arrive_as_events)
{
    CirHeap heap = {0};
    CirWindow *window = open_window(&heap);

    act("windowfocus --sync");
    assert_int_equal(system("xdotool key w Shift_L"), 0);
    const CirKey keys[] = {CIR_KEY_W, CIR_KEY_W, CIR_KEY_LEFT_SHIFT, CIR_KEY_LEFT_SHIFT};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const CirEvent event = wait_for_input(window, CIR_EVENT_KEY);
        assert_int_equal(event.key, keys[i]);
        assert_int_equal(event.is_down, i % 2 == 0);
    }
    assert_string_equal(cir_type_key.choices[CIR_KEY_LEFT_SHIFT], "left_shift");

    act("mousemove --window %1 30 20");
    assert_int_equal(system("xdotool click 3 click 4"), 0);
    const CirEvent click = wait_for_input(window, CIR_EVENT_BUTTON);
    assert_int_equal(click.button, CIR_MOUSE_RIGHT);
    assert_float_equal(click.position.x, 30, 0);
    assert_float_equal(click.position.y, 20, 0);
    assert_float_equal(wait_for_input(window, CIR_EVENT_WHEEL).delta.y, 1, 0);

    struct sigaction interrupt;
    sigaction(SIGINT, NULL, &interrupt);
    assert_true(interrupt.sa_handler == SIG_DFL || interrupt.sa_handler == SIG_IGN);
    cir_window_destroy(window);
}

CIR_TEST(no_display_is_an_error_that_says_what_to_do)
{
    CirHeap heap = {0};
    CirError error = {0};
    leave_the_desktop();

    assert_false(cir_window_has_display());
    assert_null(cir_window_create(&heap, &(CirWindowDesc){0}, &error));
    assert_contains(error.message, "--headless");

    setenv("DISPLAY", "not a display", 1);
    assert_null(cir_window_create(&heap, &(CirWindowDesc){0}, &error));
    assert_contains(error.message, "'not a display'");
    unsetenv("DISPLAY");
    assert_int_equal(heap.live_bytes, 0);
}

int window_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(drawing_goes_on_through_changes_to_the_window, start_server,
                                        stop_server),
        cmocka_unit_test_setup_teardown(keys_and_the_mouse_arrive_as_events, start_server,
                                        stop_server),
        cmocka_unit_test(no_display_is_an_error_that_says_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
