; nasm -f obj counter.asm
        global  NEXT, GREETING, TALLY@ADD, TWICE
        extern  STEP, NOTIFY, HALF

        segment CONST
first:  dw      40
text:   db      5, 'hello'
link:   dw      text, seg text

        segment DATA
calls:  resw    1

        segment CODE
NEXT:   inc     word [calls]            ; function Next: Word; far
        push    word [calls]
        call    NOTIFY
        mov     ax, [STEP]
        add     [first], ax
        push    word [first]
        call    far HALF
        retf

GREETING:                               ; function Greeting: string; near
        push    bp
        mov     bp, sp
        push    ds
        les     di, [bp + 4]
        lds     si, [link]
        mov     cx, 6
        cld
        rep movsb
        pop     ds
        pop     bp
        ret

TALLY@ADD:                              ; procedure Tally.Add(N: Word)
        push    bp
        mov     bp, sp
        les     di, [bp + 6]
        mov     ax, [bp + 10]
        add     [es:di], ax
        pop     bp
        retf    6

TWICE:  add     ax, ax                  ; for the other file
        ret
