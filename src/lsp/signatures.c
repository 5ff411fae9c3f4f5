// The heading of the routine whose arguments are being typed, and which parameter is next.
#include "inspect/text.h"
#include "lsp/description.h"
#include "lsp/query.h"

typedef struct {
    const Word *callee; // the word before the parenthesis
    uint32_t argument;  // from 0
    bool starts_with_file;
} OpenCall;

static json_t *describe_form(const Query *query, const char *heading, const char *purpose) {
    json_t *parameters = json_array();
    for (const char *at = strchr(heading, '('); at && *at && *at != ')';) {
        const char *start = at + 1 + (*at == ';');
        at = start;
        for (int depth = 0; *at && (depth || (*at != ';' && *at != ')')); at++) depth += (*at == '(') - (*at == ')');
        json_t *label = query->client->takes_label_offsets
                            ? json_pack("[ii]", (int)(start - heading), (int)(at - heading))
                            : json_stringn(start, (size_t)(at - start));
        json_array_append_new(parameters, json_pack("{so}", "label", label));
    }
    return json_pack("{ss so so*}", "label", heading, "parameters", parameters, "documentation",
                     *purpose ? json_text_or_null(purpose) : NULL);
}

static const char *label_of(json_t *form) {
    return json_string_value(json_object_get(form, "label"));
}

static size_t count_parameters(json_t *form) {
    return json_array_size(json_object_get(form, "parameters"));
}

static json_t *choose_form(json_t *forms, OpenCall call) {
    size_t chosen = 0;
    for (; chosen + 1 < json_array_size(forms); chosen++) {
        json_t *form = json_array_get(forms, chosen);
        if (strstr(label_of(form), "...") ? !call.starts_with_file : call.argument < count_parameters(form)) break;
    }
    json_t *form = json_array_get(forms, chosen);
    if (strstr(label_of(form), "...") && call.argument >= count_parameters(form))
        call.argument = (uint32_t)count_parameters(form) - 1;
    return json_pack("{so si si}", "signatures", forms, "activeSignature", (int)chosen, "activeParameter",
                     (int)call.argument);
}

// NULL unless what stands before the parenthesis can be called.
static json_t *describe_call(const Query *query, const WordList *words, OpenCall call) {
    const Symbol *symbol = call.callee->symbol;
    const Type *type = designator_type(words, call.callee);
    Buffer heading = {0}, purpose = {0};
    uint32_t count = 0;
    const StandardForm *standard = symbol ? standard_forms(symbol, &count) : NULL;
    if (symbol && symbol->kind == SYMBOL_ROUTINE) {
        describe_briefly(&query->analysis, symbol, &heading);
    } else if (type && type->kind == TYPE_PROCEDURE && !(symbol && symbol->kind == SYMBOL_TYPE)) {
        buffer_printf(&heading, "%s %s", type->signature->result ? "function" : "procedure",
                      symbol ? symbol->spelling : "");
        describe_parameters(&query->analysis, type->signature, &heading);
    }
    if (!heading.size && !standard) return NULL;
    if (symbol) describe_purpose(&query->analysis, symbol, &purpose);
    json_t *forms = json_array();
    if (heading.size) json_array_append_new(forms, describe_form(query, buffer_text(&heading), buffer_text(&purpose)));
    for (uint32_t i = 0; standard && i < count; i++)
        json_array_append_new(forms, describe_form(query, standard[i].heading, buffer_text(&purpose)));
    buffer_free(&heading);
    buffer_free(&purpose);
    return choose_form(forms, call);
}

static OpenCall read_call(const WordList *words, const Word *opener, const Word *end) {
    OpenCall call = {.callee = opener - 1};
    int depth = 0;
    for (const Word *word = opener + 1; word < end; word++) {
        depth += (word->kind == TOKEN_OPEN_PAREN || word->kind == TOKEN_OPEN_BRACKET) -
                 (word->kind == TOKEN_CLOSE_PAREN || word->kind == TOKEN_CLOSE_BRACKET);
        if (depth || word->kind != TOKEN_COMMA || call.argument++) continue;
        const Type *first = designator_type(words, word - 1);
        call.starts_with_file = first && is_file(first);
    }
    return call;
}

json_t *answer_signature_help(Query *query) {
    const Source *source = analysis_source(&query->analysis, query->file);
    const WordList *words = source ? analysis_words(&query->analysis, source->position) : NULL;
    if (!words || !words->count) return json_null();
    const Word *end = words->items + words_before(words, source->position + query->offset);
    for (const Word *opener = end; (opener = open_bracket(words, opener)) && opener != words->items;) {
        Mention mention = opener[-1].mention;
        if (opener->kind != TOKEN_OPEN_PAREN || mention == MENTION_DECLARATION || mention == MENTION_REPETITION)
            continue;
        json_t *help = describe_call(query, words, read_call(words, opener, end));
        if (help) return help;
    }
    return json_null();
}
