// Signs between ticks. tests/e2e/test_text.py looks at their pixels.
#include "ui/text/signs.h"

#include "cirrate/engine.h"
#include "cirrate/variables.h"
#include "support/game.h"
#include "ui/canvas_service.h"

CIR_TEST(a_sign_is_drawn_between_its_last_two_poses_as_a_mesh_is)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson",
                           "level = \"start.level\" script = \"main.lua\"\n"
                           "render_config = \"core/pipelines/unlit.render_config\"");
    cir_test_project_write(project, "start.level", "entities = [{ name = \"bus\" sign = \"12\" }]");
    cir_test_project_write(project, "main.lua",
                           "return { update = function(state)\n"
                           "  state.x = (state.x or 0) + 4\n"
                           "  cir.entity.set_position(cir.entity.find('bus'), { state.x, 0, 0 })\n"
                           "end }");

    const CirEngineDesc desc = {
        .project = project->folder.text, .mode = CIR_ENGINE_NULL_GPU, .worker_count = 1};
    CirEngine *engine = cir_engine_create(&desc, NULL);
    assert_non_null(engine);
    assert_true(cir_engine_step(engine, NULL) && cir_engine_step(engine, NULL));

    CirContext *context = cir_engine_context(engine);
    cir_signs_draw(context, 0.25f);
    const CirCanvas *canvas = &cir_canvas_service(context)->canvas;
    assert_int_equal(canvas->items.count, 1);
    assert_vec3_near(canvas->items.items[0].pen.plane.origin, 5, 0, 0);

    cir_engine_destroy(engine);
    cir_test_project_destroy(project);
}

CIR_TEST(a_sign_is_translated_unless_it_is_plain)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson",
                           "level = \"start.level\"\n"
                           "render_config = \"core/pipelines/unlit.render_config\"");
    cir_test_project_write(project, "start.level",
                           "entities = [{ sign = \"Out\" }\n"
                           "            { sign = { text = \"Out\" plain = true } }]");
    cir_test_project_write(project, "locale/de.po", "msgid \"Out\"\nmsgstr \"Ausgang\"\n");

    const CirEngineDesc desc = {
        .project = project->folder.text, .mode = CIR_ENGINE_NULL_GPU, .worker_count = 1};
    CirEngine *engine = cir_engine_create(&desc, NULL);
    assert_non_null(engine);
    CirContext *context = cir_engine_context(engine);
    cir_variable_set(context, "locale.language", (CirAny){&cir_type_text, {.text = "de"}});
    assert_true(cir_engine_step(engine, NULL));

    cir_signs_draw(context, 1);
    const CirCanvas *canvas = &cir_canvas_service(context)->canvas;
    assert_int_equal(canvas->items.count, 2);
    assert_string_equal(canvas->texts.items + canvas->items.items[0].text, "^|Ausgang");
    assert_string_equal(canvas->texts.items + canvas->items.items[1].text, "^|Out");

    cir_engine_destroy(engine);
    cir_test_project_destroy(project);
}

int signs_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sign_is_drawn_between_its_last_two_poses_as_a_mesh_is),
        cmocka_unit_test(a_sign_is_translated_unless_it_is_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
