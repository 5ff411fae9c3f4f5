// What the files of the evaluator share. It computes as it parses; a failure jumps out, and the arena has all that it
// made.
#ifndef MPA_DEBUG_EXPRESSION_EVALUATOR_H
#define MPA_DEBUG_EXPRESSION_EVALUATOR_H

#include <setjmp.h>

#include "debug/expression.h"
#include "ops/set.h"

enum { LONGEST_STRING = 255 };

typedef enum { WORD_END, WORD_NAME, WORD_SYMBOL, WORD_CONSTANT } WordKind;

typedef struct {
    Viewpoint viewpoint;
    Inspector *inspector;
    const char *rest; // of the text, after the current word
    WordKind kind;
    const char *word;
    Datum constant; // that it spells
    uint32_t depth;
    bool is_idle;            // the value will not be used, so only names and types can be wrong
    bool is_in_memory_index; // before its colon
    bool is_for_procedural;  // the value is for a variable of such a type, so a routine's name is no call
    Buffer *problem;
    jmp_buf escape;
} Evaluator;

_Noreturn void evaluator_fail(Evaluator *e, const char *format, ...) __attribute__((format(printf, 2, 3)));

// scanner.c. Words and symbols are compared in any letter case.
void scan_word(Evaluator *e);
bool scan_is_at(const Evaluator *e, const char *word);
bool scan_accept(Evaluator *e, const char *word);
void scan_expect(Evaluator *e, const char *word);
_Noreturn void scan_fail_expected(Evaluator *e, const char *what);

// grammar.c
Datum evaluate_expression(Evaluator *e);

// values.c. An `_of` function fails unless the datum is of that kind.
const ImageType *basic_type(const Evaluator *e, BasicType basic);
Datum make_value(Evaluator *e, const ImageType *type, const void *bytes, uint32_t size);
Datum make_ordinal(Evaluator *e, const ImageType *type, int64_t value); // a pointer too
Datum make_basic(Evaluator *e, BasicType basic, int64_t value);
Datum make_real(Evaluator *e, long double value);
Datum make_string(Evaluator *e, Code characters);
Datum make_set(Evaluator *e, const ImageType *element, Set members); // `element` is NULL for []
int32_t ordinal_of(Evaluator *e, Datum datum);
int32_t integer_of(Evaluator *e, Datum datum);
bool boolean_of(Evaluator *e, Datum datum);
long double real_of(Evaluator *e, Datum datum);
Far address_of_variable(Evaluator *e, Datum datum);
Code characters_of(Evaluator *e, Datum datum);
Set members_of(Evaluator *e, Datum datum);
bool is_textual(const Evaluator *e, const ImageType *type);
bool is_address(const ImageType *type); // a pointer or a procedural type
// Fails unless both are integers, Booleans, characters, or values of one enumeration.
void require_same_family(Evaluator *e, const ImageType *a, const ImageType *b);

// operators.c
Datum apply_operator(Evaluator *e, const char *sign, Datum left, Datum right);

// functions.c. Returns false if there is no standard function of that name; otherwise it reads the arguments.
bool apply_function(Evaluator *e, const char *name, Datum *result);

// conversion.c
Code convert_for_store(Evaluator *e, Datum target, Datum value);

#endif
