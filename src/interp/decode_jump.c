// Decoding jumps, and linking them once the routine is complete.
#include "interp/decode.h"

enum { LARGEST_CASE_TABLE = 1024, MOST_THREADED_JUMPS = 8 };

uint32_t decode_final_target(const Body *body, uint32_t target) {
    for (int i = 0; i < MOST_THREADED_JUMPS; i++) {
        const Statement *statement = &body->statements[target];
        if (statement->root->op != OP_JUMP || statement->target <= target || statement->loop_end) break;
        target = statement->target;
    }
    return target;
}

// Makes the newest instruction jump to a statement. `head` is the loop that it thereby starts again, if any.
static void link_last(Decoder *decoder, uint32_t target, const Statement *head) {
    if (!decode_is_probed(decoder)) target = decode_final_target(decoder->body, target);
    ARRAY_PUSH(decoder->links, (Link){decoder->code.count - 1, target, NULL});
    if (!head) return;
    Fused *jump = &decoder->code.items[decoder->code.count - 1];
    jump->poll = (int32_t)head->pc;
    jump->is_quiet = !head->polls;
}

static const Statement *head_if_backward(const Decoder *decoder, uint32_t target) {
    const Statement *statement = &decoder->body->statements[target];
    return statement <= decoder->statement ? statement : NULL;
}

static void branch(Decoder *decoder, const Node *condition, uint32_t target, const Statement *head) {
    bool is_negated = condition->op == OP_IS_ZERO;
    Fused *fused = decode_membership(decoder, is_negated ? condition->children[0] : condition, branch_member_handlers);
    if (fused)
        fused->detail = !is_negated;
    else
        decode_test(decoder, condition, branch_handlers, true);
    link_last(decoder, target, head);
}

static bool for_step(Decoder *decoder, uint32_t number) {
    ForStep step;
    if (!body_for_step(decoder->body, number, &step) || !decode_is_simple(decoder, step.counter) ||
        !decode_is_simple(decoder, step.limit))
        return false;
    Operand counter = decode_right(decoder, step.counter, false), limit = decode_right(decoder, step.limit, false);
    decode_emit_on_both(decoder, for_step_handlers[counter.type][limit.place == PLACE_CELL], counter, limit)->detail =
        step.step;
    link_last(decoder, step.head, &decoder->body->statements[step.head]);
    return true;
}

static bool is_return(const Node *root) {
    return root->op == OP_RETURN || root->op == OP_RETURN_VALUE;
}

static void plain_jump(Decoder *decoder, uint32_t target, const Statement *head) {
    decode_emit(decoder, jump_handler);
    link_last(decoder, target, head);
}

// A jump to a return, a loop's test or a `for` step does that work itself, which saves a dispatch.
static void shortened_jump(Decoder *decoder, uint32_t number) {
    const Body *body = decoder->body;
    uint32_t target = decode_final_target(body, body->statements[number].target);
    const Statement *there = &body->statements[target];
    if (there->root->op == OP_JUMP && there->target < target && !there->loop_end) {
        target = there->target;
        there = &body->statements[target];
    }
    const Statement *head = there->loop_end ? there : NULL;
    if (decoder->vm->stages_planes) {
        plain_jump(decoder, target, head);
    } else if (is_return(there->root)) {
        decoder->statement = there;
        decode_return(decoder, there->root->count ? there->root->children[0] : NULL);
    } else if (for_step(decoder, target)) {
        plain_jump(decoder, target + FOR_STEP_LENGTH, target <= number ? head : NULL);
    } else if (target <= number && there->root->op == OP_JUMP_IF && there->target > target) {
        decoder->statement = there;
        branch(decoder, node_negation(decoder->scratch, there->root->children[0]), target + 1, head);
        // If the test is that of an `if` inside the loop, this jump goes round again too.
        if (there->target != number + 1) plain_jump(decoder, there->target, there->target <= number ? head : NULL);
    } else {
        plain_jump(decoder, target, head);
    }
}

void decode_jump(Decoder *decoder, uint32_t number) {
    uint32_t target = decoder->body->statements[number].target;
    if (decode_is_probed(decoder))
        plain_jump(decoder, target, head_if_backward(decoder, target));
    else
        shortened_jump(decoder, number);
}

uint32_t decode_branch(Decoder *decoder, uint32_t number) {
    const Statement *statement = &decoder->body->statements[number];
    if (for_step(decoder, number)) return FOR_STEP_LENGTH;
    branch(decoder, statement->root->children[0], statement->target, head_if_backward(decoder, statement->target));
    return 1;
}

void decode_case(Decoder *decoder, const Statement *statement) {
    decode_accumulate(decoder, statement->root->children[0]);
    decode_emit(decoder, case_search_handler);
    ARRAY_PUSH(decoder->links, (Link){decoder->code.count - 1, statement->target, statement});
}

static const Fused *entry_of(const Decoded *decoded, uint32_t statement) {
    return decoded->code + decoded->statements[statement].first;
}

static void link_case(Arena *arena, const Decoded *decoded, Fused *fused, const Statement *statement) {
    uint32_t count = statement_arm_count(statement);
    const CaseArm *arms = statement->arms;
    int64_t span = count ? (int64_t)arms[count - 1].high - arms[0].low + 1 : 0;
    if (span == 0 || span > LARGEST_CASE_TABLE) {
        FusedArm *sorted = ARENA_ARRAY(arena, FusedArm, count);
        for (uint32_t i = 0; i < count; i++)
            sorted[i] = (FusedArm){arms[i].low, arms[i].high, entry_of(decoded, arms[i].target)};
        fused->choice.table = sorted;
        fused->choice.count = count;
        return;
    }
    const Fused **table = ARENA_ARRAY(arena, const Fused *, (size_t)span);
    for (int64_t i = 0; i < span; i++) table[i] = fused->target;
    for (uint32_t i = 0; i < count; i++)
        for (int64_t value = arms[i].low; value <= arms[i].high; value++)
            table[value - arms[0].low] = entry_of(decoded, arms[i].target);
    fused->handler = case_table_handler;
    fused->choice.table = table;
    fused->choice.first = arms[0].low;
    fused->choice.count = (uint32_t)span;
}

void decode_link(const Decoder *decoder, const Decoded *decoded) {
    ARRAY_EACH (link, decoder->links) {
        decoded->code[link->instruction].target = entry_of(decoded, link->statement);
        if (link->choice) link_case(decoder->arena, decoded, &decoded->code[link->instruction], link->choice);
    }
}
