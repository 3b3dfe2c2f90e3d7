#include "script/lua/vector.h"

#include "base/suggest.h"
#include "script/lua/marshal.h"
#include "script/lua/view.h"
#include "world/orientation.h"

#include <cglm/struct.h>
#include <math.h>
#include <string.h>

static const char *const axis_names[] = {"x", "y", "z", "w"};

static const CirType *type_of_size(int size)
{
    return size == 2 ? &cir_type_vec2 : size == 3 ? &cir_type_vec3 : &cir_type_vec4;
}

void cir_lua_push_vector(lua_State *state, const CirType *type, const float *numbers)
{
    const bool is_rotation = type->kind == CIR_KIND_ROTATION;
    CirLuaVector *vector = lua_newuserdatauv(state, sizeof *vector, 0);
    *vector = (CirLuaVector){
        .type = is_rotation ? &cir_type_rotation : type_of_size((int)(type->size / sizeof(float))),
    };
    memcpy(vector->numbers.raw, numbers, vector->type->size);

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VECTOR_METATABLE);
    lua_setmetatable(state, -2);
}

const CirLuaVector *cir_lua_test_vector(lua_State *state, int index)
{
    if (lua_type(state, index) != LUA_TUSERDATA || !lua_getmetatable(state, index)) {
        return NULL;
    }

    const bool is_vector = lua_topointer(state, -1) == cir_lua_of(state)->vector_metatable;
    lua_pop(state, 1);
    return is_vector ? lua_touserdata(state, index) : NULL;
}

static bool read_table(lua_State *state, int index, CirLuaVector *vector)
{
    lua_pushvalue(state, index);
    cir_lua_unwrap_view(state, -1);
    const lua_Unsigned length = lua_rawlen(state, -1);

    *vector = (CirLuaVector){0};
    int size = 0;
    int kind = LUA_TNUMBER;
    while (size < 4 && kind == LUA_TNUMBER) {
        kind = length > 0 ? lua_rawgeti(state, -1, size + 1)
                          : lua_getfield(state, index, axis_names[size]);
        if (kind == LUA_TNUMBER) {
            vector->numbers.raw[size++] = (float)lua_tonumber(state, -1);
        }
        lua_pop(state, 1);
    }
    lua_pop(state, 1);

    vector->type = type_of_size(size);
    return size >= 2 && (length > 0 ? length == (lua_Unsigned)size : size == 4 || kind == LUA_TNIL);
}

bool cir_lua_to_vector(lua_State *state, int index, CirLuaVector *vector)
{
    if (lua_istable(state, index)) {
        return read_table(state, lua_absindex(state, index), vector);
    }

    const CirLuaVector *found = cir_lua_test_vector(state, index);
    if (found != NULL) {
        *vector = *found;
    }
    return found != NULL;
}

static int push(lua_State *state, const CirLuaVector *vector)
{
    cir_lua_push_vector(state, vector->type, vector->numbers.raw);
    return 1;
}

static bool is_rotation(const CirLuaVector *vector)
{
    return vector->type == &cir_type_rotation;
}

// Reads the first two arguments as vectors of one size. With `spreads`, a number fills a vector.
static void check_pair(lua_State *state, const char *verb, bool spreads, CirLuaVector pair[2])
{
    bool is_vector[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = (CirLuaVector){.type = &cir_type_void};
        is_vector[i] = cir_lua_to_vector(state, i + 1, &pair[i]);
    }

    for (int i = 0; spreads && i < 2; i++) {
        if (is_vector[1 - i] && lua_type(state, i + 1) == LUA_TNUMBER) {
            const float number = (float)lua_tonumber(state, i + 1);
            pair[i] = (CirLuaVector){pair[1 - i].type, {{number, number, number, number}}};
            is_vector[i] = true;
        }
    }

    if (!is_vector[0] || !is_vector[1] || pair[0].type != pair[1].type || is_rotation(&pair[0])) {
        lua_settop(state, 2);
        const char *left = cir_lua_describe(state, 1);
        luaL_error(state, "cannot %s %s and %s", verb, left, cir_lua_describe(state, 2));
    }
}

static CirLuaVector check_vector(lua_State *state)
{
    CirLuaVector vector = {.type = &cir_type_void};
    if (!cir_lua_to_vector(state, 1, &vector)) {
        luaL_error(state, "expected a vector, not %s; call a method with a colon, as in v:length()",
                   cir_lua_describe(state, 1));
    }
    return vector;
}

