// Makes and ends instances, and carries a prop's properties and place to and from them.
//
// An instance is spawned and destroyed as any unit is, so nothing of one prop can leak into the
// next. That allocates nothing once the world's arrays have held a full pool.
#include "base/name.h"
#include "cirrate/draw.h"
#include "cirrate/level.h"
#include "cirrate/transform.h"
#include "play/props/props.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <string.h>

CirEntity cir_props_instance(CirContext *context, const CirProps *props, CirEntity prop)
{
    const CirEntity instance =
        prop.index < props->slots.count ? props->slots.items[prop.index].instance : CIR_NO_ENTITY;
    const bool is_its_own = cir_entity_exists(context, instance) &&
                            cir_entity_equals(cir_entity_parent(context, instance), prop);
    return is_its_own ? instance : CIR_NO_ENTITY;
}

// The components of an instance that hold its prop's properties. Either may be NULL.
typedef struct Holders {
    CirStore *general;   // Such as `script`, which knows its properties only once it has started.
    CirStore *declaring; // Such as `cplus`, which can be asked for one at any time.
} Holders;

static Holders holders_of(CirContext *context, CirEntity instance)
{
    CirWorld *world = context->world;
    Holders holders = {0};
    for (uint32_t i = 0; !cir_entity_is_null(instance) && i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        CirStore **holder =
            store->component->get_property != NULL ? &holders.declaring : &holders.general;
        if (store->component->visit_properties != NULL && store->component != &cir_prop_component &&
            *holder == NULL && cir_store_find(store, instance.index) != NULL) {
            *holder = store;
        }
    }
    return holders;
}

// Leaves the error of the call that is in progress as it was.
static bool declares(CirContext *context, const CirStore *holder, CirEntity instance, CirName name)
{
    CirError earlier;
    const bool had_failed = cir_call_take_error(context, &earlier);

    CirError refusal;
    (void)holder->component->get_property(context, instance, cir_name_text(name));
    const bool is_declared = !cir_call_take_error(context, &refusal);

    if (had_failed) {
        cir_call_fail_with(context, &earlier);
    }
    return is_declared;
}

// NULL if the instance has no script.
static CirStore *holder_of(CirContext *context, CirEntity instance, CirName property)
{
    const Holders holders = holders_of(context, instance);
    const bool is_declared =
        holders.declaring != NULL &&
        (holders.general == NULL || declares(context, holders.declaring, instance, property));
    return is_declared ? holders.declaring : holders.general;
}

typedef struct Handover {
    CirContext *context;
    CirProps *props;
    CirEntity to;
    uint32_t count;
} Handover;

static void give_to_instance(void *data, const CirProperty *property)
{
    const Handover *handover = data;
    CirStore *holder = holder_of(handover->context, handover->to, property->name);
    if (holder != NULL && !cir_store_add_property(holder, handover->to, property)) {
        cir_call_fail_memory(handover->context);
    }
}

static void give_to_prop(void *data, const CirProperty *property)
{
    Handover *handover = data;
    handover->count++;
    if (!cir_property_lists_put(&handover->props->properties, handover->to.index, property)) {
        cir_call_fail_memory(handover->context);
    }
}

static void visit_instance(CirContext *context, CirEntity instance,
                           const CirPropertyVisitor *visitor)
{
    // Of two with one name, the later holds.
    const Holders holders = holders_of(context, instance);
    const CirStore *in_order[] = {holders.general, holders.declaring};
    for (uint32_t i = 0; i < CIR_COUNT(in_order); i++) {
        if (in_order[i] != NULL) {
            cir_component_visit_properties(context, in_order[i]->component, instance, visitor);
        }
    }
}

void cir_props_set(CirContext *context, CirProps *props, CirEntity prop,
                   const CirProperty *property)
{
    if (cir_entity_exists(context, prop)) {
        give_to_prop(&(Handover){context, props, prop}, property);
        give_to_instance(&(Handover){context, props, cir_props_instance(context, props, prop)},
                         property);
    }
}

void cir_props_visit(CirContext *context, CirEntity prop, const CirPropertyVisitor *visitor)
{
    const CirProps *props = cir_system_data(context, &cir_props_system);
    cir_property_lists_visit(&props->properties, prop.index, visitor);
    visit_instance(context, cir_props_instance(context, props, prop), visitor);
}

// The stand-in is the prop's own mesh, and those below it that are not the instance's or another
// prop's.
static void hide_stand_in(CirContext *context, CirEntity prop, CirEntity instance, bool hidden)
{
    const CirWorld *world = context->world;
    const CirLinks *links = world->transforms.links;
    const CirStore *meshes = cir_world_store(world, &cir_mesh_component);
    const CirStore *props = cir_world_store(world, &cir_prop_component);

    for (uint32_t at = prop.index; at != 0;) {
        if (at == instance.index || (at != prop.index && cir_store_find(props, at) != NULL)) {
            at = cir_links_skip_subtree(links, prop.index, at);
            continue;
        }

        CirMesh *mesh = cir_store_find(meshes, at);
        if (mesh != NULL) {
            mesh->hidden = hidden;
        }
        at = cir_links_next_in_subtree(links, prop.index, at);
    }
}

