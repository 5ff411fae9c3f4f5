// SYSPARAM, SYSERR and SYSREPORT in a Turbo Pascal program.
#include "compiler/os9/everywhere.h"

#include "compiler/os9/os9.h"
#include "units/units.h"

// sysreport([text-file ','] integer)
Node *os9_parse_report(Compiler *c, Block *block, Node **message) {
    open_arguments(c);
    Node *number = parse_expression(c), *file = NULL;
    if (is_file(number->type)) {
        if (number->type->kind != TYPE_TEXT) fail_file_type(c, number);
        file = kept(c, block, address_of(c, number, USE_ANY));
        next_argument(c);
        number = parse_expression(c);
    }
    number = close_arguments(c, exactly(c, number, c->types.integer));
    *message = temporary(c, c->types.string);
    append_builtin(c, block, BUILTIN_OS9_MESSAGE, OPERANDS(address_of(c, *message, USE_ANY), number));
    return file;
}

static Symbol *outermost_symbol(Compiler *c, const char *name) {
    return scope_find(&c->outermost->scope, name_intern_text(c, name));
}

static void parse_sysreport(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *message, *file = os9_parse_report(c, block, &message);
    if (!file) file = os9_file_address(c, outermost_symbol(c, "SysErr"));
    append_builtin(c, block, BUILTIN_WRITE_STRING, OPERANDS(file, string_address(c, message), integer(c, 0)));
    append_effect(c, block, with_io_check(c, builtin_call(c, BUILTIN_WRITE_END, NULL, OPERANDS(file))));
}

Symbol *os9_find_outermost(Compiler *c, const Name *name) {
    static const StandardRoutine sysreport = {"SysReport", NULL, parse_sysreport, 0};
    if (!name_is(name, "SysParam") && !name_is(name, "SysErr") && !name_is(name, sysreport.name)) return NULL;
    if (!c->outermost) {
        c->outermost = compile_support_module(c, source_add_standard(c, &os9_names_unit));
        declare_standard_routine(c, &c->outermost->scope, name_intern_text(c, sysreport.name), &sysreport);
    }
    return scope_find(&c->outermost->scope, name);
}

bool os9_is_syserr(const Compiler *c, const Node *file) {
    return file->kind == NODE_VARIABLE && c->outermost && file->symbol->module == c->outermost;
}