static int combine(lua_State *state, const char *verb, char operation)
{
    CirLuaVector pair[2];
    check_pair(state, verb, true, pair);

    float *left = pair[0].numbers.raw;
    const float *right = pair[1].numbers.raw;
    for (int i = 0; i < cir_lua_vector_size(&pair[0]); i++) {
        switch (operation) {
        case '+':
            left[i] += right[i];
            break;
        case '-':
            left[i] -= right[i];
            break;
        case '*':
            left[i] *= right[i];
            break;
        default:
            left[i] /= right[i];
        }
    }
    return push(state, &pair[0]);
}

static int add(lua_State *state)
{
    return combine(state, "add", '+');
}

static int subtract(lua_State *state)
{
    return combine(state, "subtract", '-');
}

static int divide(lua_State *state)
{
    return combine(state, "divide", '/');
}

static int multiply(lua_State *state)
{
    const CirLuaVector *left = cir_lua_test_vector(state, 1);
    CirLuaVector right;
    if (left == NULL || !is_rotation(left) || !cir_lua_to_vector(state, 2, &right) ||
        !(is_rotation(&right) || right.type == &cir_type_vec3)) {
        return combine(state, "multiply", '*');
    }

    CirQuat rotation;
    memcpy(&rotation, &left->numbers, sizeof rotation);
    if (is_rotation(&right)) {
        // Without this, a rotation that is multiplied each tick drifts away from length 1.
        glm_quat_mul(rotation.raw, right.numbers.raw, rotation.raw);
        cir_rotation_normalize(&rotation);
        cir_lua_push_vector(state, &cir_type_rotation, rotation.raw);
    } else {
        const CirVec3 turned = glms_quat_rotatev(rotation, glms_vec3(right.numbers));
        cir_lua_push_vector(state, &cir_type_vec3, turned.raw);
    }
    return 1;
}

static int negate(lua_State *state)
{
    CirLuaVector vector = check_vector(state);
    if (is_rotation(&vector)) {
        return luaL_error(state, "cannot negate a rotation; cir.rotation.inverse undoes one");
    }

    // Subtracting leaves a zero without a sign.
    vector.numbers = glms_vec4_sub(glms_vec4_zero(), vector.numbers);
    return push(state, &vector);
}

static int equals(lua_State *state)
{
    const CirLuaVector *left = cir_lua_test_vector(state, 1);
    const CirLuaVector *right = cir_lua_test_vector(state, 2);
    lua_pushboolean(state, left != NULL && right != NULL && left->type == right->type &&
                               glms_vec4_eqv(left->numbers, right->numbers));
    return 1;
}

static int to_text(lua_State *state)
{
    const CirLuaVector vector = check_vector(state);

    char text[128];
    int length = snprintf(text, sizeof text, "%s", vector.type->name);
    for (int i = 0; i < cir_lua_vector_size(&vector); i++) {
        // Neither a zero nor a NaN shows its sign.
        const double number = isnan(vector.numbers.raw[i]) ? NAN : vector.numbers.raw[i] + 0.0;
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%.7g",
                           i == 0 ? "(" : ", ", number);
    }
    lua_pushfstring(state, "%s)", text);
    return 1;
}

static double dot_product(CirVec4 left, CirVec4 right)
{
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += (double)left.raw[i] * right.raw[i];
    }
    return sum;
}

static int length(lua_State *state)
{
    const CirVec4 numbers = check_vector(state).numbers;
    lua_pushnumber(state, sqrt(dot_product(numbers, numbers)));
    return 1;
}

static int normalized(lua_State *state)
{
    CirLuaVector vector = check_vector(state);
    const double size = sqrt(dot_product(vector.numbers, vector.numbers));
    for (int i = 0; size > 0 && i < 4; i++) {
        vector.numbers.raw[i] = (float)(vector.numbers.raw[i] / size);
    }
    return push(state, &vector);
}

static int distance(lua_State *state)
{
    CirLuaVector pair[2];
    check_pair(state, "measure between", false, pair);

    const CirVec4 offset = glms_vec4_sub(pair[0].numbers, pair[1].numbers);
    lua_pushnumber(state, sqrt(dot_product(offset, offset)));
    return 1;
}

static int dot(lua_State *state)
{
    CirLuaVector pair[2];
    check_pair(state, "take the dot product of", false, pair);
    lua_pushnumber(state, dot_product(pair[0].numbers, pair[1].numbers));
    return 1;
}

static int cross(lua_State *state)
{
    CirLuaVector pair[2];
    check_pair(state, "take the cross product of", false, pair);
    if (pair[0].type != &cir_type_vec3) {
        return luaL_error(state, "a cross product needs a vec3, not a %s", pair[0].type->name);
    }

    const CirVec3 product = glms_vec3_cross(glms_vec3(pair[0].numbers), glms_vec3(pair[1].numbers));
    cir_lua_push_vector(state, &cir_type_vec3, product.raw);
    return 1;
}

