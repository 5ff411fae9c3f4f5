"""A seeded generator of random, valid Turbo Pascal programs that abuse memory within what is specified.

Most variables of a program, and of a *guarded* routine, lie in a zone between two byte arrays, Floor and Ceiling.
Overruns start only inside a zone and are too short to leave it, and any bytes are valid for the types in it. Whatever
must stay sound lies outside: the fuel that ends every loop and recursion, pointers, VMT links and return addresses.
"""
