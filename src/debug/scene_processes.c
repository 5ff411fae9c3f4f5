// The program's processes, by number.
#include "debug/scene.h"
#include "process/process.h"

bool scene_has_processes(const Scene *scene) {
    const Process *first = process_first(scene->machine);
    return first && process_next(scene->machine, first);
}

uint32_t scene_running_process(const Scene *scene) {
    const Process *running = process_running(scene->machine);
    return running ? running->number : MAIN_PROCESS;
}

// One that has ended stays in the tree for a while, without a stack.
static const Process *find_process(const Scene *scene, uint32_t number) {
    const Process *process = process_first(scene->machine);
    while (process && process->number != number) process = process_next(scene->machine, process);
    return process && process->state != PROCESS_DONE ? process : NULL;
}

bool scene_process_can_run(const Scene *scene, uint32_t number) {
    const Process *process = find_process(scene, number);
    return process && process_can_run(process);
}

ProcessNumbers scene_processes(const Scene *scene) {
    ProcessNumbers numbers = {0};
    for (const Process *process = process_first(scene->machine); process;
         process = process_next(scene->machine, process))
        if (process->state != PROCESS_DONE) ARRAY_PUSH(numbers, process->number);
    if (!numbers.count) ARRAY_PUSH(numbers, MAIN_PROCESS);
    return numbers;
}

void scene_describe_process(Scene *scene, uint32_t number, Buffer *out) {
    const Process *process = find_process(scene, number);
    if (process)
        process_describe(scene->inspector, process, out);
    else
        buffer_puts(out, "the main program");
}

Activation scene_top(const Scene *scene, uint32_t number) {
    if (number == scene_running_process(scene)) return process_top(scene->machine);
    const Process *process = find_process(scene, number);
    return process ? process_activation(scene->machine, process) : (Activation){0};
}
