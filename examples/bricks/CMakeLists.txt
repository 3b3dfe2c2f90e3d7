# cmake -S . -B build && cmake --build build && build/bricks
cmake_minimum_required(VERSION 3.22)
project(bricks LANGUAGES C)

find_package(Cirrate REQUIRED)

add_executable(bricks src/main.c src/rules.c src/shards.c src/stage.c)
target_link_libraries(bricks PRIVATE Cirrate::engine)
