// The table of run-time errors.
#include "system/error_texts.h"

#include "base/alloc.h"

static const RunErrorText texts[] = {
    {1, "invalid function number", "DOS was asked for a service that it does not have."},
    {2, "file not found",
     "Reset, Append, Rename or Erase named a file that does not exist. Names match in any letter case, and are "
     "relative to the current folder. To handle this in the program, put {$I-} before the call and test IOResult "
     "after it."},
    {3, "path not found",
     "A folder in the path does not exist, or the path names a drive that --mount has not made. A leading backslash "
     "and C:\\ both mean the folder where the run began."},
    {4, "too many open files",
     "Every file handle is in use. As under DOS, a program can have 15 files open besides the standard ones. Close "
     "each file when it is no longer needed; assigning a new name to an open file does not close it."},
    {5, "file access denied",
     "The file is read-only, is a folder or is outside the sandbox, it was opened in a FileMode that forbids this "
     "operation, or the target of Rename or MkDir already exists. Reset opens a typed or untyped file for writing too, "
     "unless FileMode is "
     "0."},
    {6, "invalid file handle",
     "The handle in the file variable is not open. The variable has been overwritten, or is a copy of one that was "
     "closed."},
    {12, "invalid file access code", "The low three bits of FileMode must be 0 (read), 1 (write) or 2 (both)."},
    {15, "invalid drive number",
     "There is no such drive. C: is the folder where the run began; --mount A=DIR makes another."},
    {16, "cannot remove current directory", "RmDir named the current folder. Leave it with ChDir first."},
    {17, "cannot rename across drives",
     "The old and the new name given to Rename are on different file systems. Copy the file and erase it instead."},
    {100, "disk read error",
     "Read of a typed file, or BlockRead without a result variable, went past the end of the file. Test Eof first, "
     "or give BlockRead its fourth argument."},
    {101, "disk write error",
     "Data could not be written: the disk is full, a size limit was reached, or the reader of a pipe has gone."},
    {102, "file not assigned",
     "The file variable has no name. Call Assign before Reset, Rewrite, Append, Rename or Erase."},
    {103, "file not open",
     "The file must be opened with Reset, Rewrite or Append before this operation, and can be closed only once."},
    {104, "file not open for input",
     "Read, ReadLn, Eof, Eoln, SeekEof and SeekEoln need a text file that Reset has opened."},
    {105, "file not open for output", "Write, WriteLn and Flush need a text file that Rewrite or Append has opened."},
    {106, "invalid numeric format",
     "Read expected a number and found other text. A number ends at a blank or a line end, so 12abc and 1,5 are "
     "not numbers, and 1.5 is not an integer. To check input, read a string and convert it with Val."},
    {160, "device write fault",
     "The file is a serial port, such as COM1, or is the printer and its file cannot be written."},
    {200, "division by zero",
     "The right operand of /, div or mod was zero, or the least integer was divided by -1. Under {$N+}, Ln(0) "
     "gives this error too."},
    {201, "range check error",
     "Under {$R+}, an index was outside its array's bounds, or a value did not fit the variable or parameter that "
     "received it."},
    {202, "stack overflow",
     "The stack has no room for another call. Look for recursion that never ends, and for large local variables or "
     "value parameters. {$M 65520,0,655360} gives the largest stack; the default is 16384 bytes."},
    {203, "heap overflow",
     "New or GetMem found no free block that is large enough. The heap is part of DOS's 640K, and {$M} may limit "
     "it further. Dispose of what is no longer needed, test MaxAvail first, or install a HeapError function that "
     "returns 1 to get nil instead. With --target dpmi the heap has 256 MB."},
    {204, "invalid pointer operation",
     "Dispose or FreeMem was given nil, a pointer from outside the heap, or a block that is already free; or the "
     "program has written to a free block and damaged the list of them."},
    {205, "floating point overflow",
     "A result was too large for its type. The limit is about 1.7E38 for Real, 3.4E38 for Single, 1.8E308 for "
     "Double and 1.2E4932 for Extended. Under {$N-}, Exp fails beyond 88 in either direction."},
    {206, "floating point underflow",
     "A result was too small for its type. This is reported only if a program asks the 8087 for it; otherwise the "
     "result is zero."},
    {207, "invalid floating point operation",
     "Sqrt was given a negative number, Ln a number that is not positive, or Trunc or Round one outside LongInt's "
     "range. Under {$N+}, 0 / 0 gives this error too."},
    {208, "overlay manager not installed", "A routine of an overlaid unit was called before OvrInit had succeeded."},
    {209, "overlay file read error", "The code of an overlaid unit could not be read from the overlay file."},
    {210, "object not initialized", "A virtual method was called on an object whose constructor has not run."},
    {211, "call to abstract method", "A method that descendants must override was called."},
    {212, "stream registration error", "RegisterType was given a type number that is zero or already in use."},
    {213, "collection index out of range", "An index given to a TCollection was below 0 or beyond its last item."},
    {214, "collection overflow", "A TCollection is full and cannot grow."},
    {215, "arithmetic overflow",
     "Under {$Q+}, the result of an integer operation did not fit the type in which it was worked out. That type "
     "depends on the operands alone: to multiply two Integers in 32 bits, write LongInt(a) * b."},
    {216, "general protection fault",
     "The program jumped to an address where there is no code, as a procedure variable that was never set or an "
     "object without its constructor does; or it used hardware that this machine does not have."},
    {230, "deadlock",
     "Some processes have not ended, and each of them waits for another. The report says who waits for what, and "
     "where. 'mpa explore' also gives this number when all that can still run only go round loops that wait."},
    {231, "semaphore misuse",
     "A semaphore was set below 0 or while a process waited on it, a binarysem would have risen above 1, a condition "
     "was used outside its monitor, or an atomic routine would have had to wait."},
    {232, "assertion failed",
     "The condition of an assert was false; or two processes stood at once on the lines that 'mpa explore --critical' "
     "names."},
    {233, "step limit reached",
     "The run took as many steps as --max-steps allows. It may be endless by design, or its processes may keep one "
     "another from getting on (a livelock). From 'mpa explore', this status means that a limit cut the search short."},
    {234, "schedule does not fit",
     "The run left the schedule that --replay gave it. A schedule repeats a failure only with the same program, "
     "arguments and input."},
};

const RunErrorText *run_error_text(int code) {
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].code == code) return &texts[i];
    return NULL;
}
