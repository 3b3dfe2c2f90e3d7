// What counts as the same content, and how a difference is worded.
#include "app/net/manifest_notes.h"

#include <stdio.h>
#include <string.h>

#include "app/modules.h"
#include "support/project.h"

#define SCRIPT "local a = 1\n-- é\nreturn {}\n"

typedef struct Pair {
    CirTestProject *server;
    CirTestProject *client;
    const char *client_mount;
    char reason[256];
} Pair;

static int set_up(void **state)
{
    Pair *pair = test_calloc(1, sizeof *pair);
    pair->server = cir_test_project_create(NULL);
    pair->client = cir_test_project_create(NULL);
    cir_test_project_write(pair->server, "main.lua", SCRIPT);
    cir_test_project_write(pair->client, "main.lua", SCRIPT);
    *state = pair;
    return 0;
}

static int tear_down(void **state)
{
    Pair *pair = *state;
    cir_test_project_destroy(pair->server);
    cir_test_project_destroy(pair->client);
    test_free(pair);
    return 0;
}

static CirManifest manifest_of(CirTestProject *project, const char *mount)
{
    const CirAssetsDesc desc = {
        .project = project->folder.text, .mounts = &mount, .mount_count = mount != NULL};
    CirArena arena = {.heap = &project->heap};
    CirRoots roots;
    CirManifest manifest;
    CirError error;
    assert_true(cir_roots_open(&arena, &desc, &roots, &error));
    assert_true(cir_manifest_make(&manifest, arena.heap, &roots, &cir_builtin_registry, &error));
    cir_arena_free(&arena);
    return manifest;
}

// Leaves the client's reason in the pair: "general" if the notes show no difference.
static bool is_same_within(Pair *pair, size_t limit)
{
    CirManifest server = manifest_of(pair->server, NULL);
    CirManifest client = manifest_of(pair->client, pair->client_mount);
    CirBuffer notes = {.heap = &pair->server->heap};
    cir_manifest_write_notes(&server, limit, &notes);
    assert_in_range(notes.size, 1, limit);

    snprintf(pair->reason, sizeof pair->reason, "general");
    cir_manifest_explain(&client, notes.bytes, notes.size, pair->reason, sizeof pair->reason);
    const bool is_equal = cir_manifest_digest(&server) == cir_manifest_digest(&client);

    cir_buffer_free(&notes);
    cir_manifest_free(&server);
    cir_manifest_free(&client);
    return is_equal;
}

static bool is_same(Pair *pair)
{
    return is_same_within(pair, 65536);
}

static void how_text_is_saved_makes_no_difference(void **state)
{
    static const char *const variants[] = {
        "local a = 1\r\n-- é\r\nreturn {}\r\n",
        "\xef\xbb\xbf" SCRIPT,
        "local a = 1\n-- é\nreturn {}",
        "local a = 1\n-- \xe9\nreturn {}\n",
    };
    Pair *pair = *state;
    for (uint32_t i = 0; i < CIR_COUNT(variants); i++) {
        cir_test_project_write(pair->client, "main.lua", variants[i]);
        assert_true(is_same(pair));
        assert_string_equal(pair->reason, "general");
    }

    // A line's end is what ends a comment.
    cir_test_project_write(pair->client, "main.lua", "local a = 1\n-- éreturn {}\n");
    assert_false(is_same(pair));
}

static void binary_files_are_compared_exactly(void **state)
{
    Pair *pair = *state;
    cir_test_project_write_bytes(pair->server, "fox.glb", "glTF\0\n", 6);
    cir_test_project_write_bytes(pair->client, "fox.glb", "glTF\0\r", 6);
    assert_false(is_same(pair));
    assert_contains(pair->reason, "\"fox.glb\" is not the same as the server's;");
}

static void what_no_tick_reads_is_left_out(void **state)
{
    static const char *const files[] = {
        "wood.png",          "wood.png.import", "shot.wav",           "hud.menu",
        "own.render_config", "glow.frag",       "locale/pl.po",       "stats.json",
        "quick.save",        ".git/hook.lua",   "demo/project.sjson", "build/CMakeCache.txt",
        "build/probe.bin",   "tests/door.lua",
    };
    Pair *pair = *state;
    for (uint32_t i = 0; i < CIR_COUNT(files); i++) {
        cir_test_project_write(pair->client, files[i], "x");
    }
    assert_true(is_same(pair));
}

static void a_refusal_names_the_first_file_and_counts_the_rest(void **state)
{
    Pair *pair = *state;
    cir_test_project_write(pair->client, "zoo/fox.glb.import", "scale = 2");
    assert_false(is_same(pair));
    assert_contains(pair->reason, "\"zoo/fox.glb.import\" is here but not on the server;");

    cir_test_project_write(pair->server, "maps/yard.level", "");
    assert_false(is_same(pair));
    assert_contains(pair->reason,
                    "\"maps/yard.level\" is on the server but not here, and 1 more file differs;");

    cir_test_project_write(pair->client, "main.lua", "return { cheat = true }");
    assert_false(is_same(pair));
    assert_contains(pair->reason, "\"main.lua\" is not the same as the server's, and 2 more files");
}

static void a_mount_counts_as_the_files_that_it_lays_over(void **state)
{
    Pair *pair = *state;
    const CirPath mount = cir_path_append(pair->client->folder.text, ".mod");
    pair->client_mount = mount.text;
    cir_test_project_write(pair->client, ".mod/main.lua", "return { modded = true }");
    assert_false(is_same(pair));

    cir_test_project_write(pair->server, "main.lua", "return { modded = true }");
    assert_true(is_same(pair));
}

static void notes_that_do_not_fit_blame_no_file_past_their_end(void **state)
{
    Pair *pair = *state;
    cir_test_project_write(pair->client, "main.lua", "return { cheat = true }");
    assert_false(is_same_within(pair, 100));
    assert_string_equal(pair->reason, "general");
}

static void notes_that_are_cut_anywhere_are_read_safely(void **state)
{
    Pair *pair = *state;
    CirManifest manifest = manifest_of(pair->server, NULL);
    CirBuffer notes = {.heap = &pair->server->heap};
    cir_manifest_write_notes(&manifest, 200, &notes);

    for (size_t size = 1; size <= notes.size; size++) {
        uint8_t *exact = cir_heap_allocate(notes.heap, size);
        memcpy(exact, notes.bytes, size);
        cir_manifest_explain(&manifest, exact, size, pair->reason, sizeof pair->reason);
        assert_string_equal(pair->reason, "");
        cir_heap_free(notes.heap, exact);
    }

    cir_buffer_free(&notes);
    cir_manifest_free(&manifest);
}

#define WITH_PAIR(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int manifest_tests(void)
{
    const struct CMUnitTest tests[] = {
        WITH_PAIR(how_text_is_saved_makes_no_difference),
        WITH_PAIR(binary_files_are_compared_exactly),
        WITH_PAIR(what_no_tick_reads_is_left_out),
        WITH_PAIR(a_refusal_names_the_first_file_and_counts_the_rest),
        WITH_PAIR(a_mount_counts_as_the_files_that_it_lays_over),
        WITH_PAIR(notes_that_do_not_fit_blame_no_file_past_their_end),
        WITH_PAIR(notes_that_are_cut_anywhere_are_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
