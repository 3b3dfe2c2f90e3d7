# Language versions, warnings, and the flags that keep the simulation repeatable.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Assertions guard our own bugs and stay on in every build, so NDEBUG is left out.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1")

add_compile_options(-Wall -Wextra -Werror -Wshadow -Wvla -Wformat=2 -Wundef
                    -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_link_options(LINKER:--as-needed LINKER:--gc-sections)

if(CIRRATE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    set(CIRRATE_SANITIZE_LINK_FLAGS -fsanitize=address,undefined)
    add_link_options(${CIRRATE_SANITIZE_LINK_FLAGS})

    # Where mold is installed, it links each test program in a twentieth of the time.
    add_link_options(-B/usr/libexec/mold)
endif()

# src/base/repeatable_math.c defines these in place of libm's. The compiler must not work them out
# itself from constants, and the program exports them so that libraries and plug-ins bind to them.
set(CIRRATE_REPEATABLE_FUNCTIONS
    sin cos sincos tan asin acos atan atan2 exp exp2 log log2 log10 pow
    sinf cosf sincosf tanf asinf acosf atanf atan2f expf exp2f logf log2f log10f powf)
set(CIRRATE_REPEATABLE_FLAGS -ffp-contract=off -fno-math-errno)
foreach(name IN LISTS CIRRATE_REPEATABLE_FUNCTIONS)
    list(APPEND CIRRATE_REPEATABLE_FLAGS -fno-builtin-${name})
endforeach()
