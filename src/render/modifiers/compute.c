#include "render/modifier.h"

#include <math.h>

enum {
    MOST_GROUPS = 65535 // Along each axis, on every device.
};

typedef struct Output {
    CirWord key;
    CirWord resource;
} Output;

typedef struct Compute {
    CirPlace place;
    CirName name;
    CirName shader;
    CirPassInputList inputs;
    CIR_LIST(Output) outputs;
    CirLiteralList parameters;
    CirVec3 groups;
} Compute;

static const CirField output_fields[] = {
    {CIR_FIELD(Output, key, &cir_type_word)},
    {CIR_FIELD(Output, resource, &cir_type_word)},
};
static const CirType output_type = {CIR_STRUCT("named output", Output, output_fields)};

static const CirField fields[] = {
    {CIR_FIELD(Compute, place, &cir_type_place)},
    {CIR_FIELD(Compute, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(Compute, shader, CIR_RESOURCE_OF(&cir_program_resource)), .required = true,
     .doc = "A `.comp` file. Defines may follow the path: `sum.comp?BINS=64`."},
    {CIR_FIELD(Compute, inputs, &cir_type_pass_inputs),
     .doc = "What it only reads, by the name in GLSL."},
    {CIR_FIELD(Compute, outputs, CIR_LIST_OF(&output_type, .keyed = true)), .required = true,
     .doc = "The images and buffers that it writes and may read, by the name in GLSL."},
    {CIR_FIELD(Compute, parameters, &cir_type_literal_list),
     .doc = "Values for its uniforms and constants, by name."},
    {CIR_FIELD(Compute, groups, &cir_type_vec3), .min = 1, .max = MOST_GROUPS,
     .doc = "Work groups in X, Y and Z. Left out: enough to cover the first output image, or one."},
};

static bool check(const void *value, CirError *error)
{
    const Compute *compute = value;
    for (int axis = 0; axis < 3; axis++) {
        if (compute->groups.raw[axis] != floorf(compute->groups.raw[axis])) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"groups\" must be whole numbers, not %g", compute->groups.raw[axis]);
        }
    }
    return compute->outputs.count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"outputs\" is empty; name a resource");
}

static const CirType type = {
    CIR_STRUCT("compute", Compute, fields),
    .doc = "Runs a compute shader.",
    .check = check,
};

static void record(const CirPassCall *call)
{
    const CirVec3 groups = ((const Compute *)call->modifier)->groups;
    if (groups.x != 0) {
        cir_pass_dispatch(call, (uint32_t)groups.x, (uint32_t)groups.y, (uint32_t)groups.z);
        return;
    }

    const uint32_t *size = call->workgroup_size;
    cir_pass_dispatch(call, (call->width + size[0] - 1) / size[0],
                      (call->height + size[1] - 1) / size[1],
                      (call->layer_count + size[2] - 1) / size[2]);
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Compute *own = modifier;
    const CirPassDesc desc = {
        .name = own->name,
        .place = own->place,
        .inputs = &own->inputs,
        .parameters = &own->parameters,
        .shader = own->shader,
        .record = record,
        .modifier = own,
    };
    CirGraphPass *pass = cir_graph_add_compute(builder, &desc);

    for (uint32_t i = 0; i < own->outputs.count; i++) {
        const Output *output = &CIR_ITEMS(own->outputs)[i];
        cir_graph_use(builder, pass, CIR_GRAPH_STORAGE, &output->resource, output->key.name);
    }
}

const CirModifierType cir_compute_modifier = {&type, declare};