bool cir_props_wake(CirContext *context, CirProps *props, CirEntity prop, CirName unit)
{
    if (!CIR_ARRAY_RESERVE(context->heap, props->live, props->live.count + 1)) {
        cir_call_fail_memory(context);
        return false;
    }
    const CirEntity instance = cir_entity_spawn(context, cir_name_text(unit), NULL, prop);
    if (cir_entity_is_null(instance)) {
        return false;
    }

    const CirPose *pose = &context->world->transforms.poses[instance.index];
    props->live.items[props->live.count++] =
        (CirLiveProp){prop, instance, unit, pose->rotation, pose->position};
    props->slots.items[prop.index].instance = instance;
    cir_props_file(context, props, prop);
    hide_stand_in(context, prop, instance, true);

    Handover handover = {context, props, instance};
    cir_property_lists_visit(&props->properties, prop.index,
                             &(CirPropertyVisitor){give_to_instance, &handover});
    return true;
}

static bool must_follow(CirContext *context, const CirLiveProp *live)
{
    const CirPose *pose = &context->world->transforms.poses[live->instance.index];
    bool has_moved = !glms_vec3_eqv(pose->position, live->first_position);
    for (int i = 0; i < 4; i++) {
        has_moved |= pose->rotation.raw[i] != live->first_rotation.raw[i];
    }
    return has_moved && !cir_entity_is_static(context, live->prop);
}

// These two give the prop the pose in which a new instance would start just as this one is now.

static CirQuat following_rotation(CirContext *context, const CirLiveProp *live)
{
    return glms_quat_mul(cir_entity_rotation(context, live->instance),
                         glms_quat_conjugate(live->first_rotation));
}

CirVec3 cir_props_place(CirContext *context, const CirLiveProp *live)
{
    if (!must_follow(context, live)) {
        return cir_entity_position(context, live->prop);
    }

    const CirVec3 scaled =
        glms_vec3_mul(cir_entity_scale(context, live->prop), live->first_position);
    return glms_vec3_sub(cir_entity_position(context, live->instance),
                         glms_quat_rotatev(following_rotation(context, live), scaled));
}

static void follow_instance(CirContext *context, const CirLiveProp *live)
{
    if (must_follow(context, live)) {
        const CirVec3 position = cir_props_place(context, live);
        cir_entity_set_rotation(context, live->prop, following_rotation(context, live));
        cir_entity_set_position(context, live->prop, position);
        cir_entity_jump(context, live->prop);
    }
}

static void keep_properties(CirContext *context, CirProps *props, const CirLiveProp *live)
{
    Handover handover = {context, props, live->prop};
    visit_instance(context, live->instance, &(CirPropertyVisitor){give_to_prop, &handover});

    // Room for as many on every other prop spares later swaps from allocating.
    const size_t prop_count = cir_component_array(context, &cir_prop_component).count;
    if (handover.count > 0) {
        (void)cir_property_lists_reserve(&props->properties, props->slots.count,
                                         prop_count * handover.count);
    }
}

// Gives what was listed.
static CirLiveProp unlist(CirProps *props, uint32_t at)
{
    CirLiveProp *place = &props->live.items[at];
    const CirLiveProp live = *place;
    memmove(place, place + 1, (--props->live.count - at) * sizeof *place);
    props->slots.items[live.prop.index].instance = CIR_NO_ENTITY;
    return live;
}

static bool is_intact(CirContext *context, const CirProps *props, const CirLiveProp *live)
{
    return cir_entity_equals(cir_props_instance(context, props, live->prop), live->instance);
}

static void end_instance(CirContext *context, CirProps *props, const CirLiveProp *live)
{
    hide_stand_in(context, live->prop, live->instance, false);
    cir_entity_destroy(context, live->instance);
    cir_props_file(context, props, live->prop);
}

void cir_props_put_to_sleep(CirContext *context, CirProps *props, CirEntity instance)
{
    for (uint32_t at = 0; at < props->live.count; at++) {
        const CirLiveProp *listed = &props->live.items[at];
        if (cir_entity_equals(listed->instance, instance) && is_intact(context, props, listed)) {
            const CirLiveProp live = unlist(props, at);
            keep_properties(context, props, &live);
            follow_instance(context, &live);
            end_instance(context, props, &live);
            return;
        }
    }
}

// Says whether the prop is still live.
static bool check_instance(CirContext *context, CirProps *props, uint32_t at)
{
    const CirLiveProp live = props->live.items[at];
    if (!is_intact(context, props, &live)) {
        unlist(props, at);
        if (cir_entity_exists(context, live.prop)) {
            cir_entity_destroy(context, live.prop);
        }
        return false;
    }

    const CirProp *component = cir_component_get(context, &cir_prop_component, live.prop);
    if (component == NULL || component->kind == 0) {
        unlist(props, at);
        end_instance(context, props, &live);
        return false;
    }

    // An edit may have added to it.
    hide_stand_in(context, live.prop, live.instance, true);
    return true;
}

void cir_props_check_instances(CirContext *context, CirProps *props)
{
    // Destroying a prop destroys any that are below it, which may have been checked already.
    uint32_t count_before = 0;
    while (count_before != props->live.count) {
        count_before = props->live.count;
        for (uint32_t at = 0; at < props->live.count;) {
            at += check_instance(context, props, at);
        }
    }
}
