// The program's processes, by number.
#include "debug/scene.h"

bool scene_has_processes(const Scene *scene) {
    (void)scene;
    return false;
}

uint32_t scene_running_process(const Scene *scene) {
    (void)scene;
    return MAIN_PROCESS;
}

ProcessNumbers scene_processes(const Scene *scene) {
    ProcessNumbers numbers = {0};
    ARRAY_PUSH(numbers, scene_running_process(scene));
    return numbers;
}

void scene_describe_process(Scene *scene, uint32_t process, Buffer *out) {
    (void)process;
    buffer_puts(out, scene->machine->image->routines[scene->machine->image->main].name);
}

Activation scene_top(const Scene *scene, uint32_t process) {
    return process == MAIN_PROCESS ? inspect_activation(scene->inspector, scene->machine->depth - 1) : (Activation){0};
}
