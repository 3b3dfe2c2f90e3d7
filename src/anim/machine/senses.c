// What a state machine knows of its character.
#include "anim/limbs/carrier.h"
#include "anim/machine/system.h"
#include "cirrate/transform.h"

#include <math.h>
#include <string.h>

void cir_machine_sense(CirContext *context, const CirPerformer *performer, float *senses)
{
    const CirEntity entity = cir_carrier_find(context, performer->entity);
    const CirCharacter *character = cir_component_get(context, &cir_character_component, entity);
    if (character == NULL) {
        const CirMachines *machines = cir_system_data(context, &cir_machine_system);
        memcpy(senses, machines->stand_in, sizeof machines->stand_in);
        return;
    }

    const CirVec3 velocity = character->velocity;
    const CirVec3 right = cir_entity_right(context, entity);
    senses[CIR_SENSE_SPEED] = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);
    senses[CIR_SENSE_FORWARD] = velocity.x * right.z - velocity.z * right.x;
    senses[CIR_SENSE_RIGHT] = velocity.x * right.x + velocity.z * right.z;
    senses[CIR_SENSE_RISE] = velocity.y;

    // A new character is in the air until its first move has found the floor, which is no fall.
    const bool is_unmoved =
        !performer->has_begun && character->mode == CIR_CHARACTER_AIR && velocity.y == 0;
    senses[CIR_SENSE_GROUNDED] = (float)(character->mode == CIR_CHARACTER_GROUND || is_unmoved);
    senses[CIR_SENSE_CROUCHING] = (float)character->is_crouching;
    senses[CIR_SENSE_SWIMMING] = (float)(character->mode == CIR_CHARACTER_SWIM);
    senses[CIR_SENSE_CLIMBING] = (float)(character->mode == CIR_CHARACTER_CLIMB);
}
