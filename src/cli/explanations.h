// The long texts of compile errors and warnings.
#ifndef MPA_CLI_EXPLANATIONS_H
#define MPA_CLI_EXPLANATIONS_H

#include "system/error_texts.h"

typedef RunErrorText Explanation;

// NULL if there is no such number.
const Explanation *explanation_of_error(int code);
const Explanation *explanation_of_warning(int code);

#endif
