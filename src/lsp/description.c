// Declarations written out from the compiler's symbols.
#include "lsp/description.h"

#include <strings.h>

#include "compiler/check/tree.h"

static const StandardForm forms[] = {
#define FUNCTION(name, rest, purpose) {name, "function " name rest, purpose},
#define PROCEDURE(name, rest, purpose) {name, "procedure " name rest, purpose},
#define VARIABLE(name, rest, purpose) {name, "var " name rest, purpose},
#include "lsp/standard_forms.def"
};

const StandardForm *standard_forms(const Symbol *symbol, uint32_t *count) {
    const StandardForm *first = NULL;
    *count = 0;
    for (const StandardForm *form = forms; form < forms + COUNT_OF(forms); form++)
        if (symbol->kind == SYMBOL_STANDARD && strcasecmp(form->name, symbol->spelling) == 0 && !(*count)++)
            first = form;
    return first;
}

static void describe_variable(Compiler *c, const char *keyword, const char *name, Type *type, Buffer *out) {
    buffer_printf(out, "%s%s", keyword, name);
    if (type->kind != TYPE_UNTYPED) buffer_printf(out, ": %s", type_text(c, type));
}

void describe_parameters(const Analysis *analysis, const Signature *signature, Buffer *out) {
    static const char *const keywords[] = {[PASS_VALUE] = "", [PASS_CONST] = "const ", [PASS_VAR] = "var "};
    Compiler *c = analysis->concordance->compiler;
    for (const Parameter *parameter = signature->parameters; parameter; parameter = parameter->next) {
        buffer_puts(out, parameter == signature->parameters ? "(" : "; ");
        describe_variable(c, keywords[parameter->passing], parameter->spelling, parameter->type, out);
    }
    if (signature->parameters) buffer_byte(out, ')');
    if (signature->result) buffer_printf(out, ": %s", type_text(c, signature->result));
}

static void describe_routine(const Analysis *analysis, const Procedure *routine, Buffer *out) {
    static const char *const keywords[] = {
        [ROLE_PLAIN] = "procedure ", [ROLE_CONSTRUCTOR] = "constructor ", [ROLE_DESTRUCTOR] = "destructor "};
    buffer_puts(out, routine->is_process         ? "process "
                     : routine->signature.result ? "function "
                                                 : keywords[routine->role]);
    if (routine->owner) buffer_printf(out, "%s.", routine->owner->name);
    buffer_puts(out, routine->symbol->spelling);
    describe_parameters(analysis, &routine->signature, out);
    if (routine->binding != BINDING_STATIC) buffer_puts(out, "; virtual");
}

static void describe_constant(Compiler *c, const Symbol *symbol, Buffer *out) {
    Type *type = symbol->constant->type;
    buffer_printf(out, "const %s", symbol->spelling);
    if (type->kind == TYPE_ENUMERATION)
        buffer_printf(out, " = %s(%d)", type_text(c, type), symbol->constant->low);
    else if (is_ordinal(type))
        buffer_printf(out, " = %s", ordinal_text(c, type, symbol->constant->low));
    else if (type->kind == TYPE_REAL)
        buffer_printf(out, " = %#.12Lg", symbol->constant->real);
    else
        buffer_printf(out, ": %s", type_text(c, type));
}

static const char *module_keyword(const Compiler *c, const Module *module) {
    return module->is_monitor ? "monitor" : is_main_program(c, module) ? "program" : "unit";
}

void describe_briefly(const Analysis *analysis, const Symbol *symbol, Buffer *out) {
    Compiler *c = analysis->concordance->compiler;
    uint32_t count;
    const StandardForm *form = standard_forms(symbol, &count);
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: describe_constant(c, symbol, out); break;
    case SYMBOL_TYPE: buffer_printf(out, "type %s", symbol->spelling); break;
    case SYMBOL_FIELD: describe_variable(c, "", symbol->spelling, symbol->type, out); break;
    case SYMBOL_VARIABLE: {
        bool is_value_parameter = symbol->is_parameter && symbol->storage != STORAGE_REFERENCE;
        const char *keyword = symbol->is_initialized || symbol->is_read_only ? "const "
                              : is_value_parameter                           ? ""
                                                                             : "var ";
        describe_variable(c, keyword, symbol->spelling, symbol->type, out);
        break;
    }
    case SYMBOL_ROUTINE: describe_routine(analysis, symbol->routine, out); break;
    case SYMBOL_LABEL: buffer_printf(out, "label %s", symbol->spelling); break;
    case SYMBOL_UNIT: buffer_printf(out, "%s %s", module_keyword(c, symbol->unit), symbol->spelling); break;
    default: buffer_puts(out, form ? form->heading : symbol->spelling);
    }
}