static int lerp(lua_State *state)
{
    CirLuaVector pair[2];
    check_pair(state, "blend", false, pair);

    const float fraction = (float)luaL_checknumber(state, 3);
    pair[0].numbers = glms_vec4_lerp(pair[0].numbers, pair[1].numbers, fraction);
    return push(state, &pair[0]);
}

static int unpack(lua_State *state)
{
    const CirLuaVector vector = check_vector(state);
    for (int i = 0; i < cir_lua_vector_size(&vector); i++) {
        lua_pushnumber(state, vector.numbers.raw[i]);
    }
    return cir_lua_vector_size(&vector);
}

static const luaL_Reg methods[] = {
    {"length", length},     {"normalized", normalized},
    {"distance", distance}, {"dot", dot},
    {"cross", cross},       {"lerp", lerp},
    {"unpack", unpack},     {NULL, NULL},
};

static int refuse_field(lua_State *state, const CirLuaVector *vector)
{
    const bool is_text = lua_type(state, 2) == LUA_TSTRING;
    CirSuggestion suggestion = {.typed = is_text ? lua_tostring(state, 2) : "?"};
    for (int i = 0; i < cir_lua_vector_size(vector); i++) {
        cir_suggestion_offer(&suggestion, axis_names[i]);
    }
    for (const luaL_Reg *method = methods; method->name != NULL; method++) {
        cir_suggestion_offer(&suggestion, method->name);
    }

    const char *key =
        is_text ? lua_pushfstring(state, "\"%s\"", suggestion.typed) : cir_lua_describe(state, 2);
    return luaL_error(state, "a %s has no field %s%s", vector->type->name, key,
                      cir_suggestion_hint(&suggestion));
}

// The upvalue is a table from each axis's name to its index, and from each method's to the method.
static int get_field(lua_State *state)
{
    const CirLuaVector *vector = lua_touserdata(state, 1);

    lua_pushvalue(state, 2);
    const int kind = lua_rawget(state, lua_upvalueindex(1));
    if (kind == LUA_TFUNCTION) {
        return 1;
    }
    if (kind != LUA_TNUMBER || lua_tointeger(state, -1) >= cir_lua_vector_size(vector)) {
        return refuse_field(state, vector);
    }

    lua_pushnumber(state, vector->numbers.raw[lua_tointeger(state, -1)]);
    return 1;
}

static int refuse_change(lua_State *state)
{
    return luaL_error(state, "%s cannot be changed; make a new one, as in cir.vec3(v.x, 0, v.z)",
                      cir_lua_describe(state, 1));
}

// The upvalue is the vector's size.
static int construct(lua_State *state)
{
    const int size = (int)lua_tointeger(state, lua_upvalueindex(1));
    const int given = lua_gettop(state);

    CirLuaVector vector = {.type = type_of_size(size)};
    if (given == 1 && lua_type(state, 1) != LUA_TNUMBER) {
        if (!cir_lua_to_vector(state, 1, &vector) || vector.type != type_of_size(size)) {
            return luaL_error(state, "cir.vec%d takes %d numbers, not %s", size, size,
                              cir_lua_describe(state, 1));
        }
        return push(state, &vector);
    }

    if (given > 1 && given != size) {
        return luaL_error(state, "cir.vec%d takes %d numbers, not %d", size, size, given);
    }
    for (int i = 0; given > 0 && i < size; i++) {
        vector.numbers.raw[i] = (float)luaL_checknumber(state, given == 1 ? 1 : i + 1);
    }
    return push(state, &vector);
}

void cir_lua_open_vectors(lua_State *state)
{
    static const luaL_Reg metamethods[] = {
        {"__add", add},
        {"__sub", subtract},
        {"__mul", multiply},
        {"__div", divide},
        {"__unm", negate},
        {"__eq", equals},
        {"__concat", cir_lua_concatenate},
        {"__tostring", to_text},
        {"__newindex", refuse_change},
        {NULL, NULL},
    };
    luaL_newlib(state, metamethods);
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "__metatable");
    lua_pushliteral(state, "vector");
    lua_setfield(state, -2, "__name");

    luaL_newlib(state, methods);
    for (int i = 0; i < 4; i++) {
        lua_pushinteger(state, i);
        lua_setfield(state, -2, axis_names[i]);
    }
    lua_pushcclosure(state, get_field, 1);
    lua_setfield(state, -2, "__index");

    cir_lua_of(state)->vector_metatable = lua_topointer(state, -1);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VECTOR_METATABLE);

    for (int size = 2; size <= 4; size++) {
        lua_pushinteger(state, size);
        lua_pushcclosure(state, construct, 1);
        lua_setfield(state, -2, type_of_size(size)->name);
    }
}
