; nasm -f obj table.asm
        global  SQUARES, LOOKUP, UNDECLARED
        extern  TWICE

        segment TABLE_TEXT
UNDECLARED:
        db      0
SQUARES:
        dw      0, 1, 4, 9, 16
LOOKUP: pop     dx                      ; function Lookup(I: Word): Word; near
        pop     bx
        add     bx, bx
        mov     ax, [cs:SQUARES + bx]
        call    TWICE
        jmp     dx
