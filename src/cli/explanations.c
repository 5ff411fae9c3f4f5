// The long texts of compile errors and warnings. The errors are all of TP7's, also those that mpa never gives, since
// people meet the numbers in old books and logs.
#include "cli/explanations.h"

#include "base/alloc.h"

static const Explanation errors[] = {
    {1, "too complex",
     "The source nests expressions, statements, types or routines more deeply than the compiler allows. Split the "
     "construct, using variables or routines for its parts. TP7 gives this number when it runs out of memory."},
    {2, "identifier expected",
     "A name must stand here. Reserved words such as 'end', 'type', 'unit', 'file' and 'object' cannot be names, and a "
     "name cannot start with a digit."},
    {3, "unknown identifier",
     "Nothing of this name is in scope. Check its spelling, that it is declared above its first use, and that its unit "
     "is in the uses clause. A unit shows only what its interface declares."},
    {4, "duplicate identifier",
     "The name is already declared in this block, record or object. Letter case makes no difference. The names of the "
     "program and of the units that it uses count too, and a method's parameters and locals cannot repeat its object's "
     "fields."},
    {5, "syntax error",
     "The source has a character that Pascal does not use outside strings and comments. Strings take single quotes, "
     "and comments are { } or (* *)."},
    {6, "error in real constant",
     "A real number needs digits after its E, as in 1.5E-3, and must be within the range of Extended."},
    {7, "error in integer constant",
     "An integer must fit a LongInt: at most 2147483647, or eight hexadecimal digits after $. Write a larger number "
     "with a decimal point, as a real; write the least LongInt as $80000000."},
    {8, "string constant exceeds line",
     "A string must end on the line where it starts. Add the closing quote, or join two strings with +. A quote inside "
     "a string is written twice: 'it''s'."},
    {9, "too many nested files", "Include files nest too deeply. Usually one of them includes itself."},
    {10, "unexpected end of file",
     "The file ended before the final 'end.'. Look for a 'begin', 'case' or 'record' without its 'end', and for a "
     "comment or an {$IFDEF} that is never closed."},
    {11, "line too long",
     "A line holds more than can be read at once. TP7 allows 127 characters in a line; mpa has no such limit on lines, "
     "but a string constant still holds at most 255."},
    {12, "type identifier expected",
     "Only the name of a type may stand here. Parameters and function results cannot spell out a type such as "
     "string[20] or array[1..5] of Byte: declare it in a type section and use its name."},
    {13, "too many open files", "TP7 ran out of DOS file handles while compiling."},
    {14, "invalid file name", "The name of a source file is not a valid DOS path."},
    {15, "file not found",
     "An include file or a unit's source cannot be found. They are looked for beside the source, then in the folders "
     "given with -I or -U, in any letter case. A unit is always built from its .PAS file; a .TPU cannot be used."},
    {16, "disk full", "TP7 had no room for its output file."},
    {17, "invalid compiler directive",
     "The directive is malformed, has a value out of range, or stands where it can no longer take effect. {$M "
     "stack,least,most} needs a stack of 1024 to 65521 bytes and least <= most <= 655360. Global switches such as "
     "{$N+} belong before the declarations."},
    {18, "too many files", "The program consists of more source files than the compiler can keep track of."},
    {19, "undefined type in pointer definition",
     "A pointer type may name a type that is declared later, but only within the same type section. This one never "
     "was."},
    {20, "variable identifier expected",
     "A variable must stand here, not a constant, a type or an expression. A var parameter, Read and Inc all need "
     "something that they can change."},
    {21, "error in type",
     "A type cannot start with this symbol. A subrange cannot start with a parenthesis, since that begins an "
     "enumeration."},
    {22, "structure too large",
     "A type may take at most 65535 bytes, because it must fit in one segment. Split a large array into rows, and "
     "allocate each with New."},
    {23, "set base type out of range",
     "The members of a set must have ordinal values within 0..255. Use Byte, Char, an enumeration or a subrange of "
     "them."},
    {24, "file components may not be files or objects",
     "The records of a typed file cannot contain files or objects. Write a plain record that holds the data."},
    {25, "invalid string length", "The length in string[n] must be a constant from 1 to 255."},
    {26, "type mismatch",
     "The value's type does not fit where it is used. A real needs Trunc or Round to become an integer, and / always "
     "gives a real. A var argument must have exactly the parameter's type. Two array, record or pointer types are the "
     "same only if they come from one declaration, so give the type a name and use it in both places."},
    {27, "invalid subrange base type",
     "The bounds of a subrange must be ordinal constants: integers, characters, Booleans or members of an "
     "enumeration."},
    {28, "lower bound greater than upper bound", "In a range a..b, a must not be greater than b."},
    {29, "ordinal type expected",
     "An array's index, a set's base and a variant's tag must be of an integer, character, Boolean, enumerated or "
     "subrange type."},
    {30, "integer constant expected",
     "An integer that is known at compile time must stand here. A typed constant is a variable, and will not do."},
    {31, "constant expected", "A value that is known at compile time must stand here."},
    {32, "integer or real constant expected", "A number that is known at compile time must stand here."},
    {33, "pointer type identifier expected",
     "New, when used as a function, takes the name of a pointer type, as in P := New(PNode)."},
    {34, "invalid function result type",
     "A function can return an ordinal, a real, a pointer or a string. Return an array, a record or a set through a "
     "var parameter."},
    {35, "label identifier expected", "A goto needs a label that the block's label section declares."},
    {36, "BEGIN expected",
     "The declarations have ended, but no statement part follows. Often a declaration lacks its 'var', 'const' or "
     "'type', or there is one 'end' too many above."},
    {37, "END expected", "A block, record, object or case statement is not closed here."},
    {38, "integer expression expected",
     "The value must be an integer. Convert a real with Trunc or Round, and another ordinal with Ord."},
    {39, "ordinal expression expected",
     "The value must be an integer, a character, a Boolean or a member of an enumeration. Strings and reals cannot "
     "select a case or be given to Ord, Succ or Pred."},
    {40, "Boolean expression expected",
     "A condition must be True or False. An integer is not a condition: write n <> 0."},
    {41, "operand types do not match operator",
     "The operator is not defined for these types. 'div' and 'mod' need integers; records and arrays cannot be "
     "compared; pointers have only = and <>. 'and' and 'or' bind more tightly than comparisons, so write (a < b) and "
     "(c < d)."},
    {42, "error in expression", "An operand is missing, or this symbol cannot start one."},
    {43, "illegal assignment",
     "Files and untyped parameters cannot be assigned, and a function's result can be set only inside that function."},
    {44, "field identifier expected",
     "The record or object has no field or method of this name, or it is private to another unit."},
    {45, "object file too large", "An object file that {$L} links may be at most 64K long."},
    {46, "undefined external", "No object file that {$L} links has a PUBLIC symbol for this external routine."},
    {47, "invalid object file record", "The file that {$L} names is damaged, or is not a 16-bit OMF object file."},
    {48, "code segment too large",
     "In TP7 the code of one program or unit must fit in 64K. mpa lifts that limit, but a module's constants and entry "
     "points must still fit in its segment. Move some routines to another unit."},
    {49, "data segment too large",
     "The globals and typed constants of the program and all its units share one segment of 64K. Move large arrays to "
     "the heap with New."},
    {50, "DO expected", "The head of a while, for or with statement ends with 'do'."},
    {51, "invalid PUBLIC definition",
     "An object file's PUBLIC symbol is defined twice, lies outside its code segment, or matches no external routine."},
    {52, "invalid EXTRN definition",
     "An object file's EXTRN symbol is not a variable or routine that the Pascal module can see."},
    {53, "too many EXTRN definitions", "An object file may have at most 256 EXTRN symbols."},
    {54, "OF expected", "'of' must follow the bounds of an array, the word 'set', and the selector of a case."},
    {55, "INTERFACE expected", "A unit's heading is followed by 'interface', even if it exports nothing."},
    {56, "invalid relocatable reference",
     "An object file refers to an address in a way that cannot be linked, such as data outside its data segment or a "
     "one-byte offset."},
    {57, "THEN expected",
     "The condition of an if statement ends with 'then'. If it is there, an operator is probably missing in the "
     "condition."},
    {58, "TO or DOWNTO expected",
     "A for statement reads: for v := first to last do, or with downto to count downwards."},
    {59, "undefined forward",
     "A routine was announced, by 'forward', in a unit's interface or as a method, but its body never follows."},
    {61, "invalid typecast",
     "A variable can be cast only to a type of the same size, and a value only between ordinal and pointer types. A "
     "cast does not convert a real: use Trunc or Round."},
    {62, "division by zero", "The divisor is a constant zero."},
    {63, "invalid file type",
     "The procedure does not work on this kind of file. ReadLn, WriteLn and Append need a Text; Seek, FilePos and "
     "FileSize need a typed or untyped file; BlockRead and BlockWrite need an untyped one."},
    {64, "cannot read or write variables of this type",
     "Text input can fill characters, numbers and strings, and text output can show Booleans too. Write the parts of a "
     "record or array one at a time, and an enumeration with Ord."},
    {65, "pointer variable expected", "New, Dispose, GetMem and Mark need a variable of a pointer type."},
    {66, "string variable expected",
     "The procedure changes its argument, so that must be a variable of a string type."},
    {67, "string expression expected", "The value must be a string or a character. Str turns a number into a string."},
    {68, "circular unit reference",
     "Two units use each other in their interfaces. Move one of the uses clauses to the implementation, where a circle "
     "is allowed."},
    {69, "unit name mismatch", "The file that was found for this unit declares another name in its heading."},
    {70, "unit version mismatch",
     "TP7 found a .TPU that was compiled against an older version of another unit. mpa always builds units from "
     "source."},
    {71, "internal stack overflow", "TP7's own stack was exhausted by deeply nested statements."},
    {72, "unit file format error",
     "TP7 found a .TPU that is damaged or comes from another version. mpa always builds units from source."},
    {73, "IMPLEMENTATION expected",
     "A unit's interface holds only declarations and the headings of routines. Their bodies go after the word "
     "'implementation'."},
    {74, "constant and case types do not match", "A case label must have the type of the selector."},
    {75, "record or object variable expected",
     "A with statement needs a record or an object. For a pointer to one, write with P^ do."},
    {76, "constant out of range",
     "The constant does not fit the variable, parameter or array index that receives it. This is checked even under "
     "{$R-}. A cast such as Integer($FFFF) keeps the bits."},
    {77, "file variable expected",
     "The argument must be a variable of a file type. Assign connects one to a file's name."},
    {78, "pointer expression expected", "The value must be a pointer. @V gives the address of a variable."},
    {79, "integer or real expression expected", "The value must be a number."},
    {80, "label not within current block",
     "A goto cannot leave a routine, and a label can be placed only in the block that declares it. Use Exit or Halt to "
     "leave."},
    {81, "label already defined", "A label can mark only one statement."},
    {82, "undefined label in preceding statement part",
     "A goto names a label that is declared, but marks no statement in the block."},
    {83, "invalid @ argument", "@ takes a variable, a procedure or a function."},
    {84, "UNIT expected", "The file that a uses clause names must start with 'unit'."},
    {85, "\";\" expected",
     "Statements and declarations are separated by semicolons. The missing one usually belongs at the end of the "
     "previous line."},
    {86, "\":\" expected", "A colon comes between names and their type, and after a label or a case label."},
    {87, "\",\" expected",
     "A comma separates the items of a list. In a call, this means that there are too few arguments."},
    {88, "\"(\" expected",
     "A parenthesis must open here. The routine needs arguments, or the constant is an array or a record."},
    {89, "\")\" expected",
     "A parenthesis is still open. In a call, this may mean too many arguments; in an array constant, too many "
     "elements."},
    {90, "\"=\" expected",
     "Constants and types are declared with =, as in const Size = 10, not with := or a colon alone."},
    {91, "\":=\" expected",
     "A statement that starts with a variable must assign to it with :=, since = only compares. Inside a function, its "
     "own name at the start of a statement is its result, not a call."},
    {92, "\"[\" or \"(.\" expected", "The bounds of an array, and a subscript, go in square brackets."},
    {93, "\"]\" or \".)\" expected", "A square bracket is still open."},
    {94, "\".\" expected",
     "A program or unit ends with 'end.'. If it should not end here, there is an 'end' too many above. A method's body "
     "is headed Type.Method."},
    {95, "\"..\" expected", "A constant at the start of a type begins a subrange, such as 1..10."},
    {96, "too many variables",
     "The globals of one module, and the locals of one routine, must fit in 64K. Move large arrays to the heap with "
     "New."},
    {97, "invalid FOR control variable",
     "The counter must be an ordinal variable that is global or belongs to this routine, not to an enclosing one."},
    {98, "integer variable expected",
     "The argument must be a variable of an integer type. Val's code is an Integer or a Word."},
    {99, "file types are not allowed here", "A typed constant cannot be or contain a file."},
    {100, "string length mismatch",
     "A string that initialises an array of Char must have exactly as many characters as the array. Only a zero-based "
     "array may be given fewer."},
    {101, "invalid ordering of fields",
     "The fields of a record or object constant must come in the order of their declaration."},
    {102, "string constant expected", "A string that is known at compile time must stand here."},
    {103, "integer or real variable expected", "The argument must be a variable of a numeric type."},
    {104, "ordinal variable expected",
     "Inc and Dec need a variable of an ordinal or pointer type. For a real, write X := X + 1."},
    {105, "INLINE error", "The < operator of an inline statement cannot shorten the address of a variable to a byte."},
    {106, "character expression expected", "The value must be one character. Take one from a string with S[1]."},
    {107, "too many relocation items",
     "The program had more segment references than a DOS executable's header can list."},
    {108, "overflow in arithmetic operation",
     "A constant expression went beyond the range of LongInt. Make one operand a real to get a real result."},
    {109, "no enclosing FOR, WHILE or REPEAT statement",
     "Break and Continue work only inside a loop of the same routine."},
    {110, "debug information table overflow", "TP7's table of symbols and lines for its debugger was full."},
    {112, "CASE constant out of range",
     "A case label must lie within the range of the selector, and at most within 16 bits. Compare larger values with "
     "if."},
    {113, "error in statement",
     "No statement can start with this symbol. The usual cause is a semicolon before 'else'."},
    {114, "cannot call an interrupt procedure",
     "An interrupt procedure expects the frame that an interrupt pushes, so it can be reached only through a vector."},
    {116, "must be in 8087 mode to compile this",
     "Single, Double, Extended and Comp need {$N+} at the top of the file, or --switch N+."},
    {117, "target address not found", "TP7's search for a run-time error's address found no statement there."},
    {118, "include files are not allowed here",
     "A statement part must lie in one file, so {$I file} cannot stand between 'begin' and 'end'."},
    {119, "no inherited methods are accessible here",
     "'inherited' can be used only in a method of an object type that has an ancestor."},
    {121, "invalid qualifier",
     "Only an array or a string can be indexed, only a record or an object has fields, and only a pointer can be "
     "followed with ^. A pointer to a record needs both: P^.Field."},
    {122, "invalid variable reference",
     "This does not denote a variable that can be changed. A const parameter is read-only, and a function's result is "
     "a value; if it is a pointer, follow it with ^."},
    {123, "too many symbols", "TP7's table of one module's names was larger than 64K."},
    {124, "statement part too large", "TP7 limits the code of one routine's body to about 24K. mpa has no such limit."},
    {126, "files must be var parameters",
     "A file cannot be copied, so a parameter of a file type must be declared with 'var'."},
    {127, "too many conditional symbols", "TP7's table of the symbols that {$DEFINE} makes was full."},
    {128, "misplaced conditional directive",
     "An {$ELSE} or {$ENDIF} has no {$IFDEF}, {$IFNDEF} or {$IFOPT} before it."},
    {129, "ENDIF directive missing",
     "A conditional is still open at the final 'end.'. Nothing after that is read, so the {$ENDIF} must come before "
     "it."},
    {130, "error in initial conditional defines",
     "A symbol given with -D, or with /D in TPC.CFG, is not an identifier."},
    {131, "header does not match previous definition",
     "The heading differs from the one in the interface, the object type or the forward declaration. The parameters "
     "must have the same names and types, or be left out altogether. A virtual method must have the heading of the one "
     "that it overrides."},
    {132, "critical disk error", "DOS reported a hardware error while TP7 was compiling."},
    {133, "cannot evaluate this expression",
     "A constant expression can use literals, untyped constants, and Abs, Chr, Hi, High, Length, Lo, Low, Odd, Ord, "
     "Pred, Ptr, Round, SizeOf, Succ, Swap and Trunc. Variables, typed constants and other functions are not known "
     "until the program runs."},
    {134, "expression incorrectly terminated", "An expression typed into TP7's debugger had text after its end."},
    {135, "invalid format specifier", "An expression typed into TP7's debugger had an unknown format after its comma."},
    {136, "invalid indirect reference", "An absolute variable is based on one that cannot be reached from here."},
    {137, "structured variables are not allowed here", "The operation is not defined for a whole array or record."},
    {138, "cannot evaluate without System unit", "TP7's debugger could not find unit System in its library."},
    {139, "cannot access this symbol", "TP7's debugger cannot show a variable until the program runs."},
    {140, "invalid floating-point operation", "A constant expression overflowed, or has no defined value."},
    {141, "cannot compile overlays to memory", "TP7's editor had to write a program with overlays to disk."},
    {142, "pointer or procedural variable expected", "Assigned takes a variable of a pointer or procedural type."},
    {143, "invalid procedure or function reference",
     "A procedure has no value to use in an expression. To be stored in a procedural variable, a routine must be far "
     "(add 'far;' or {$F+}) and must not be nested, inline, interrupt or built in."},
    {144, "cannot overlay this unit",
     "{$O Name} needs a unit that was compiled with {$O+}. Of the standard units, only Dos can be overlaid."},
    {145, "too many nested scopes",
     "TP7 allows at most 512 units, nested routines and with statements to be open at once."},
    {146, "file access denied", "TP7 could not open a file for writing, because it was read-only or a folder."},
    {147, "object type expected", "The ancestor of an object, and the argument of TypeOf, must be an object type."},
    {148, "local object types are not allowed",
     "An object type must be declared at the outermost level of a program or unit, not inside a routine."},
    {149, "VIRTUAL expected", "A method that overrides a virtual one must be declared virtual too."},
    {150, "method identifier expected", "The object type declares no method of this name."},
    {151, "virtual constructors are not allowed",
     "A constructor sets the link that virtual calls go through, so it cannot be virtual itself."},
    {152, "constructor identifier expected",
     "The second argument of New must be a call of one of the object's constructors."},
    {153, "destructor identifier expected",
     "The second argument of Dispose must be a call of one of the object's destructors."},
    {154, "Fail only allowed within constructors",
     "Fail undoes the making of an object, so it has a meaning only inside a constructor."},
    {155, "invalid combination of opcode and operands",
     "The processor has no form of this assembler instruction with operands of these kinds and sizes."},
    {156, "memory reference expected",
     "The assembler operand must be a place in memory, such as a variable or registers in square brackets."},
    {157, "cannot add or subtract relocatable symbols",
     "In assembler, an address that the linker fixes can only have a constant added or subtracted."},
    {158, "invalid register combination",
     "An assembler address can use BX or BP, with SI or DI. A local variable already uses BP."},
    {159, "286/287 instructions are not enabled", "In TP7, the instructions that the 80286 added need {$G+}."},
    {160, "invalid symbol reference",
     "Assembler cannot refer to built-in routines, Mem and Port, string, real or set constants, inline macros, or "
     "@Result outside a function."},
    {161, "code generation error", "An assembler LOOP or JCXZ cannot reach its label, which must be within 128 bytes."},
    {162, "ASM expected",
     "The body of a routine that is declared 'assembler' is one asm ... end block, with no 'begin'."},
    {163, "duplicate dynamic method index",
     "Two dynamic methods of an object type and its ancestors have the same number after 'virtual'."},
    {164, "duplicate resource identifier", "Two Windows resources that {$R} links have the same name."},
    {165, "duplicate or invalid export index",
     "A library's exports clause uses an index twice, or one outside 1..32767."},
    {166, "procedure or function identifier expected", "A library's exports clause can list only routines."},
    {167, "cannot export this symbol", "A routine in a library's exports clause must be declared 'export'."},
    {168, "duplicate export name", "A library's exports clause uses a name twice."},
    {169, "executable file header too large",
     "The header of a protected-mode or Windows executable was larger than 64K."},
    {170, "too many segments", "A protected-mode or Windows executable can have at most 254 segments."},
};

