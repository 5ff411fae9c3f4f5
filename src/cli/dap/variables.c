// Scopes, variables, expressions and memory, as the protocol shows them. This runs in the worker, and keeps what each
// variablesReference stands for in the scene's notes, which last until the program runs.
#include <strings.h>

#include "base/bounds.h"
#include "cli/dap/adapter.h"
#include "inspect/text.h"

enum { VALUE_ROOM = 200, LONGEST_READ = 1 << 20 };

// A scope, or a value that has parts.
typedef struct {
    Question frame;
    const ImageSymbol *scope; // its first symbol, which may be NULL
    Activation activation;
    Datum datum;            // without a type for a scope
    const char *expression; // for it; or for a scope, the name of its routine or unit
} Container;

typedef struct {
    Scene *scene;
    const Question *question;
    json_t *arguments;
    Buffer *problem;
} Inquiry;

typedef struct {
    const char *name, *expression;
    Datum datum;
} Member;

typedef ARRAY(Member) Members;

static json_t *refuse(const Inquiry *inquiry, const char *reason) {
    buffer_puts(inquiry->problem, reason);
    return NULL;
}

static const char *text_argument(const Inquiry *inquiry, const char *name) {
    const char *text = json_string_value(json_object_get(inquiry->arguments, name));
    return text ? text : "";
}

static json_int_t number_argument(const Inquiry *inquiry, const char *name) {
    return json_integer_value(json_object_get(inquiry->arguments, name));
}

