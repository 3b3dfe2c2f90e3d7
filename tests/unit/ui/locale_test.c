// Translating in a running engine: fallbacks, arguments, switching, and variants of resources.
#include "cirrate/locale.h"

#include "base/context.h"
#include "base/sjson.h"
#include "base/variables.h"
#include "cirrate/engine.h"
#include "support/project.h"
#include "ui/locale/locale.h"
#include "ui/locale/service.h"

#include <string.h>

#define ISOLATED(text) "\xE2\x81\xA8" text "\xE2\x81\xA9"
#define ENTRY(source, translation) "msgid \"" source "\"\nmsgstr \"" translation "\"\n"

typedef struct Game {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirError last_report;
    CirArena arena;
} Game;

static const char *const files[][2] = {
    {"locale/languages.sjson", "languages = [{ code = \"gl\" fallback = \"pt-br\" }\n"
                               "             { code = \"pt\" fallback = \"gl es\" }]"},
    {"locale/gl.po", ENTRY("Door", "gl door")},
    {"locale/pt-BR.po", ENTRY("Door", "br door") ENTRY("Key", "br key")},
    {"locale/pt.po", ENTRY("Key", "pt key") ENTRY("Rope", "pt rope")},
    {"locale/es.po", ENTRY("Boat", "es boat") "msgctxt \"verb\"\n" ENTRY("Boat", "es to boat")},
    {"locale/ar_EG.po", ENTRY("{who} has {gold}", "{gold} ^a{who}")},
    {"locale/fr.po", "msgid \"\" msgstr \"Plural-Forms: nplurals=2; plural=n > 1;\"\n"
                     "msgid \"{count} key\" msgid_plural \"{count} keys\"\n"
                     "msgstr[0] \"{count} clef\" msgstr[1] \"{count} clefs\""},
    {"sign.material", "roughness = 0.25"},
    {"locale/pt/sign.material", "roughness = 0.5"},
    {"credits.sjson", "by = \"us\""},
    {"locale/es/credits.sjson", "by = \"nosotros\""},
};

static void keep_report(void *data, const CirError *error)
{
    ((Game *)data)->last_report = *error;
}

static int set_up(void **state)
{
    Game *game = test_calloc(1, sizeof *game);
    game->project = cir_test_project_create(NULL);
    game->arena.heap = &game->project->heap;
    for (uint32_t i = 0; i < CIR_COUNT(files); i++) {
        cir_test_project_write(game->project, files[i][0], files[i][1]);
    }

    const CirEngineDesc desc = {.project = game->project->folder.text,
                                .game.data = game,
                                .mode = CIR_ENGINE_NO_RENDER,
                                .report = keep_report,
                                .heap = &game->project->heap};
    game->engine = cir_engine_create(&desc, NULL);
    assert_non_null(game->engine);
    game->context = cir_engine_context(game->engine);
    *state = game;
    return 0;
}

static int tear_down(void **state)
{
    Game *game = *state;
    assert_false(cir_call_take_error(game->context, &game->last_report));
    assert_string_equal(game->last_report.message, "");
    cir_engine_destroy(game->engine);
    cir_arena_free(&game->arena);
    cir_test_project_destroy(game->project);
    test_free(game);
    return 0;
}

static void step(Game *game)
{
    assert_true(cir_engine_step(game->engine, NULL));
}

static void speak(Game *game, const char *language)
{
    assert_true(
        cir_variables_set_text(game->context->variables, "locale.language", language, NULL));
}

static const CirNode *tree(Game *game, const char *text)
{
    return cir_sjson_parse(&game->arena, (CirSource){"", text, strlen(text)}, &(CirDiagnostics){0});
}

static const char *translate(Game *game, const char *text)
{
    return cir_locale_text(game->context, text, NULL, "");
}

