cmake_minimum_required(VERSION 3.16)
project(route C)

find_package(hideseek 1.1 REQUIRED)
add_executable(route route.c)
target_link_libraries(route hideseek::hideseek)

add_executable(route_static route.c)
target_link_libraries(route_static hideseek::static)
