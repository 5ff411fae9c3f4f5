// Run-time options and the parameter string, and the memory that they ask for.
#include "os9/command_line.h"

#include <ctype.h>

#include "machine/frames.h"
#include "os9/report.h"

enum { LARGEST_SIZE = 65535, KILOBYTE = 1024, DEFAULT_EXTENDED_STACK = 2048 };

static Os9Switch *switch_named(Os9CommandLine *parsed, int letter) {
    switch (letter) {
    case 'I': return &parsed->reports_usage;
    case 'J': return &parsed->settings.right_justifies;
    case 'M': return &parsed->settings.has_iso_mod;
    case 'A': return &parsed->settings.aborts_on_arithmetic;
    case 'R': return &parsed->settings.keeps_released;
    default: return NULL;
    }
}

static int take_option(const char *option, Os9CommandLine *parsed) {
    int letter = toupper((uint8_t)*option);
    Os9Switch *named = switch_named(parsed, letter);
    if (named) {
        if (option[1] && (!strchr("+-", option[1]) || option[2])) return OS9_BAD_OPTION;
        *named = option[1] == '-' ? OS9_OFF : OS9_ON;
        return 0;
    }
    const char *kind = strchr(REQUEST_LETTERS, letter);
    if ((!kind && letter != '#') || !isdigit((uint8_t)option[1])) return OS9_BAD_OPTION;
    char *end;
    unsigned long size = strtoul(option + 1, &end, 10), unit = toupper((uint8_t)*end) == 'K' ? KILOBYTE : 1;
    if (end[unit != 1]) return OS9_BAD_OPTION;
    if (!kind) return 0; // the shell's #size
    if (size > LARGEST_SIZE / unit) return OS9_VALUE_TOO_LARGE;
    requests_set(&parsed->requests, letter, (uint32_t)(size * unit));
    return 0;
}

static int take_parameter(Os9CommandLine *parsed, Buffer *problem) {
    for (const char *at = parsed->parameter; *at; at++) {
        if (!iscntrl((uint8_t)*at) && !strchr("<>#;!", *at)) continue;
        buffer_puts(problem, "the parameter string may not hold a control character or any of < > # ; !");
        return OS9_BAD_OPTION;
    }
    memcpy(parsed->settings.parameter, parsed->parameter, strnlen(parsed->parameter, OS9_PARAMETER_LENGTH));
    return 0;
}

int os9_parse_command_line(char *const *words, int count, Os9CommandLine *parsed, Buffer *problem) {
    parsed->settings.is_front_end = true;
    for (int i = 0; i < count; i++) buffer_printf(&parsed->line, "%s%s", i ? " " : "", words[i]);
    char *options = (char *)buffer_text(&parsed->line), *colon = strchrnul(options, ':');
    parsed->parameter = colon + (*colon != 0);
    *colon = 0;
    for (const char *option; (option = strsep(&options, " ,"));) {
        int error = *option ? take_option(option, parsed) : 0;
        if (!error) continue;
        buffer_printf(problem, "'%s': %s", option,
                      error == OS9_VALUE_TOO_LARGE
                          ? "a size is at most 65535, or 63K"
                          : "an option is L, E, H or S with a size, or I, J, M, A or R with + or -; a colon goes "
                            "before the program's own text");
        return error;
    }
    return take_parameter(parsed, problem);
}

// The heap keeps its size, if there is room. `least` is in paragraphs.
static int move_heap(Image *image, uint32_t start, uint32_t least, Buffer *problem) {
    uint32_t top = image_memory_end(image), size = image->heap_end_segment - image->heap_segment;
    if (start + least > top) {
        buffer_printf(problem, "the stack and heap need %u bytes more than there are",
                      image_segment_base(image, start + least - top));
        return OS9_NO_MEMORY;
    }
    uint32_t end = start + (size > least ? size : least);
    image->heap_segment = start;
    if (image->heap_end_segment < top) image->heap_end_segment = end < top ? end : top;
    return 0;
}

int os9_grant_memory(Image *image, const MemoryRequests *requests, Buffer *problem) {
    uint32_t sizes[REQUEST_COUNT] = {[REQUEST_LOCAL] = image->stack_size, [REQUEST_EXTENDED] = DEFAULT_EXTENDED_STACK};
    uint32_t stack_requests = 0;
    for (RequestKind kind = 0; kind < REQUEST_COUNT; kind++) {
        const MemoryRequests *source = requests_have(requests, kind) ? requests : &image->requests;
        if (!requests_have(source, kind)) continue;
        sizes[kind] = (uint16_t)source->sizes[kind];
        stack_requests += kind == REQUEST_LOCAL || kind == REQUEST_EXTENDED;
    }
    uint32_t stack = sizes[REQUEST_LOCAL] + sizes[REQUEST_EXTENDED];
    if (stack_requests == 2 && stack > LARGEST_SIZE) {
        buffer_printf(problem, "L and E together ask for %u bytes, and at most %u can be had", stack, LARGEST_SIZE);
        return OS9_STACK_TOO_LARGE;
    }
    // Without a request, addresses stay as under `mpa run`. With one, $S+ must not take its margin out of it.
    uint32_t old_span = paragraphs_for(image->stack_size);
    stack += STACK_RESERVE + 2;
    if (stack_requests) image->stack_size = (stack < MAX_STACK_SIZE ? stack : MAX_STACK_SIZE) & ~1U;
    if (image->is_protected) return 0; // the stack has 64K to itself, and the heap is far larger than H can ask for
    uint32_t new_span = paragraphs_for(image->stack_size);
    return move_heap(image, image->heap_segment - old_span + new_span, paragraphs_for(sizes[REQUEST_HEAP]), problem);
}