static const char *joined(Scene *scene, const char *first, const char *second) {
    char *text = arena_alloc(&scene->arena, strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

static json_int_t reference_to(Scene *scene, Container container) {
    buffer_append(&scene->notes, &container, sizeof container);
    return (json_int_t)(scene->notes.size / sizeof container);
}

static bool find_container(const Inquiry *inquiry, Container *container) {
    const Buffer *notes = &inquiry->scene->notes;
    uint64_t index = (uint64_t)number_argument(inquiry, "variablesReference") - 1;
    if (index >= notes->size / sizeof *container)
        return refuse(inquiry, "the variablesReference is not one of this stop");
    *container = ((const Container *)notes->bytes)[index];
    return true;
}

// A pointer to a structure opens straight into its parts.
static Container opened(Scene *scene, Container container) {
    Datum datum = container.datum;
    if (datum.type->kind != TYPE_POINTER || !datum_child_count(scene->inspector, datum)) return container;
    Datum target = datum_target(scene->inspector, datum);
    if (target.type->kind == TYPE_POINTER || !datum_child_count(scene->inspector, target)) return container;
    return (Container){container.frame, .datum = target, .expression = joined(scene, container.expression, "^")};
}

static json_t *describe(const Inquiry *inquiry, const char *value_key, Question frame, const char *expression,
                        Datum datum) {
    Scene *scene = inquiry->scene;
    Buffer text = {0};
    bool is_hexadecimal = json_is_true(json_object_get(json_object_get(inquiry->arguments, "format"), "hex"));
    scene_value_text(scene, datum, is_hexadecimal, VALUE_ROOM, &text);
    Container container = opened(scene, (Container){frame, .datum = datum, .expression = expression});
    uint32_t count = datum_child_count(scene->inspector, container.datum);
    json_t *described = json_pack("{sososI}", value_key, json_text_or_null(buffer_text(&text)), "type",
                                  json_text_or_null(datum_actual(scene->inspector, datum).type->name),
                                  "variablesReference", count ? reference_to(scene, container) : 0);
    if (count)
        json_object_set_new(described, container.datum.type->kind == TYPE_ARRAY ? "indexedVariables" : "namedVariables",
                            json_integer(count));
    Far address;
    if (scene_address_of(scene, datum, &address))
        json_object_set_new(described, "memoryReference",
                            json_sprintf("0x%X", machine_linear(scene->machine, address)));
    buffer_free(&text);
    return described;
}

// A nearer declaration may hide its name.
static const char *expression_for(Scene *scene, const Container *scope, const ImageSymbol *symbol) {
    if (inspect_lookup(scene->inspector, scope->activation, symbol->name, &(Datum){0}) == symbol) return symbol->name;
    return joined(scene, joined(scene, scope->expression, "."), symbol->name);
}

static Members members_of(Scene *scene, const Container *container) {
    Members members = {0};
    Inspector *inspector = scene->inspector;
    for (const ImageSymbol *symbol = container->scope; symbol; symbol = inspect_next_in_scope(inspector, symbol)) {
        Datum datum = symbol_is_shown(symbol) ? inspect_symbol(inspector, container->activation, symbol) : (Datum){0};
        if (datum.type) ARRAY_PUSH(members, (Member){symbol->name, expression_for(scene, container, symbol), datum});
    }
    Buffer label = {0};
    for (uint32_t i = 0, count = container->datum.type ? datum_child_count(inspector, container->datum) : 0; i < count;
         i++) {
        label.size = 0;
        Datum datum = datum_child(inspector, container->datum, i, &label);
        const char *expression = joined(scene, container->expression, buffer_text(&label));
        ARRAY_PUSH(members,
                   (Member){expression + strlen(container->expression) + (*label.bytes == '.'), expression, datum});
    }
    buffer_free(&label);
    return members;
}

static bool find_member(const Inquiry *inquiry, Container *container, Member *found) {
    if (!find_container(inquiry, container)) return false;
    Members members = members_of(inquiry->scene, container);
    *found = (Member){0};
    ARRAY_EACH (member, members)
        if (strcasecmp(member->name, text_argument(inquiry, "name")) == 0) *found = *member;
    ARRAY_FREE(members);
    return found->name || refuse(inquiry, "there is no variable of that name");
}

static void add_scope(const Inquiry *inquiry, json_t *scopes, const char *name, Container container) {
    container.frame = *inquiry->question;
    json_array_append_new(scopes, json_pack("{sosIsbss*}", "name", json_text_or_null(name), "variablesReference",
                                            reference_to(inquiry->scene, container), "expensive", false,
                                            "presentationHint", json_array_size(scopes) ? NULL : "locals"));
}

static bool has_own_variables(const Scene *scene, uint32_t unit) {
    const ImageSymbol *symbol = inspect_unit_scope(scene->inspector, unit);
    while (symbol && !symbol_is_shown(symbol)) symbol = inspect_next_in_scope(scene->inspector, symbol);
    return symbol && *scene->machine->image->files[symbol->file] != '<'; // as in <crt.pas>
}

// The routine's own, those of the routines round it, its unit's, and those of the user's other units.
static json_t *view_scopes(const Inquiry *inquiry) {
    Scene *scene = inquiry->scene;
    const Image *image = scene->machine->image;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, inquiry->question, &viewpoint, inquiry->problem)) return NULL;
    json_t *scopes = json_array();
    Activation activation = viewpoint.activation;
    uint32_t own_unit = activation_routine(scene->inspector, activation)->unit;
    for (int32_t routine = (int32_t)activation_position(activation).routine;
         routine != NO_ROUTINE && (uint32_t)routine != image->main; routine = image->routines[routine].parent)
        add_scope(inquiry, scopes, json_array_size(scopes) ? image->routines[routine].name : "Locals",
                  (Container){.scope = inspect_routine_scope(scene->inspector, (uint32_t)routine),
                              activation,
                              .expression = image->routines[routine].name});
    add_scope(inquiry, scopes, "Globals",
              (Container){.scope = inspect_unit_scope(scene->inspector, own_unit),
                          activation,
                          .expression = image->units[own_unit].name});
    for (uint32_t unit = 0; unit < image->unit_count; unit++)
        if (unit != own_unit && has_own_variables(scene, unit))
            add_scope(inquiry, scopes, image->units[unit].name,
                      (Container){.scope = inspect_unit_scope(scene->inspector, unit),
                                  activation,
                                  .expression = image->units[unit].name});
    return json_pack("{so}", "scopes", scopes);
}

static json_t *view_variables(const Inquiry *inquiry) {
    Container container;
    if (!find_container(inquiry, &container)) return NULL;
    bool is_array = container.datum.type && container.datum.type->kind == TYPE_ARRAY;
    bool is_wanted = strcmp(text_argument(inquiry, "filter"), is_array ? "named" : "indexed") != 0;
    Members members = is_wanted ? members_of(inquiry->scene, &container) : (Members){0};
    json_int_t start = most(number_argument(inquiry, "start"), 0), count = number_argument(inquiry, "count");
    json_t *variables = json_array();
    for (json_int_t i = start; i < members.count && (count <= 0 || i - start < count); i++) {
        const Member *member = &members.items[i];
        json_t *variable = describe(inquiry, "value", container.frame, member->expression, member->datum);
        json_object_set_new(variable, "name", json_text_or_null(member->name));
        json_object_set_new(variable, "evaluateName", json_text_or_null(member->expression));
        json_array_append_new(variables, variable);
    }
    ARRAY_FREE(members);
    return json_pack("{so}", "variables", variables);
}

