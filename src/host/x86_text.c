// 16-bit x86 instructions as text. Zydis keeps its structures only within a minor version, so that one is loaded.
#include "host/x86_text.h"

#include <dlfcn.h>

#include "base/alloc.h"

#if __has_include(<Zydis/Disassembler.h>)
#include <Zydis/Zydis.h>

struct X86Text {
    void *library;
    ZydisDecoder decoder;
    ZydisFormatter formatter;
};

#define ZYDIS(text, name) ((__typeof__(&Zydis##name))dlsym((text)->library, "Zydis" #name))

// As the built-in assembler would take it.
static void choose_style(X86Text *text) {
    ZYDIS(text, FormatterInit)(&text->formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    __typeof__(&ZydisFormatterSetProperty) set = ZYDIS(text, FormatterSetProperty);
    set(&text->formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
    set(&text->formatter, ZYDIS_FORMATTER_PROP_FORCE_SCALE_ONE, ZYAN_FALSE);
    set(&text->formatter, ZYDIS_FORMATTER_PROP_HEX_PREFIX, (ZyanUPointer) "$");
}

X86Text *x86_text_new(void) {
    Buffer name = {0};
    buffer_printf(&name, "libZydis.so.%u.%u", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION), ZYDIS_VERSION_MINOR(ZYDIS_VERSION));
    void *library = dlopen(buffer_text(&name), RTLD_LAZY);
    buffer_free(&name);
    if (!library) return NULL;
    X86Text *text = alloc_zeroed(sizeof *text);
    text->library = library;
    ZYDIS(text, DecoderInit)(&text->decoder, ZYDIS_MACHINE_MODE_LEGACY_16, ZYDIS_STACK_WIDTH_16);
    choose_style(text);
    return text;
}

void x86_text_free(X86Text *text) {
    if (text) dlclose(text->library);
    free(text);
}

uint32_t x86_text_append(X86Text *text, const uint8_t *bytes, uint32_t size, uint32_t offset, Buffer *out) {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    char line[128];
    if (!text || ZYAN_FAILED(ZYDIS(text, DecoderDecodeFull)(&text->decoder, bytes, size, &instruction, operands)))
        return 0;
    __typeof__(&ZydisFormatterFormatInstruction) format = ZYDIS(text, FormatterFormatInstruction);
    if (ZYAN_FAILED(format(&text->formatter, &instruction, operands, instruction.operand_count_visible, line,
                           sizeof line, offset, NULL)))
        return 0;
    buffer_puts(out, line);
    return instruction.length;
}

#else

X86Text *x86_text_new(void) {
    return NULL;
}

void x86_text_free(X86Text *text) {
    free(text);
}

uint32_t x86_text_append(X86Text *text, const uint8_t *bytes, uint32_t size, uint32_t offset, Buffer *out) {
    (void)text, (void)bytes, (void)size, (void)offset, (void)out;
    return 0;
}

#endif
