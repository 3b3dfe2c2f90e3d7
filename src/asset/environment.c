#include "asset/environment.h"

#include "asset/texture.h"

#include <stdlib.h>

static const CirField value_fields[] = {
    {CIR_FIELD(CirEnvironmentValue, setting, &cir_type_name), .derived = true},
    {CIR_FIELD(CirEnvironmentValue, effect, &cir_type_name), .derived = true},
    {CIR_FIELD(CirEnvironmentValue, image, CIR_RESOURCE_OF(&cir_texture_resource)),
     .derived = true},
    {CIR_FIELD(CirEnvironmentValue, value, &cir_type_literal), .derived = true},
};
static const CirType value_type = {
    CIR_STRUCT("environment value", CirEnvironmentValue, value_fields)};

static const CirField environment_fields[] = {
    {CIR_FIELD(CirShadingEnvironment, values, CIR_LIST_OF(&value_type)), .derived = true},
};
static const CirType environment_type = {
    CIR_STRUCT("shading_environment", CirShadingEnvironment, environment_fields)};

const CirResourceType cir_shading_environment_resource = {
    .name = "shading_environment",
    .doc = "Values for a render_config's settings, by name. It may `extend` another such file.",
    .extensions = CIR_EXTENSIONS(".shading_environment"),
    .data = &environment_type,
};

int cir_environment_value_compare(const void *left, const void *right)
{
    const CirName first = ((const CirEnvironmentValue *)left)->setting;
    const CirName second = ((const CirEnvironmentValue *)right)->setting;
    return (first > second) - (first < second);
}

const CirEnvironmentValue *cir_shading_environment_find(const CirShadingEnvironment *environment,
                                                        CirName setting)
{
    if (environment == NULL || environment->values.count == 0) {
        return NULL;
    }

    const CirEnvironmentValue key = {.setting = setting};
    return bsearch(&key, CIR_ITEMS(environment->values), environment->values.count, sizeof key,
                   cir_environment_value_compare);
}
