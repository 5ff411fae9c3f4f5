// The questions that every front end asks of a stopped program.
#include "debug/scene.h"

#include <stdio.h>

#include "base/bounds.h"

bool scene_to_caller(const Scene *scene, Activation *activation) {
    if (!activation->index) return false;
    activation->index--;
    return activation_settle(scene->machine->image, activation);
}

bool scene_viewpoint(Scene *scene, const Question *question, Viewpoint *viewpoint, Buffer *answer) {
    *viewpoint = (Viewpoint){scene->inspector, scene_top(scene, question->process), &scene->arena};
    Activation *activation = &viewpoint->activation;
    if (!activation->frames) {
        buffer_printf(answer, "there is no process %u", question->process);
        return false;
    }
    activation_settle(scene->machine->image, activation);
    for (uint32_t i = 0; i < question->frame; i++) {
        if (scene_to_caller(scene, activation)) continue;
        buffer_printf(answer, "there is no frame %u", question->frame);
        return false;
    }
    return true;
}

bool scene_evaluate(Scene *scene, const Question *question, const char *text, Datum *value, Buffer *answer) {
    Viewpoint viewpoint;
    return scene_viewpoint(scene, question, &viewpoint, answer) && expression_evaluate(viewpoint, text, value, answer);
}

static bool refuse(Buffer *answer, const char *reason) {
    buffer_puts(answer, reason);
    return false;
}

static bool store(Scene *scene, Far address, Code bytes, Buffer *answer) {
    Ledger *ledger = scene->ledger;
    if (!scene->is_present) return refuse(answer, "the past cannot be changed; go forward to the present first");
    if (ledger->edit_count + bytes.size / TEXT_SIZE >= MOST_EDITS)
        return refuse(answer, "there have been too many changes");
    machine_write(scene->machine, address, bytes.bytes, bytes.size);
    for (uint32_t done = 0; done < bytes.size; done += TEXT_SIZE) {
        Edit *edit = &ledger->edits[ledger->edit_count++];
        *edit = (Edit){scene->now, far_add(address, done), (uint32_t)least(bytes.size - done, TEXT_SIZE), {0}};
        memcpy(edit->bytes, bytes.bytes + done, edit->size);
    }
    return true;
}

bool scene_assign(Scene *scene, const Question *question, Datum target, const char *value, Buffer *answer) {
    Viewpoint viewpoint;
    Code bytes;
    if (!datum_is_variable(target)) return refuse(answer, "only a variable can be assigned to");
    return scene_viewpoint(scene, question, &viewpoint, answer) &&
           expression_convert(viewpoint, target, value, &bytes, answer) && store(scene, target.address, bytes, answer);
}

void scene_value_text(Scene *scene, Datum value, bool is_hexadecimal, size_t room, Buffer *out) {
    Inspector *inspector = scene->inspector;
    if (is_hexadecimal && value.type && value.type->kind <= TYPE_ENUMERATION) {
        uint32_t number = (uint32_t)datum_integer(inspector, value), size = data_types[value.type->data].size;
        buffer_printf(out, "$%0*X", 2 * (int)size, number & UINT32_MAX >> (32 - 8 * size));
        return;
    }
    datum_text(inspector, value, room, out);
    if (!value.type || value.type->kind != TYPE_POINTER || !datum_child_count(inspector, value)) return;
    Datum target = datum_target(inspector, value);
    Buffer name = {0};
    if (inspect_name_address(inspector, scene_top(scene, scene_running_process(scene)),
                             machine_linear(scene->machine, target.address), datum_size(inspector, target), &name)
            .type)
        buffer_printf(out, " {@%s}", buffer_text(&name));
    buffer_free(&name);
}

bool scene_address_of(const Scene *scene, Datum datum, Far *address) {
    bool is_pointer = datum.type->kind == TYPE_POINTER || datum.type->kind == TYPE_PROCEDURE;
    *address = is_pointer ? (Far)datum_integer(scene->inspector, datum) : datum.address;
    return is_pointer || datum_is_variable(datum);
}

static void find_owner(const Scene *scene, uint32_t process, Watched *watched) {
    Far address = watched->datum.address;
    Activation owner = scene_top(scene, process);
    if (!owner.frames || far_segment(address) != owner.stack_segment ||
        !activation_find_owner(scene->machine->image, &owner, machine_linear(scene->machine, address)))
        return;
    watched->process = process;
    watched->owner = (int32_t)owner.index;
    watched->frame = owner.frames[owner.index];
}

bool scene_watch(Scene *scene, const char *text, Datum datum, Watched *watched, Buffer *answer) {
    *watched = (Watched){.datum = datum, .size = datum_size(scene->inspector, datum), .owner = NOT_LOCAL};
    if (!datum_is_variable(watched->datum) || !watched->size)
        return refuse(answer, "only a variable, or a part of one, can be watched");
    (void)snprintf(watched->name, sizeof watched->name, "%s", text);
    ProcessNumbers processes = scene_processes(scene);
    ARRAY_EACH (process, processes) find_owner(scene, *process, watched);
    ARRAY_FREE(processes);
    return true;
}

static bool find_watched(Scene *scene, const Question *question, const char *text, Watched *watched, Buffer *answer) {
    Datum datum;
    return scene_evaluate(scene, question, text, &datum, answer) && scene_watch(scene, text, datum, watched, answer);
}

bool scene_find_watched(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    Watched watched = {0};
    if (!find_watched(scene, question, text, &watched, answer)) return false;
    buffer_append(answer, &watched, sizeof watched);
    return true;
}

bool scene_plan(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    Activation activation = viewpoint.activation;
    Goal goal = {(Aim)question->numbers[0], .process = question->process, .depth = activation.index + 1,
                 .frame = activation.frames[activation.index]};
    if (goal.aim == AIM_CALLER && !scene_to_caller(scene, &activation))
        return refuse(answer, "this frame has no caller");
    if (goal.aim == AIM_WRITE && !find_watched(scene, question, text, &goal.watched, answer)) return false;
    buffer_append(answer, &goal, sizeof goal);
    return true;
}

// The routine need not be active, so it gets make-believe frames, whose contents do not matter.
bool scene_check_condition(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    const Image *image = scene->machine->image;
    Position at = {(uint32_t)question->numbers[0], (uint32_t)question->numbers[1]};
    Frame frames[MAX_LEVEL];
    uint32_t levels = image->routines[at.routine].level;
    for (uint32_t i = 0; i < levels; i++)
        frames[i] =
            (Frame){.at = {routine_ancestor(image, at.routine, i + 1), at.pc}, .bp = scene->machine->frames[0].bp};
    Viewpoint viewpoint = {scene->inspector, {frames, levels - 1, image->stack_segment, NULL}, &scene->arena};
    return expression_check_condition(viewpoint, text, answer);
}
