cmake_minimum_required(VERSION 3.16)
project(examples C)

find_package(hideseek 2.0 REQUIRED)
add_executable(route route.c)
target_link_libraries(route hideseek::hideseek)

add_executable(route_static route.c)
target_link_libraries(route_static hideseek::static)

add_executable(level level.c)
target_link_libraries(level hideseek::static)
