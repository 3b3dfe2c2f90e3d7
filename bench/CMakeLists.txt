# The workloads see only include/, as any game in C does. `./dev bench` builds and runs them.
file(GLOB workload_sources CONFIGURE_DEPENDS workloads/*.c)
add_executable(cirrate-bench EXCLUDE_FROM_ALL ${workload_sources})
target_link_libraries(cirrate-bench PRIVATE cirrate_engine)

# What `bodies` costs in Bullet alone.
add_executable(bullet-bench EXCLUDE_FROM_ALL peers/bullet/bodies.cpp)
target_compile_options(bullet-bench PRIVATE ${BULLET_FLAGS})
target_link_libraries(bullet-bench PRIVATE ${BULLET_LIBRARIES})
add_dependencies(cirrate-bench bullet-bench)

# What `crowd` costs in Detour's own dtCrowd.
add_executable(detour-bench EXCLUDE_FROM_ALL peers/detour/crowd.cpp)
target_include_directories(detour-bench PRIVATE workloads)
target_link_libraries(detour-bench PRIVATE ${CIRRATE_RECAST_LIBRARIES})
add_dependencies(cirrate-bench detour-bench)

# What the `script` kernels cost in C, with the flags that C+ is built with.
add_executable(script-bench EXCLUDE_FROM_ALL peers/c/script.c)
target_compile_options(script-bench PRIVATE -ffp-contract=off -fno-math-errno)
target_link_libraries(script-bench PRIVATE m)
add_dependencies(cirrate-bench script-bench)

# What `skinning` costs as one flat loop.
add_executable(skinning-bench EXCLUDE_FROM_ALL peers/c/skinning.c)
target_compile_options(skinning-bench PRIVATE -fno-math-errno)
target_link_libraries(skinning-bench PRIVATE m)
add_dependencies(cirrate-bench skinning-bench)
