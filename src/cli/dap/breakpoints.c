// The client's breakpoints. Each request replaces one list of them. They may come before the program does.
#include "cli/dap/adapter.h"
#include "inspect/text.h"

// The keys of the lists that are not a source's path.
static const char *const keys[] = {[POINT_ROUTINE] = "\nroutines", [POINT_WATCH] = "\ndata"};

static Point *add_point(Adapter *adapter, const char *key, const json_t *wish) {
    Debugger *debugger = adapter->debugger;
    const char *given = json_string_value(json_object_get(wish, "condition")), *condition = given ? given : "";
    if (strcmp(key, keys[POINT_ROUTINE]) == 0)
        return points_add_routine(debugger, json_string_value(json_object_get(wish, "name")), condition);
    if (strcmp(key, keys[POINT_WATCH]) != 0) {
        json_int_t line = json_integer_value(json_object_get(wish, "line"));
        return points_add_line(debugger, key,
                               line < 0 || line > INT32_MAX ? UINT32_MAX : (uint32_t)(line - adapter->line_shift),
                               condition);
    }
    unsigned long index = strtoul(json_string_value(json_object_get(wish, "dataId")), NULL, 10) - 1;
    if (index < adapter->watchable.count)
        return points_add_watch(debugger, &adapter->watchable.items[index], condition);
    debugger_refuse(debugger, "the dataId is not one of this session");
    return NULL;
}

// Returns the protocol's Breakpoint.
static json_t *place(Adapter *adapter, const char *key, const json_t *wish) {
    json_int_t id = json_integer_value(json_object_get(wish, "id"));
    bool is_possible = adapter->debugger && !adapter->ignores_points;
    Point *point = is_possible ? add_point(adapter, key, wish) : NULL;
    if (!point)
        return json_pack(
            "{sIsbssso}", "id", id, "verified", false, "reason", is_possible ? "failed" : "pending", "message",
            json_text_or_null(is_possible ? buffer_text(&adapter->debugger->answer) : "no program is being debugged"));
    point->id = (uint32_t)id;
    if (point->kind == POINT_WATCH) return json_pack("{sIsb}", "id", id, "verified", true);
    return json_pack("{sIsbsIso}", "id", id, "verified", true, "line", (json_int_t)point->line + adapter->line_shift,
                     "source", adapter_source(adapter, adapter->target.image->files[point->file]));
}

static void withdraw(Adapter *adapter, const json_t *wishes) {
    for (size_t i = 0; adapter->debugger && i < json_array_size(wishes); i++) {
        Point *point = points_find(adapter->debugger,
                                   (uint32_t)json_integer_value(json_object_get(json_array_get(wishes, i), "id")));
        if (point) points_remove(adapter->debugger, point);
    }
}

static bool is_valid_list(Adapter *adapter, json_t *wishes, PointKind kind) {
    if (wishes && !json_is_array(wishes)) return adapter_refuse(adapter, "'breakpoints' must be an array");
    for (size_t i = 0; i < json_array_size(wishes); i++) {
        json_t *wish = json_array_get(wishes, i);
        if (!(kind == POINT_LINE ? adapter_unpack(adapter, wish, "{sI}", "line", &(json_int_t){0})
                                 : adapter_unpack(adapter, wish, "{ss}", kind == POINT_ROUTINE ? "name" : "dataId",
                                                  &(const char *){0})))
            return false;
    }
    return true;
}

json_t *handle_breakpoints(Adapter *adapter, json_t *arguments, int kind) {
    const char *key = keys[kind];
    json_t *wishes = json_object_get(arguments, "breakpoints"), *lines = json_object_get(arguments, "lines");
    if (kind == POINT_LINE && !adapter_unpack(adapter, arguments, "{s{ss}}", "source", "path", &key)) return NULL;
    if (kind == POINT_LINE && *key == '\n') return adapter_refuse(adapter, "the source's path is not a path");
    if (!is_valid_list(adapter, wishes, kind)) return NULL;
    json_t *list = wishes ? json_incref(wishes) : json_array(), *placed = json_array();
    for (size_t i = 0; kind == POINT_LINE && !wishes && i < json_array_size(lines); i++)
        json_array_append_new(list, json_pack("{sO}", "line", json_array_get(lines, i)));
    withdraw(adapter, json_object_get(adapter->wishes, key));
    json_object_set_new(adapter->wishes, key, list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_object_set_new(json_array_get(list, i), "id", json_integer(++adapter->last_id));
        json_array_append_new(placed, place(adapter, key, json_array_get(list, i)));
    }
    return json_pack("{so}", "breakpoints", placed);
}

void breakpoints_place_early_ones(Adapter *adapter) {
    const char *key;
    json_t *wishes;
    json_object_foreach(adapter->wishes, key, wishes) {
        for (size_t i = 0; i < json_array_size(wishes); i++)
            adapter_announce(
                adapter, "breakpoint",
                json_pack("{ssso}", "reason", "changed", "breakpoint", place(adapter, key, json_array_get(wishes, i))));
    }
}

json_t *handle_exception_breakpoints(Adapter *adapter, json_t *arguments, int variant) {
    (void)variant;
    json_t *filters = json_object_get(arguments, "filters");
    if (!json_is_array(filters)) return adapter_refuse(adapter, "'filters' must be an array");
    adapter->passes_errors = !json_array_size(filters);
    return json_object();
}

json_t *handle_data_breakpoint_info(Adapter *adapter, json_t *arguments, int variant) {
    (void)variant;
    Debugger *debugger = adapter->debugger;
    if (!adapter_unpack(adapter, arguments, "{ss}", "name", &(const char *){0})) return NULL;
    if (!inspection_ask(adapter, query_watchable, 0, arguments))
        return json_pack("{snso}", "dataId", "description", json_text_or_null(buffer_text(&debugger->answer)));
    Watched watched;
    memcpy(&watched, debugger->answer.bytes, sizeof watched);
    ARRAY_PUSH(adapter->watchable, watched);
    return json_pack("{sosos[s]sb}", "dataId", json_sprintf("%u", adapter->watchable.count), "description",
                     json_text_or_null(watched.name), "accessTypes", "write", "canPersist", false);
}
