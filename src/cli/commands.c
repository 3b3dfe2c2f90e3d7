#include "cli/commands.h"

// clang-format off
const CirCommand *const cir_commands[] = {
    &cir_new_command,
    &cir_run_command,
    &cir_serve_command,
    &cir_view_command,
    &cir_tools_command,
    &cir_file_server_command,
    &cir_console_command,
    &cir_debug_command,
    &cir_build_command,
    &cir_test_command,
    &cir_pack_command,
    &cir_script_command,
    &cir_inspect_command,
    &cir_dependencies_command,
    &cir_rename_command,
    &cir_graph_command,
    &cir_extract_command,
    &cir_json_command,
    &cir_diff_command,
    &cir_id_command,
    &cir_reference_command,
    &cir_schema_command,
    &cir_trenchbroom_command,
    &cir_doctor_command,
    NULL,
};
// clang-format on

const CirOption *cir_command_option(const CirCommand *command, uint32_t index)
{
    const CirOption *const *table = command->options;
    for (; table != NULL && *table != NULL; table++) {
        for (const CirOption *option = *table; option->name != NULL; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return NULL;
}