// `value` is NULL if nothing is to be assigned.
static json_t *evaluate(const Inquiry *inquiry, const char *value_key, const char *expression, const char *value) {
    Scene *scene = inquiry->scene;
    Datum datum;
    if (!scene_evaluate(scene, inquiry->question, expression, &datum, inquiry->problem) ||
        (value && !scene_assign(scene, inquiry->question, datum, value, inquiry->problem)))
        return NULL;
    return describe(inquiry, value_key, *inquiry->question, joined(scene, expression, ""), datum);
}

// Only what is typed at the console may assign.
static json_t *view_evaluate(const Inquiry *inquiry) {
    const char *text = text_argument(inquiry, "expression"), *value = NULL;
    if (strcmp(text_argument(inquiry, "context"), "repl") == 0)
        value = expression_split(&inquiry->scene->arena, &text, ":=");
    return evaluate(inquiry, "result", text, value);
}

static json_t *view_set_expression(const Inquiry *inquiry) {
    return evaluate(inquiry, "value", text_argument(inquiry, "expression"), text_argument(inquiry, "value"));
}

static json_t *view_set_variable(const Inquiry *inquiry) {
    Container container;
    Member member;
    if (!find_member(inquiry, &container, &member) || !scene_assign(inquiry->scene, &container.frame, member.datum,
                                                                    text_argument(inquiry, "value"), inquiry->problem))
        return NULL;
    return describe(inquiry, "value", container.frame, member.expression, member.datum);
}

static json_t *base64(const uint8_t *bytes, int64_t size) {
    Buffer text = {0};
    text_append_base64(&text, bytes, (size_t)size);
    json_t *encoded = json_string(buffer_text(&text));
    buffer_free(&text);
    return encoded;
}

// A reference is a linear address.
static json_t *view_memory(const Inquiry *inquiry) {
    const Machine *machine = inquiry->scene->machine;
    const char *reference = text_argument(inquiry, "memoryReference");
    char *end;
    int64_t start = (int64_t)(strtoull(reference, &end, 0) + (uint64_t)number_argument(inquiry, "offset"));
    int64_t wanted = number_argument(inquiry, "count"), limit = machine_linear(machine, UINT32_MAX) + 1LL;
    if (*end || end == reference || wanted < 0) return refuse(inquiry, "expected an address and a count");
    bool is_inside = start >= 0 && start < limit;
    int64_t size = is_inside ? least(least(wanted, LONGEST_READ), limit - start) : 0;
    return json_pack("{sosIso}", "address", json_sprintf("0x%llX", (unsigned long long)start), "unreadableBytes",
                     (json_int_t)(size == LONGEST_READ ? 0 : wanted - size), "data",
                     base64(machine->memory + (is_inside ? start : 0), size));
}

bool query_view(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    static json_t *(*const views[])(const Inquiry *) = {view_scopes,       view_variables,      view_evaluate,
                                                        view_set_variable, view_set_expression, view_memory};
    Inquiry inquiry = {scene, question, json_loads(text, 0, NULL), answer};
    bool is_done = answer_json(views[question->numbers[0]](&inquiry), answer);
    json_decref(inquiry.arguments);
    return is_done;
}

// The answer is a Watched.
bool query_watchable(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    Inquiry inquiry = {scene, question, json_loads(text, 0, NULL), answer};
    Container container;
    Member member = {.expression = text_argument(&inquiry, "name")};
    bool is_found = number_argument(&inquiry, "variablesReference")
                        ? find_member(&inquiry, &container, &member)
                        : scene_evaluate(scene, question, member.expression, &member.datum, answer);
    Watched watched;
    is_found = is_found && scene_watch(scene, member.expression, member.datum, &watched, answer);
    if (is_found) buffer_append(answer, &watched, sizeof watched);
    json_decref(inquiry.arguments);
    return is_found;
}