static const Explanation warnings[] = {
    {1, "variable is read before it is set",
     "A local variable is read where no path can have stored anything in it. Under TP7 it holds whatever was left on "
     "the stack; under mpa it starts as zero, and a string as empty. Assign it first."},
    {2, "function never sets its result",
     "The function never assigns to its own name, so its caller gets no meaningful value."},
    {3, "unused variable",
     "The variable is declared and never used. It still takes its place in memory, so removing it moves its "
     "neighbours."},
    {4, "division of an unsigned difference",
     "TP7 takes the difference of two small unsigned values, such as Bytes or Length(s), for unsigned, and divides it "
     "by a power of two with a logical shift. So with b = 1, (b - 8) div 2 is 32764, not -3. Write (Integer(b) - 8) "
     "div 2."},
    {5, "unknown directive",
     "Turbo Pascal 7 has no such directive, and would stop with error 17. mpa ignores it. If it was meant as a "
     "comment, put a blank before the $."},
    {6, "interrupt procedure in an overlay",
     "It works here, and TP7 compiles it. But DOS cannot read the overlay file while it is itself interrupted, so on a "
     "real PC a hardware interrupt may hang the machine. Move the procedure to a resident unit."},
    {7, "near routine on the way to an overlay",
     "TP7's manager walks the stack and takes every return address for a far one, so a near routine that is active "
     "when an overlay is dropped can, rarely, hang the program. It is safe here. Compile with {$F+}."},
    {8, "unit Overlay is missing, or comes too late",
     "Borland's rule is that the program's uses clause lists Overlay before any overlaid unit. Any order works, but "
     "without the unit nothing can call OvrInit, and the first call of an overlay is run-time error 208."},
    {9, "initialisation code in an overlay",
     "It runs before the main program, so OvrInit there comes too late: run-time error 208. Call OvrInit in the "
     "initialisation of a resident unit that is listed earlier. Each such overlay also costs a load at the start."},
    {10, "decimal number that the assembler misreads",
     "TP7's built-in assembler loses a carry in some decimal numbers above 65535, and reads 70000 as 4464. mpa does "
     "the same, so that a program has the same bytes. Hexadecimal numbers and Pascal constants are always right."},
};

static const Explanation *find(const Explanation *table, size_t count, int code) {
    for (const Explanation *row = table; row < table + count; row++)
        if (row->code == code) return row;
    return NULL;
}

const Explanation *explanation_of_error(int code) {
    return find(errors, COUNT_OF(errors), code);
}

const Explanation *explanation_of_warning(int code) {
    return find(warnings, COUNT_OF(warnings), code);
}
