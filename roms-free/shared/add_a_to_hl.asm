; Add a byte to an address. Each ROM has its own copy.
; Entry:    HL, A
; Exit:     HL
; Corrupts: AF
add_a_to_hl:
        add a,l
        ld l,a
        ret nc
        inc h
        ret
