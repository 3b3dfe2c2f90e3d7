# cmake -S . -B build && cmake --build build && cirrate run
cmake_minimum_required(VERSION 3.22)
project(railway LANGUAGES C)

find_package(Cirrate REQUIRED)

add_library(railway MODULE src/railway.c src/tilt_shift.c src/track.c)
set_target_properties(railway PROPERTIES PREFIX "")
target_link_libraries(railway PRIVATE Cirrate::plugin)
