; nasm -f obj triple.asm
        global  TRIPLE

        segment CODE
factor: dw      3
TRIPLE: push    bp
        mov     bp, sp
        mov     ax, [bp + 6]
        mul     word [cs:factor]
        pop     bp
        retf    2
