// The case statement. Its labels may overlap, and then the first wins (language/case-statement).
#include "compiler/parse/parser.h"

typedef struct {
    Type *selector;
    Range allowed;
    CaseTable *table;
    uint32_t arm;
} Labels;

static void insert_arm(Compiler *c, CaseTable *table, uint32_t index, CaseArm arm) {
    if (table->count == table->capacity) {
        table->capacity = table->capacity ? 2 * table->capacity : 4;
        CaseArm *larger = ARENA_ARRAY(&c->tree_arena, CaseArm, table->capacity);
        if (table->count) memcpy(larger, table->items, table->count * sizeof arm);
        table->items = larger;
    }
    memmove(table->items + index + 1, table->items + index, (table->count++ - index) * sizeof arm);
    table->items[index] = arm;
}

// Gives the arm those of the values that no earlier label has taken.
static void add_label(Compiler *c, CaseTable *table, CaseArm label) {
    uint32_t index = 0;
    for (uint32_t end = table->count; index < end;) {
        uint32_t middle = (index + end) / 2;
        if (table->items[middle].high < label.low)
            index = middle + 1;
        else
            end = middle;
    }
    for (; label.low <= label.high; index++) {
        int32_t taken = index < table->count ? table->items[index].low : label.high + 1;
        if (taken > label.low)
            insert_arm(c, table, index,
                       (CaseArm){label.low, taken <= label.high ? taken - 1 : label.high, label.target});
        label.low = table->items[index].high + 1;
    }
}

static int32_t parse_label_value(Compiler *c, const Labels *labels) {
    Node *value = parse_constant(c);
    if (!same_ordinal_family(value->type, labels->selector)) {
        report(c, E_CASE_TYPE_MISMATCH, value->extent, "this label is of type %s, and the selector of type %s",
               type_text(c, value->type), type_text(c, labels->selector));
        explain_wide_character(c, value);
        abandon(c);
    }
    if (!range_within(node_range(value), labels->allowed))
        fail(c, E_CASE_RANGE, value->extent, "this label is outside %d..%d", (int)labels->allowed.low,
             (int)labels->allowed.high);
    return value->low;
}

// labels = constant ['..' constant] {',' constant ['..' constant]} ':'
static void parse_labels(Compiler *c, void *data) {
    const Labels *labels = data;
    do {
        int32_t low = parse_label_value(c, labels);
        add_label(c, labels->table,
                  (CaseArm){low, accept(c, TOKEN_RANGE) ? parse_label_value(c, labels) : low, labels->arm});
    } while (accept(c, TOKEN_COMMA));
    expect(c, TOKEN_COLON);
}

// A LongInt selector is cut to an Integer.
static Range label_range(const Type *selector) {
    if (selector->size == 4) return data_range(DATA_S16);
    Range range = data_range(selector->data);
    return (Range){selector->low < 0 ? range.low : 0, range.high};
}

// case-statement = 'case' expression 'of' labels statement {';' labels statement} [';'] ['else' statements] 'end'
Statement *parse_case(Compiler *c) {
    Statement *statement = statement_new(c, STATEMENT_CASE);
    Extent opener = token_extent(c);
    Origin origin = token_origin(c);
    advance(c);
    Node *selector = parse_ordinal(c);
    statement->value = selector->type->size == 4 ? narrowed(c, selector, c->types.integer) : selector;
    statement->cases = ARENA_NEW(&c->tree_arena, CaseTable);
    expect(c, TOKEN_OF);

    Labels labels = {selector->type, label_range(selector->type), statement->cases, 0};
    Block arms = {0};
    do {
        attempt_header(c, parse_labels, &labels, TOKEN_COLON);
        append(&arms, block_statement(c, parse_statement(c)));
        labels.arm++;
    } while (accept(c, TOKEN_SEMICOLON) && !at(c, TOKEN_END) && !at(c, TOKEN_ELSE) && !at(c, TOKEN_OTHERWISE));
    statement->body = arms.first;
    if (at(c, TOKEN_ELSE) || at(c, TOKEN_OTHERWISE)) {
        advance(c);
        if (c->lexer.previous_kind == TOKEN_OTHERWISE) expect(c, TOKEN_COLON);
        statement->otherwise = parse_statement_list(c, TOKEN_END, opener);
    } else if (c->lexer.dialect) {
        statement->otherwise = c->lexer.dialect->unmatched_case(c);
        statement->otherwise->origin = origin;
    }
    expect_closer(c, TOKEN_END, opener);
    return statement;
}