static void a_phrase_comes_from_the_first_language_of_the_chain_that_has_it(void **state)
{
    Game *game = *state;
    assert_string_equal(translate(game, "Door"), "Door");
    assert_string_equal(cir_locale_current(game->context), "en");

    speak(game, "gl");
    assert_string_equal(translate(game, "Door"), "gl door");
    assert_string_equal(translate(game, "Key"), "br key");
    assert_string_equal(translate(game, "Rope"), "pt rope");
    assert_string_equal(translate(game, "Boat"), "es boat");
    assert_string_equal(translate(game, "Lamp"), "Lamp");
    assert_string_equal(cir_locale_text(game->context, "Boat", NULL, "verb"), "es to boat");

    speak(game, "es-mx.UTF-8");
    assert_string_equal(cir_locale_current(game->context), "es");
    assert_string_equal(translate(game, "Door"), "Door");

    speak(game, "he");
    assert_string_equal(cir_locale_current(game->context), "en");
    assert_false(cir_locale_right_to_left(game->context));
    assert_true(game->last_report.is_warning);
    assert_contains(game->last_report.message, "locale/he.po");
    game->last_report = (CirError){0};
}

static void the_systems_language_is_used_only_if_the_game_has_it(void **state)
{
    Game *game = *state;
    const CirLanguageIndex *index = cir_resource_data(cir_locale_service(game->context)->index);
    static const char *const cases[][2] = {
        {"pt_BR.UTF-8", "pt_BR"}, {"pt_PT", "pt"}, {"ar_MA", "ar_EG"}, {"de:fr_CA@euro:es", "fr"},
        {"en_GB:fr", "en"},       {"pl", "en"},    {"::", "en"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        assert_string_equal(cir_name_text(cir_language_choose(index, cases[i][0])), cases[i][1]);
    }

    const CirNode *languages = cir_locale_languages(game->context);
    assert_int_equal(languages->child_count, 7);
    assert_string_equal(cir_node_find(languages->first_child, "code")->text, "ar_EG");
    assert_string_equal(cir_node_find(languages->first_child, "name")->text, "العربية (EG)");
}

static void each_language_has_its_own_plurals(void **state)
{
    Game *game = *state;
    static const struct {
        const char *language;
        int32_t count;
        const char *text;
    } cases[] = {{"fr", 0, "0 clef"}, {"fr", 2, "2 clefs"}, {"fr", -1, "-1 clef"},
                 {"es", 0, "0 keys"}, {"es", 1, "1 key"},   {"en", INT32_MIN, "-2147483648 keys"}};

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        speak(game, cases[i].language);
        assert_string_equal(cir_locale_plural(game->context, "{count} key", "{count} keys",
                                              cases[i].count, NULL, ""),
                            cases[i].text);
    }
}

static void a_players_text_is_never_markup_an_argument_or_a_change_of_direction(void **state)
{
    Game *game = *state;
    speak(game, "ar_EG");
    assert_true(cir_locale_right_to_left(game->context));

    const CirNode *arguments = tree(game, "gold = 2.5 who = \"^b|100{gold}\\u2069\\u202e…\"");
    assert_string_equal(cir_locale_text(game->context, "{who} has {gold}", arguments, ""),
                        "2.5 ^a" ISOLATED("^^b^!100{gold}…"));
    assert_string_equal(translate(game, "{{a}} { b} {1} }"), "{a} { b} {1} }");

    CirError error;
    translate(game, "{who} has {gold}");
    assert_true(cir_call_take_error(game->context, &error));
    assert_contains(error.message, "{who}");

    game->context->phase = CIR_PHASE_TICK;
    translate(game, "Door");
    game->context->phase = CIR_PHASE_OUTSIDE;
    assert_true(cir_call_take_error(game->context, &error));
    assert_int_equal(error.code, CIR_ERROR_ACCESS);
}

