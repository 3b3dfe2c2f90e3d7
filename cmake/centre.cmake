# The page of `cirrate tools`. It is bundled here, so that an installed engine needs no Node.
find_program(CIRRATE_NODE NAMES node nodejs REQUIRED)

set(centre ${PROJECT_BINARY_DIR}/share/cirrate/centre)
file(GLOB_RECURSE centre_sources CONFIGURE_DEPENDS tools/centre/*)

add_custom_command(
    OUTPUT ${centre}/index.html
    COMMAND scripts/install_npm_packages
    COMMAND ${CIRRATE_NODE} tools/centre/bundle.js ${centre}
    DEPENDS ${centre_sources} package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Bundling the tool centre")
add_custom_target(centre ALL DEPENDS ${centre}/index.html)

install(DIRECTORY ${centre} DESTINATION share/cirrate)
