# One cmocka program for each folder of tests/unit, so that the libraries are linked few times.
# Each NAME_test.c there defines `int NAME_tests(void)`, and the program's main calls them all.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(cirrate_test_support STATIC ${support_sources})
target_include_directories(cirrate_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(cirrate_test_support PUBLIC CIR_TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CIR_TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(cirrate_test_support PUBLIC cirrate_commands cirrate_compiler PkgConfig::CMOCKA)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.c unit/${folder}/*.cpp)
    set(declarations "")
    set(calls "")
    foreach(source IN LISTS sources)
        if(source MATCHES "([a-z0-9_]+)_test\\.c$")
            string(APPEND declarations "int ${CMAKE_MATCH_1}_tests(void);\n")
            string(APPEND calls "    failed += ${CMAKE_MATCH_1}_tests();\n")
        endif()
    endforeach()
    configure_file(main.c.in ${folder}_main.c @ONLY)

    add_executable(${folder}_tests ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${folder}_main.c)
    target_compile_options(${folder}_tests PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wno-missing-prototypes>)
    target_link_libraries(${folder}_tests PRIVATE cirrate_test_support)
    add_dependencies(${folder}_tests cirrate-compile) # Tests start it as a child.
    add_test(NAME ${folder} COMMAND ${folder}_tests)
endforeach()