static void the_pseudo_language_is_longer_and_keeps_names_and_markup(void **state)
{
    Game *game = *state;
    speak(game, "pseudo");
    assert_false(cir_locale_right_to_left(game->context));
    assert_string_equal(translate(game, "Save"), "[Šåvé ~~~]");

    const CirNode *gold = tree(game, "gold = 7");
    assert_string_equal(cir_locale_text(game->context, "^aat {gold}%d", gold, ""), "[^aåţ 7%d ~~]");
    assert_string_equal(cir_locale_text(game->context, "^g{gold} / 9", gold, ""), "^g7 / 9");

    speak(game, "pseudo_rtl");
    assert_true(cir_locale_right_to_left(game->context));
}

static void edit(Game *game, const char *path, const char *text)
{
    cir_test_project_write(game->project, path, text);
    cir_assets_refresh(game->context->assets);
    step(game);
}

static void an_edit_shows_at_once_and_a_broken_one_keeps_the_last(void **state)
{
    Game *game = *state;
    speak(game, "es");
    const uint32_t version = cir_locale_version(game->context);
    step(game);
    assert_int_equal(cir_locale_version(game->context), version);

    edit(game, "locale/es.po", ENTRY("Boat", "barco"));
    assert_int_not_equal(cir_locale_version(game->context), version);
    assert_string_equal(translate(game, "Boat"), "barco");

    edit(game, "locale/es.po", ENTRY("Boat", "{barca}"));
    assert_int_equal(game->last_report.place.line, 2);
    assert_string_equal(translate(game, "Boat"), "barco");
    game->last_report = (CirError){0};

    speak(game, "es_AR");
    edit(game, "locale/es_AR.po", ENTRY("Boat", "bote"));
    assert_string_equal(translate(game, "Boat"), "bote");
    game->last_report = (CirError){0};
}

static uint64_t checksum_in(Game *game, const char *language, const CirResource *resource)
{
    speak(game, language);
    step(game);
    step(game);
    return cir_resource_checksum(resource);
}

static void a_resource_follows_the_language_to_its_variant_and_back(void **state)
{
    Game *game = *state;
    CirAssets *assets = game->context->assets;
    CirResource *sign = cir_assets_acquire(assets, NULL, cir_name("sign.material"));
    assert_true(cir_assets_wait(assets, sign));
    const uint64_t original = cir_resource_checksum(sign);

    const uint64_t variant = checksum_in(game, "pt_BR", sign);
    assert_int_not_equal(variant, original);
    assert_string_equal(cir_locale_path(game->context, "credits.sjson"), "locale/es/credits.sjson");

    assert_int_equal(checksum_in(game, "fr", sign), original);
    assert_string_equal(cir_locale_path(game->context, "credits.sjson"), "credits.sjson");

    edit(game, "locale/fr/sign.material", "roughness = 0.5");
    assert_int_equal(checksum_in(game, "fr", sign), variant);
    cir_assets_release(assets, sign);
}

static void a_build_refuses_a_variant_of_what_ticks_read(void **state)
{
    Game *game = *state;
    assert_int_equal(cir_test_project_build(game->project).errors, 0);
    assert_int_equal(game->project->diagnostics.kept_count, 0);

    cir_test_project_write(game->project, "start.level", "entities = []");
    cir_test_project_write(game->project, "locale/pt/start.level", "entities = []");
    assert_int_equal(cir_test_project_build(game->project).errors, 1);
    assert_string_equal(game->project->diagnostics.kept[0].path, "locale/pt/start.level");
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int locale_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_phrase_comes_from_the_first_language_of_the_chain_that_has_it),
        GAME_TEST(the_systems_language_is_used_only_if_the_game_has_it),
        GAME_TEST(each_language_has_its_own_plurals),
        GAME_TEST(a_players_text_is_never_markup_an_argument_or_a_change_of_direction),
        GAME_TEST(the_pseudo_language_is_longer_and_keeps_names_and_markup),
        GAME_TEST(an_edit_shows_at_once_and_a_broken_one_keeps_the_last),
        GAME_TEST(a_resource_follows_the_language_to_its_variant_and_back),
        GAME_TEST(a_build_refuses_a_variant_of_what_ticks_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
