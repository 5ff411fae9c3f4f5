// The text of a stored schedule.
#include "process/schedule.h"

#include <stdio.h>

#define HEADING "megapascal schedule "

enum { VERSION = 1 };

uint32_t schedule_fingerprint(const Image *image) {
    enum { MULTIPLIER = 1000003 };
    uint32_t sum = 0;
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++)
        if (!(routine->flags & (ROUTINE_STANDARD | ROUTINE_OVERLAID))) sum = sum * MULTIPLIER + routine->code.size;
    return sum;
}

bool schedule_fits(const Schedule *schedule, const Image *image, Buffer *problem) {
    if (!schedule || schedule->program == schedule_fingerprint(image)) return true;
    buffer_puts(problem, "the schedule is of another program, or of this one before it was changed; explore it again");
    return false;
}

void schedule_add_step(Schedule *schedule, uint32_t process, uint32_t wake_choice) {
    ScheduledMove *moves = schedule->moves.items;
    uint32_t count = schedule->moves.count;
    if (count && moves[count - 1].process == process && moves[count - 1].wake_choice == wake_choice)
        moves[count - 1].steps++;
    else
        ARRAY_PUSH(schedule->moves, (ScheduledMove){process, 1, wake_choice});
}

void schedule_write(const Schedule *schedule, Buffer *text) {
    buffer_printf(text, HEADING "%d\nprogram %u\nseed %d\n", VERSION, schedule->program, schedule->seed);
    ARRAY_EACH (move, schedule->moves) {
        buffer_printf(text, "run %u %u", move->process, move->steps);
        if (move->wake_choice) buffer_printf(text, " %u", move->wake_choice);
        buffer_byte(text, '\n');
    }
    if (schedule->error && schedule->steps_alone) buffer_printf(text, "alone %u\n", schedule->steps_alone);
    if (schedule->error) buffer_printf(text, "stop %d %s\n", schedule->error, schedule->error_text);
    buffer_puts(text, "end\n");
}

static bool take_word(const char **text, const char *word) {
    if (strncmp(*text, word, strlen(word)) != 0) return false;
    *text += strlen(word);
    return true;
}

static bool take_number(const char **text, int64_t low, int64_t high, uint32_t *number) {
    const char *start = *text + strspn(*text, " ");
    char *end;
    int64_t value = strtoll(start, &end, 10);
    if (end == start || (uint8_t)*start <= ' ' || value < low || value > high) return false;
    *number = (uint32_t)value;
    *text = end;
    return true;
}

static bool take_line(const char **text, Schedule *schedule) {
    if (take_word(text, "program ")) return take_number(text, 0, UINT32_MAX, &schedule->program);
    if (take_word(text, "seed ")) return take_number(text, INT32_MIN, INT32_MAX, (uint32_t *)&schedule->seed);
    if (take_word(text, "alone ")) return take_number(text, 1, UINT32_MAX, &schedule->steps_alone);
    if (take_word(text, "stop ")) {
        if (!take_number(text, 1, UINT8_MAX, (uint32_t *)&schedule->error) || !take_word(text, " ")) return false;
        int length = (int)strcspn(*text, "\r\n");
        (void)snprintf(schedule->error_text, sizeof schedule->error_text, "%.*s", length, *text);
        *text += length;
        return true;
    }
    ScheduledMove move = {0};
    if (!take_word(text, "run ") || !take_number(text, 0, UINT32_MAX, &move.process) ||
        !take_number(text, 1, UINT32_MAX, &move.steps))
        return false;
    take_number(text, 0, UINT32_MAX, &move.wake_choice);
    ARRAY_PUSH(schedule->moves, move);
    return true;
}

static bool take_line_end(const char **text) {
    take_word(text, "\r");
    return take_word(text, "\n");
}

bool schedule_read(const char *text, Schedule *schedule, Buffer *problem) {
    uint32_t version, line = 2;
    if (!take_word(&text, HEADING) || !take_number(&text, 1, INT32_MAX, &version) || !take_line_end(&text)) {
        buffer_puts(problem, "it is not a schedule from 'mpa explore'");
        return false;
    }
    if (version != VERSION) {
        buffer_printf(problem, "it is a schedule of version %u, which needs a later mpa", version);
        return false;
    }
    for (; !take_word(&text, "end"); line++) {
        if (take_line(&text, schedule) && take_line_end(&text)) continue;
        buffer_printf(problem, *text ? "line %u is damaged" : "it is cut short at line %u", line);
        return false;
    }
    return true;
}
