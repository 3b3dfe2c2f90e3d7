#include "toys.h"

#include "asset/pack_file.h"
#include "asset/uses.h"
#include "base/text.h"
#include "cirrate/version.h"
#include "platform/scratch.h"

static void a_pattern_matches_by_its_stars(void **state)
{
    (void)state;
    static const struct {
        const char *pattern;
        const char *path;
        bool matches;
    } cases[] = {
        {"a/*.png", "a/b.png", true},
        {"a/*.png", "a/b/c.png", false},
        {"a/*.png", "a/b.png.import", false},
        {"*", "a", true},
        {"*", "a/b", false},
        {"a/**.png", "a/b/c.png", true},
        {"a/**/c.png", "a/c.png", true},
        {"a/**/c.png", "a/b/d/c.png", true},
        {"a/**/c.png", "a/bc.png", false},
        {"*/*_1.ogg", "steps/grass_1.ogg", true},
        {"a*b*c", "abbc", true},
        {"a*b*c", "acb", false},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        assert_int_equal(cir_path_matches(cases[i].pattern, cases[i].path), cases[i].matches);
    }
}

static const char words[] = "what a unit compiled to, and again what a unit compiled to";

static void write_pack(CirHeap *heap, const char *path)
{
    CirPackEntry entry = {cir_text_borrow("a.thing"), cir_text_borrow("pl")};
    CirBuffer frames = {.heap = heap};
    assert_true(
        cir_pack_file_compress((CirMapping){words, sizeof words}, 3, &entry, &frames, NULL));

    CirPackIndex index = {cir_text_borrow(CIR_VERSION)};
    CIR_SET_ITEMS(index.entries, &entry, 1);
    assert_true(cir_pack_file_write(path, &index, &frames, NULL));
    cir_buffer_free(&frames);
}

// It gives the very words, or an error that names it.
static bool reads(CirHeap *heap, const char *path)
{
    CirError error;
    CirPackFile pack;
    CirBuffer blocks = {.heap = heap};
    bool is_read = cir_pack_file_open(&pack, heap, path, &error);
    if (is_read) {
        assert_null(cir_pack_file_find(&pack, cir_name("a.thing"), 0));
        const CirPackEntry *entry = cir_pack_file_find(&pack, cir_name("a.thing"), cir_name("pl"));
        is_read = cir_pack_file_read(&pack, entry, &blocks, &error);
    }

    assert_string_equal(is_read ? cir_buffer_text(&blocks) : error.path, is_read ? words : path);
    cir_buffer_free(&blocks);
    cir_pack_file_close(&pack);
    return is_read;
}

static void a_pack_that_is_cut_or_changed_is_named(void **state)
{
    (void)state;
    CirHeap heap = {0};
    CirPath folder;
    assert_true(cir_scratch_folder_make(&folder, NULL));
    const CirPath path = cir_path_append(folder.text, "a.pack");
    write_pack(&heap, path.text);
    assert_true(reads(&heap, path.text));

    CirBuffer file = {.heap = &heap};
    assert_true(cir_file_read(path.text, &file, NULL));
    for (size_t i = 0; i < file.size; i++) {
        assert_true(cir_file_write(path.text, file.bytes, i, NULL));
        assert_false(reads(&heap, path.text));

        file.bytes[i] ^= 0xff;
        assert_true(cir_file_write(path.text, file.bytes, file.size, NULL));
        assert_false(reads(&heap, path.text));
        file.bytes[i] ^= 0xff;
    }

    cir_buffer_free(&file);
    cir_scratch_folder_remove(&folder);
    assert_int_equal(cir_heap_usage(&heap).live_bytes, 0);
}

int pack_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_matches_by_its_stars),
        cmocka_unit_test(a_pack_that_is_cut_or_changed_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
