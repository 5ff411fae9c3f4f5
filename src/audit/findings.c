// Writing findings out, with the history of what they concern.
#include "audit/state.h"
#include "inspect/text.h"

enum { MOST_SHOWN = 100 };

static Trail take_trail(const Audit *audit, uint32_t depth, uint32_t length) {
    Trail trail = {0};
    while (depth-- > 0 && trail.length < length) {
        Position at = audit->machine->frames[depth].at;
        if (!inspect_is_standard(audit->image, at.routine)) trail.at[trail.length++] = at;
    }
    return trail;
}

Trail audit_trail(const Audit *audit, uint32_t depth) {
    return take_trail(audit, depth, TRAIL_LENGTH);
}

Position audit_position(const Audit *audit) {
    return take_trail(audit, audit->machine->depth, 1).at[0];
}

static void append_line(const Audit *audit, Position at, Buffer *out) {
    SourceLine source = sources_line_at(audit->image, at);
    if (source.file)
        buffer_printf(out, "%s:%u", source.file, source.line);
    else
        buffer_printf(out, "%s+%u", audit->image->routines[at.routine].name, at.pc);
}

static void append_position(const Audit *audit, Position at, Buffer *out) {
    buffer_printf(out, "%s at ",
                  at.routine == audit->image->main ? "the main program" : audit->image->routines[at.routine].name);
    append_line(audit, at, out);
}

bool finding_is_new(Audit *audit, const Finding *finding) {
    if (finding->gravity == FINDING_WARNING && audit->options.omits_warnings) return false;
    Buffer key = {0};
    buffer_printf(&key, "%s %d ", finding->kind, finding->gravity);
    append_line(audit, audit_position(audit), &key);
    bool is_new = !json_object_get(audit->reported, buffer_text(&key));
    if (is_new) json_object_set_new_nocheck(audit->reported, buffer_text(&key), json_true());
    buffer_free(&key);
    return is_new;
}

static void add_trail(const Audit *audit, Finding *finding, const char *event, const Trail *trail) {
    buffer_printf(&finding->history, "  %s", event);
    for (uint32_t i = 0; i < trail->length; i++) {
        buffer_puts(&finding->history, i ? "\n    called from " : " in ");
        append_position(audit, trail->at[i], &finding->history);
    }
    buffer_byte(&finding->history, '\n');
}

void finding_add_event(const Audit *audit, Finding *finding, const char *event, Position at) {
    add_trail(audit, finding, event, &(Trail){{at}, 1});
}

static void add_block_history(Audit *audit, Finding *finding, const HeapBlock *block) {
    if (!block) {
        buffer_puts(&finding->history, "  the block was freed too long ago for its history to be kept\n");
        return;
    }
    Buffer event = {0};
    audit_name_block(block, &event);
    buffer_puts(&event, " was allocated");
    add_trail(audit, finding, buffer_text(&event), &block->allocated);
    buffer_free(&event);
    if (block->state != BLOCK_LIVE)
        add_trail(audit, finding, block->state == BLOCK_RELEASED ? "it was released" : "it was freed", &block->freed);
}

void finding_add_history(Audit *audit, Finding *finding, Owner owner) {
    if (is_block(owner)) add_block_history(audit, finding, allocations_find(audit, owner));
    const ImageSymbol *symbol = is_variable(owner) ? owner_symbol(audit, owner) : NULL;
    if (symbol && (symbol->flags & NAME_IS_RESULT) && symbol->routine != NO_ROUTINE)
        finding_add_event(audit, finding, "the function ends",
                          (Position){(uint32_t)symbol->routine, audit->image->routines[symbol->routine].code.size - 1});
    if (!symbol || !symbol->line) return;
    buffer_printf(&finding->history, "  '%s: %s' is declared", symbol->name, audit->image->types[symbol->type].name);
    if (symbol->routine != NO_ROUTINE)
        buffer_printf(&finding->history, " in %s", audit->image->routines[symbol->routine].name);
    buffer_printf(&finding->history, " at %s:%u\n", audit->image->files[symbol->file], symbol->line);
}

void finding_add_pointer(Audit *audit, Finding *finding, Owner referent) {
    for (uint32_t i = audit->thread->pointers.count; i-- > 0;) {
        const LoadedPointer *pointer = &audit->thread->pointers.items[i];
        if (pointer->referent != referent || !pointer->source_referent) continue;
        const Cell *cell = cell_of(audit, pointer->source, 0);
        if (cell->referent == referent)
            finding_add_event(audit, finding, referent == REFERENT_NIL ? "it became nil" : "the pointer got its value",
                              cell->stored_at);
        return;
    }
}

static void write_out(Audit *audit, Buffer *text) {
    Streams *streams = &audit->machine->system->dos.streams;
    stream_flush(streams, streams->output);
    system_write_report(audit->machine, text);
    stream_flush(streams, streams->error);
    buffer_free(text);
}

// Many warnings must not crowd out an error.
void finding_report(Audit *audit, Finding *finding) {
    bool is_error = finding->gravity == FINDING_ERROR;
    uint32_t *count = is_error ? &audit->errors : &audit->warnings;
    if (++*count <= MOST_SHOWN) {
        Buffer text = {0};
        append_line(audit, finding->trail ? finding->trail->at[0] : audit_position(audit), &text);
        buffer_printf(&text, ": %s: %s [%s]\n", is_error ? "error" : "warning", buffer_text(&finding->message),
                      finding->kind);
        if (!finding->trail) system_describe_calls(audit->machine, &text);
        buffer_puts(&text, buffer_text(&finding->history));
        write_out(audit, &text);
    }
    buffer_free(&finding->message);
    buffer_free(&finding->history);
}

void findings_summarize(Audit *audit) {
    if (!audit->errors && !audit->warnings) return;
    Buffer text = {0};
    buffer_printf(&text, "mpa: the check found %u error%s and %u warning%s", audit->errors, text_plural(audit->errors),
                  audit->warnings, text_plural(audit->warnings));
    if (audit->errors > MOST_SHOWN || audit->warnings > MOST_SHOWN)
        buffer_printf(&text, "; the first %d of each are shown", MOST_SHOWN);
    buffer_byte(&text, '\n');
    write_out(audit, &text);
}
