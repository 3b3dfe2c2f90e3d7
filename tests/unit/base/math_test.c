#include "support/test.h"

#include "base/math.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <sleef.h>

static void assert_near(CirVec3 got, CirVec3 expected)
{
    for (int axis = 0; axis < 3; axis++) {
        assert_float_equal(got.raw[axis], expected.raw[axis], 1e-5);
    }
}

static CirAffine turn_by(float pitch, float yaw, float roll)
{
    const CirQuat rotation = cir_quat_from_angles(
        (CirVec3){{pitch * CIR_DEGREES, yaw * CIR_DEGREES, roll * CIR_DEGREES}});
    return cir_affine_compose((CirVec3){{0}}, rotation, (CirVec3){{1, 1, 1}});
}

CIR_TEST(a_camera_pitches_about_its_own_axis_after_it_yaws)
{
    const CirAffine turn = turn_by(-30, 90, 45);
    assert_near(cir_affine_direction(&turn, (CirVec3){{0, 0, -1}}),
                (CirVec3){{-0.8660254f, -0.5f, 0}});
}

CIR_TEST(angles_come_back_from_a_rotation)
{
    static const CirVec3 angles[] = {{{0.3f, -2.5f, 1}}, {{-1.2f, 0.1f, -3}}, {{CIR_PI / 2, 1, 0}}};
    for (uint32_t i = 0; i < CIR_COUNT(angles); i++) {
        assert_near(cir_quat_to_angles(cir_quat_from_angles(angles[i])), angles[i]);
    }
}

CIR_TEST(a_transform_comes_apart_and_is_undone)
{
    static const CirVec3 scales[] = {{{2, 3, 4}}, {{2, -3, 4}}, {{2, 0, 4}}, {{0, 0, 1}}, {{0}}};
    const CirQuat rotation = cir_quat_from_angles((CirVec3){{0.3f, 1, -2}});
    const CirVec3 point = {{1, -2, 0.5f}};

    for (uint32_t i = 0; i < CIR_COUNT(scales); i++) {
        const CirAffine whole = cir_affine_compose((CirVec3){{5, 6, 7}}, rotation, scales[i]);
        CirVec3 position;
        CirQuat turn;
        CirVec3 scale;
        cir_affine_decompose(&whole, &position, &turn, &scale);
        const CirAffine again = cir_affine_compose(position, turn, scale);
        assert_near(cir_affine_point(&again, point), cir_affine_point(&whole, point));

        const CirAffine inverse = cir_affine_inverse(&whole);
        if (scales[i].y != 0) {
            assert_near(cir_affine_point(&inverse, cir_affine_point(&whole, point)), point);
        }
    }
}

CIR_TEST(a_turned_box_grows_to_its_diagonal)
{
    const CirAffine turn = turn_by(0, 45, 0);
    const CirBounds box = cir_bounds_transform((CirBounds){{{-1, 0, -1}}, {{1, 2, 1}}}, &turn);
    assert_near(box.max, (CirVec3){{1.4142136f, 2, 1.4142136f}});
}

// SLEEF and the C library disagree on some of these arguments, so this fails if either the program
// or Lua's library is bound to the latter.
CIR_TEST(c_and_lua_both_use_the_repeatable_functions)
{
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    assert_int_equal(luaL_dostring(lua, "return function(x) return math.sin(x), x ^ 0.3 end"), 0);

    for (int i = 1; i < 2000; i++) {
        const double x = i * 0.37;
        lua_pushvalue(lua, 1);
        lua_pushnumber(lua, x);
        lua_call(lua, 1, 2);
        assert_true(lua_tonumber(lua, 2) == Sleef_cinz_sind1_u10purec(x));
        assert_true(lua_tonumber(lua, 3) == Sleef_cinz_powd1_u10purec(x, 0.3));
        assert_true(cosf((float)x) == Sleef_cinz_cosf1_u35purec((float)x));
        lua_settop(lua, 1);
    }
    lua_close(lua);
}

int math_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_pitches_about_its_own_axis_after_it_yaws),
        cmocka_unit_test(angles_come_back_from_a_rotation),
        cmocka_unit_test(a_transform_comes_apart_and_is_undone),
        cmocka_unit_test(a_turned_box_grows_to_its_diagonal),
        cmocka_unit_test(c_and_lua_both_use_the_repeatable_functions),
    };
    return cmocka_run_group_tests_name("math", tests, NULL, NULL);
}
